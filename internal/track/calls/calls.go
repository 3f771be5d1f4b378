// Package calls tracks what a function runs, and what it calls without running.
package calls

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Result is what the tracker saw.
type Result struct {
	// Entered holds the functions that were run, each with whether it was given one
	// of the traced function's own handles.
	Entered    map[sym.Name]bool
	Resolvers  []Resolver
	Summarised []Summarised
}

// A Resolver is a call of one of the host's callbacks.
type Resolver struct {
	Path   site.Path
	Origin *origin.Origin
	Texts  []string // its constant string arguments
	// Result is the kind of its first result; Bool if it has none.
	Result  sym.Kind
	Textual bool
}

// Summarised is a call that was answered by its summary.
type Summarised struct {
	Path   site.Path
	Callee sym.Name
	// Reaches lists the packages that the callee calls into.
	Reaches []string
}

type tracker struct {
	*Result
	seen map[key]bool
}

type key struct {
	at       *site.Site
	resolver *origin.Origin
}

// Track returns the result, which the run fills in.
func Track(t *interp.Observer) *Result {
	k := tracker{&Result{Entered: map[sym.Name]bool{}}, map[key]bool{}}
	t.Call.Listen(func(c *interp.Invocation) {
		switch c.How {
		case interp.Entered:
			k.enter(c)
		case interp.Resolved:
			k.resolver(c)
		case interp.Summarised:
			k.summary(c)
		}
	})
	return k.Result
}

func (k tracker) isNew(at *site.Site, resolver *origin.Origin) bool {
	seen := k.seen[key{at, resolver}]
	k.seen[key{at, resolver}] = true
	return !seen
}

func (k tracker) enter(e *interp.Invocation) {
	name := e.Func.Name
	k.Entered[name] = k.Entered[name] || e.Func.FirstParty && slices.ContainsFunc(e.Args, func(arg *memory.Value) bool { return holdsHandle(e.Moment, arg) })
}

// holdsHandle reports whether arg is a handle, a pointer to one, a list of them, or a copy
// of one in which something was changed.
func holdsHandle(p interp.Moment, arg *memory.Value) bool {
	content := p.Mem.Load(p.State.Heap, arg.Filter(func(a memory.Alt) bool { return a.IsRef() && a.Path == nil }))
	candidates := []*memory.Value{arg, content, p.Mem.Project(content.ListOrNil(), origin.EveryElement)}
	for _, r := range []*memory.Record{content.RecordOrNil(), arg.RecordOrNil()} {
		if r != nil {
			candidates = append(candidates, r.Base)
		}
	}
	return slices.ContainsFunc(candidates, func(v *memory.Value) bool {
		return v.Has(func(a memory.Alt) bool { return a.IsInput() && a.Origin.IsHandle() })
	})
}

func (k tracker) resolver(c *interp.Invocation) {
	if !k.isNew(c.At, c.Input) {
		return
	}
	call := Resolver{Path: c.At.Path(), Origin: c.Input, Textual: c.Textual}
	if len(c.Results) > 0 {
		call.Result = c.Results[0]
	}
	for _, arg := range c.Args {
		texts, _ := arg.Constants()
		call.Texts = append(call.Texts, texts...)
	}
	k.Resolvers = append(k.Resolvers, call)
}

func (k tracker) summary(e *interp.Invocation) {
	if packages := e.Func.Summary.Packages; k.isNew(e.At, nil) && len(packages) > 0 {
		k.Summarised = append(k.Summarised, Summarised{e.At.Path(), e.Name, packages})
	}
}
