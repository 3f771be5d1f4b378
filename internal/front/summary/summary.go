// Package summary works out from syntax alone what functions may do. It is
// cheap enough to run on every function of every dependency, and errs towards
// "may".
package summary

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/alias"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/lower"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Limits on the size of a summary.
const (
	maxEffects  = 24
	maxVia      = 6
	maxPackages = 32
	maxSets     = 64
	maxWeight   = 1 << 20
)

// A Func is a summary with what was learnt of the function's own syntax.
type Func struct {
	code.Summary
	Size     int  // syntax nodes
	Reflects bool // it uses reflection or unsafe itself

	path       string // of its package
	firstParty bool
	callees    []sym.Name // the functions and initialisers that it names
	calls      []call
	variables  []string // constants that are spelt like environment variables
	sorted     bool
}

// A call is a mention of a function or variable.
type call struct {
	callee sym.Name
	args   []sym.ParamSet // the caller's parameters that each may refer to
	later  bool
}

// A Summariser summarises the functions of one package.
type Summariser struct {
	pkg   lower.Package
	alias alias.Analysis
}

// New returns a summariser of pkg.
func New(pkg lower.Package) *Summariser {
	// A function value counts, since calling a parameter is something that a summary tells.
	return &Summariser{pkg, alias.Analysis{Info: pkg.Info, Shares: func(t types.Type) bool { return sym.KindOf(t) >= sym.Function }}}
}

// Summarise returns the summary of each unit. outside returns that of any other
// function, or nil if it is not known.
func (s *Summariser) Summarise(units []lower.Unit, outside func(sym.Name) *code.Summary) map[sym.Name]*Func {
	funcs := make(map[sym.Name]*Func, len(units))
	for _, unit := range units {
		funcs[unit.Name] = (&scanner{Summariser: s}).scan(unit)
	}
	summaryOf := func(name sym.Name) *code.Summary {
		if f := funcs[name]; f != nil {
			return &f.Summary
		}
		return outside(name)
	}
	// Callees come first, so that only recursion needs a second round.
	var order []*Func
	var sort func(*Func)
	sort = func(f *Func) {
		if f == nil || f.sorted {
			return
		}
		f.sorted = true
		for _, name := range f.callees {
			sort(funcs[name])
		}
		for _, name := range f.callees {
			if callee := summaryOf(name); callee != nil {
				f.Weight = min(f.Weight+callee.Weight, maxWeight)
			}
		}
		order = append(order, f)
	}
	for _, unit := range units {
		sort(funcs[unit.Name])
	}
	for changed := true; changed; {
		changed = false
		for _, f := range order {
			before := f.progress()
			for _, c := range f.calls {
				f.absorb(c, summaryOf(c.callee))
			}
			changed = changed || f.progress() != before
		}
	}
	return funcs
}

// progress measures a summary, which only grows, to tell whether a round changed it.
type progress struct {
	effects, early, packages, sets int
	opaque                         bool
	writes, calls                  sym.ParamSet
}

func (f *Func) progress() progress {
	p := progress{len(f.Effects), 0, len(f.Packages), len(f.Sets), f.Opaque != "", f.Writes, f.Calls}
	for _, effect := range f.Effects {
		if !effect.Later {
			p.early++
		}
	}
	return p
}

// absorb adds what a callee does to its caller's summary.
func (f *Func) absorb(c call, callee *code.Summary) {
	f.addPackage(c.callee.Package())
	if callee == nil {
		f.obscure("the code of " + c.callee.Short() + " is not available")
		for _, arg := range c.args {
			f.Writes |= arg
		}
		return
	}
	f.obscure(callee.Opaque)
	for _, path := range callee.Packages {
		f.addPackage(path)
	}
	for _, variable := range callee.Sets {
		// A dependency's summary lists only the variables of its own package.
		inSight := f.firstParty || variable.Package() == f.path
		if inSight && !c.callee.IsInitialiser() && len(f.Sets) < maxSets && !slices.Contains(f.Sets, variable) {
			f.Sets = append(f.Sets, variable)
		}
	}
	for i, arg := range c.args {
		if callee.Writes.Has(i) {
			f.Writes |= arg
		}
		if callee.Calls.Has(i) {
			f.Calls |= arg
		}
	}
	for _, effect := range callee.Effects {
		effect.Later = effect.Later || c.later
		if f.has(effect) {
			continue
		}
		effect.Via = append([]sym.Name{c.callee}, effect.Via[max(0, len(effect.Via)-maxVia+1):]...)
		f.addEffect(effect)
	}
}

func (f *Func) obscure(reason string) { f.Opaque = cmp.Or(f.Opaque, reason) }

func (f *Func) addPackage(path string) {
	switch {
	case path == f.path || len(f.Packages) > maxPackages || slices.Contains(f.Packages, path):
	case len(f.Packages) == maxPackages:
		f.Packages = append(f.Packages, "...")
	default:
		f.Packages = append(f.Packages, path)
	}
}

// has reports whether the summary already tells of the effect, at least as early.
func (f *Func) has(effect known.Effect) bool {
	return slices.ContainsFunc(f.Effects, func(e known.Effect) bool {
		return e.Class == effect.Class && e.Detail == effect.Detail && e.FirstParty == effect.FirstParty && (effect.Later || !e.Later)
	})
}

func (f *Func) addEffect(effect known.Effect) {
	if effect.Class == known.Environment && effect.Detail == sym.Hole {
		// The name is computed, often by a helper: take it to be any of those
		// that this function spells out.
		for _, name := range f.variables {
			named := effect
			named.Detail, named.FirstParty = name, effect.FirstParty && f.firstParty
			f.addEffect(named)
		}
	}
	if f.has(effect) {
		return
	}
	if len(f.Effects) >= maxEffects && known.IsMinor(effect) || len(f.Effects) >= 2*maxEffects {
		f.obscure("it reads more variables than can be listed")
		return
	}
	f.Effects = append(f.Effects, effect)
}
