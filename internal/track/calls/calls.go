// Package calls tracks what a function runs, and what it calls without running.
package calls

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Result is what the tracker saw.
type Result struct {
	// Entered holds the functions that were run, each with whether it was given one
	// of the traced function's own handles.
	Entered map[sym.Name]bool
	// Resolvers lists the host's callbacks that were called.
	Resolvers  []*origin.Origin
	Summarised []Summarised
}

// Summarised is a call that was answered by its summary.
type Summarised struct {
	Path   site.Path
	Callee sym.Name
	// Reaches lists the packages that the callee calls into.
	Reaches []string
}

// Track returns the result, which the run fills in.
func Track(t *interp.Observer) *Result {
	type target struct {
		at     *site.Site
		callee sym.Name // a call of a function value may have several
	}
	r, seen := &Result{Entered: map[sym.Name]bool{}}, map[target]bool{}
	t.Call.Listen(func(c *interp.Invocation) {
		switch c.How {
		case interp.Entered:
			isHandle := func(arg *memory.Value) bool { return holdsHandle(c.Moment, arg) }
			r.Entered[c.Func.Name] = r.Entered[c.Func.Name] || c.Func.FirstParty && slices.ContainsFunc(c.Args, isHandle)
		case interp.Resolved:
			r.Resolvers = listset.Add(r.Resolvers, c.Input)
		case interp.Summarised:
			if packages := c.Func.Summary.Packages; !seen[target{c.At, c.Name}] && len(packages) > 0 {
				seen[target{c.At, c.Name}] = true
				r.Summarised = append(r.Summarised, Summarised{c.At.Path(), c.Name, packages})
			}
		}
	})
	return r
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
