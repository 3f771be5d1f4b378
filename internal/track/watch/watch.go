// Package watch tracks the calls that a rule picks, with their arguments; the
// constants by which a function tells its inputs apart; and the members that it
// reads of them.
package watch

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Call is a call that was picked.
type Call struct {
	Path   site.Path
	Callee sym.Name
	Args   []trace.Value // a receiver is the first
	// After lists the picked calls that come before it on some path.
	After []*Call

	at *site.Site
}

func (c *Call) String() string { return c.Callee.Short() }

// Calls is what [TrackCalls] saw.
type Calls struct{ All []*Call }

// TrackCalls returns the result, which the run fills in. The policy must have a stand-in
// for the calls that are picked.
func TrackCalls(t *interp.Observer, picks func(sym.Name) bool) *Calls {
	r := new(Calls)
	made := memory.NewFamily[*Call](t.Mem.Labeler, "after", 0)
	t.Call.Listen(func(c *interp.Invocation) {
		// An initialiser is traced in its own right, not for whoever reads its variable.
		if c.How != interp.StoodIn || !picks(c.Name) || c.At.Phase == site.Load {
			return
		}
		call := Call{Path: c.At.Path(), Callee: c.Name, at: c.At}
		for _, arg := range c.Args {
			call.Args = append(call.Args, trace.View(t, c.State.Heap, arg, c.At))
		}
		call.After = slices.DeleteFunc(slices.Collect(made.In(c.State.Labels)), func(earlier *Call) bool { return earlier.at == c.At })
		c.State.Label(made.Label(r.record(call)))
	})
	return r
}

// record keeps the latest call at each site: a loop comes round until nothing
// changes, and its last round knows most.
func (r *Calls) record(call Call) *Call {
	if i := slices.IndexFunc(r.All, func(old *Call) bool { return old.at == call.at }); i >= 0 {
		*r.All[i] = call
		return r.All[i]
	}
	r.All = append(r.All, &call)
	return &call
}
