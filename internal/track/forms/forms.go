// Package forms tracks the Go types that the parts of a schema are asserted to
// have. A schema that is held in interfaces can come in several forms: required is
// a []string if Go code wrote it, and a []any if it was decoded.
package forms

import (
	"cmp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// A Result is what the tracker saw.
type Result struct {
	asserted map[*origin.Origin][]sym.TypeID
	// tried gives the first assertion with comma-ok of a keyword's value. whole holds the values
	// that also go on in whatever form they have, or panic in any other.
	tried   map[*origin.Origin]*site.Site
	whole   map[*origin.Origin]bool
	decoded map[*origin.Origin]bool
	// copies holds the origins that were last asserted in a copy that a decoder made, and
	// originals the assertions that are given something else on some path.
	copies    map[*origin.Origin]bool
	originals map[*site.Site]bool
	// rewritten holds the keys under which the code stores a []string.
	rewritten map[string]bool
	facts     interp.Slot[[]fact]
}

// A fact is something that assertions have shown on every path to a place: that the origin has the
// form, that it does not or, with no form, that it is absent or malformed.
type fact struct {
	origin *origin.Origin
	form   sym.TypeID
	has    bool
}

// A path remembers so many facts, and learns none from the test of a value that may
// be more inputs than maxTested, as in a walk over any JSON.
const (
	maxFacts  = 48
	maxTested = 16
)

// GoStrings is the form of a list of strings that was not decoded.
const GoStrings sym.TypeID = "[]string"

// Of returns the forms that o has in decoded JSON, if it is the value of a keyword
// or a member of one.
func Of(o *origin.Origin) []sym.TypeID {
	switch {
	case o.Step == origin.Element:
		return standard.ElementForms(standard.Keyword(o.Parent.Name))
	case handle.IsKeywordEntry(o):
		return standard.Forms(standard.Keyword(o.Name))
	}
	return nil
}

// Takes reports whether the code asserts, somewhere, that o has each of the forms. It is false
// if there are no forms.
func (r *Result) Takes(o *origin.Origin, forms ...sym.TypeID) bool {
	return len(forms) > 0 && len(listset.Intersect(forms, r.asserted[o])) == len(forms)
}

// Tried returns the forms in which the code takes o, and where it first asks for one.
func (r *Result) Tried(o *origin.Origin) ([]sym.TypeID, site.Path) {
	if r.tried[o] == nil {
		return nil, nil
	}
	return r.asserted[o], r.tried[o].Path()
}

// IsTakenWhole reports whether no form of o is lost in silence, since the code also stores it as
// an any, or asserts its form in a way that panics.
func (r *Result) IsTakenWhole(o *origin.Origin) bool { return r.whole[o] }

// IsDecoded reports whether o has only the forms of decoded JSON.
func (r *Result) IsDecoded(o *origin.Origin) bool { return r.copies[o] || r.IsReply(o) }

// MayBeStrings reports whether o, a list, may be a []string: Go code has written it, or this code does.
func (r *Result) MayBeStrings(o *origin.Origin) bool {
	return standard.ListsTexts(standard.Keyword(o.Name)) && (!r.IsDecoded(o) || r.rewritten[o.Name])
}

// IsVoid reports whether the path has found o to be absent or malformed, so that
// nothing is lost with it.
func (r *Result) IsVoid(st *interp.State, o *origin.Origin) bool {
	return st.Conditions.SaysEmpty(o) || r.IsNot(st, o, "")
}

// IsNot reports whether the path has found o not to have the form.
func (r *Result) IsNot(st *interp.State, o *origin.Origin, form sym.TypeID) bool {
	return slices.Contains(r.facts.Get(&st.Env), fact{o, form, false})
}

// Is reports whether the path has found o to have the form.
func (r *Result) Is(st *interp.State, o *origin.Origin, form sym.TypeID) bool {
	return slices.Contains(r.facts.Get(&st.Env), fact{o, form, true})
}

// IsOneForm reports whether the path has found which of its several forms o has.
func (r *Result) IsOneForm(st *interp.State, o *origin.Origin) bool {
	return len(Of(o)) > 1 && slices.ContainsFunc(r.facts.Get(&st.Env), func(f fact) bool { return f.origin == o && f.has })
}

// HasVoidEntry is [Result.IsVoid] for the entry that a loop over o is at.
func (r *Result) HasVoidEntry(st *interp.State, o *origin.Origin) bool {
	return slices.ContainsFunc(o.Children, func(entry *origin.Origin) bool { return entry.Step == origin.Element && r.IsVoid(st, entry) })
}

// IsReply reports whether o is part of what a server answered: the result of a call that was not
// followed, or data that the traced code decoded. It then has the forms of decoded JSON.
func (r *Result) IsReply(o *origin.Origin) bool {
	for ; o != nil; o = o.Parent {
		if o.Step == origin.Getter {
			return false // nothing that has methods was decoded
		}
		if r.decoded[o] || o.Parent == nil && o.FromCall {
			return true
		}
	}
	return false
}

// AssumeReply makes o a reply, on evidence from outside the trace.
func (r *Result) AssumeReply(o *origin.Origin) { r.decoded[o] = true }

type tracker struct {
	*Result
	mem *memory.Space
}

// Track returns the result, which the run fills in.
func Track(t *interp.Observer) *Result {
	k := tracker{mem: t.Mem, Result: &Result{
		tried: map[*origin.Origin]*site.Site{}, whole: map[*origin.Origin]bool{}, copies: map[*origin.Origin]bool{},
		asserted: map[*origin.Origin][]sym.TypeID{}, decoded: map[*origin.Origin]bool{}, rewritten: map[string]bool{},
		originals: map[*site.Site]bool{},
		facts: interp.NewSlot(t, interp.Lattice[[]fact]{
			Join: func(a, b []fact) ([]fact, bool) {
				both := listset.Intersect(a, b)
				return both, len(both) < len(a)
			},
			Resume: func(caller, _ []fact, _ *site.Site) []fact { return caller },
		}),
	}}
	t.After.Listen(k.step)
	t.Store.Listen(k.rewrite)
	t.Assume.Listen(k.assume)
	t.Traverse.Listen(func(e *interp.Traversal) {
		switch e.Purpose {
		case interp.Encodes:
			k.passOn(e.Value)
		case interp.Decodes:
			for _, a := range e.Value.Inputs() {
				k.decoded[a.Origin] = k.decoded[a.Origin] || a.Origin.Handle == nil
			}
		}
	})
	return k.Result
}

func (k tracker) step(s *interp.Step) {
	switch s.Instr.Op {
	case code.OpAssert:
		k.assert(s)
	case code.OpUpdate, code.OpStore, code.OpStruct, code.OpArray:
		isVariable := s.Instr.Op == code.OpStore && s.Frame.DefBy(s.Instr.Args[0], code.OpNew) != nil
		for i, reg := range s.Instr.Args {
			if reg >= 0 && s.Frame.Kind(reg) == sym.Interface && !isVariable {
				k.passOn(s.Args[i])
			}
		}
	}
}

// rewrite sees a []string being stored under a keyword. One that is put back where it came from
// has not been taken yet, and the code that reads it next must ask for that form again:
//
//	if names, ok := s["required"].([]string); ok { s["required"] = sorted(names) }
func (k tracker) rewrite(s *interp.Store) {
	isStrings := func(a memory.Alt) bool { return a.InInterface() && a.Dynamic.ID == GoStrings }
	if s.Key.Constant() == nil || !s.Value.Has(isStrings) {
		return
	}
	k.rewritten[s.Key.Constant().Text] = true
	for _, o := range k.mem.Load(s.State.Heap, s.Pointer).Origins() {
		k.asserted[o] = listset.Without(k.asserted[o], func(form sym.TypeID) bool { return form == GoStrings })
	}
}

// passOn notes the inputs in v that go on as an any, in whatever form they came.
func (k tracker) passOn(v *memory.Value) {
	for _, a := range v.Inputs() {
		k.whole[a.Origin] = k.whole[a.Origin] || !a.InInterface()
	}
}

func (k tracker) assert(s *interp.Step) {
	for _, a := range s.Args[0].Inputs() {
		if o := a.Origin; handle.Constraint(o) != nil {
			k.originals[s.At()] = k.originals[s.At()] || a.Copied == nil
			k.asserted[o], k.copies[o] = listset.Add(k.asserted[o], s.Frame.Types.Resolve(s.Instr.Type)), !k.originals[s.At()]
			k.tried[o], k.whole[o] = cmp.Or(k.tried[o], s.At()), k.whole[o] || s.Instr.Results == 1
		}
	}
}

func (k tracker) assume(a interp.Assumption) {
	holds := a.Kind == interp.IsTrue
	if !holds && !a.IsZero() {
		return
	}
	taints := slices.Collect(k.mem.Taints.In(k.mem.Taint(a.X, memory.Verbatim)))
	if len(taints) > maxTested {
		return
	}
	for _, t := range taints {
		switch o := t.Origin; {
		case handle.Constraint(o) == nil, o.Step == origin.AnyKey, o.Step != origin.Element && !handle.IsKeywordEntry(o):
		case !holds && t.How == memory.Verbatim:
			k.learn(a.State, fact{origin: o})
		case a.Def == nil:
		case a.Def.Op == code.OpLookup && !holds && t.How == memory.Mentioned:
			k.learn(a.State, fact{origin: o})
		case a.Def.Op == code.OpAssert && t.How == memory.Compared:
			k.learnForm(a.State, o, a.Def.Type, holds)
		}
	}
}

// learnForm notes that o has, or does not have, the form.
func (k tracker) learnForm(st *interp.State, o *origin.Origin, form sym.TypeID, has bool) {
	k.learn(st, fact{o, form, has})
	valid := Of(o)
	isMalformed := standard.IsJSONForm(form) && !slices.Contains(valid, form)
	if !has {
		if k.MayBeStrings(o) {
			valid = append(valid, GoStrings)
		}
		isMalformed = !slices.ContainsFunc(valid, func(form sym.TypeID) bool { return !k.IsNot(st, o, form) })
	}
	if isMalformed && len(valid) > 0 {
		k.learn(st, fact{origin: o})
	}
}

func (k tracker) learn(st *interp.State, f fact) {
	if facts := k.facts.Get(&st.Env); !slices.Contains(facts, f) {
		k.facts.Set(&st.Env, append(slices.Clip(facts[max(0, len(facts)-maxFacts+1):]), f))
	}
}
