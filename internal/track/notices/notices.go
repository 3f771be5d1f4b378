// Package notices tracks what a function tells others, and about what: its log
// lines, its calls of resolvers and its errors.
package notices

import (
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
)

// A Notice is something that is told, at one place.
type Notice struct {
	Path  site.Path
	Words []string // the constant text that it carries
	// About lists the inputs that it carries, or that were tested on the way to it.
	About []*memory.Origin
	// Quotes lists those whose content it has.
	Quotes  []*memory.Origin
	IsError bool

	notAssumed memory.Premises // those that fail to hold on some path to it
}

// Requires reports whether it is given only where the premise holds.
func (n *Notice) Requires(premise memory.Premises) bool { return n.notAssumed&premise == 0 }

// Add adds what is told on one path. labels are the taints of what it carries.
func (n *Notice) Add(mem *memory.Space, st *interp.State, labels memory.Labels) {
	for text := range mem.Literals.In(labels) {
		n.Words = memory.AppendNew(n.Words, text)
	}
	for t := range mem.Taints.In(labels) {
		n.About = memory.AppendNew(n.About, t.Origin)
		if t.How.Carries() {
			n.Quotes = memory.AppendNew(n.Quotes, t.Origin)
		}
	}
	for _, g := range st.Guards {
		n.About = memory.AppendNew(n.About, g.Origin)
	}
	n.notAssumed |= ^st.Premises
}

// A Result is what the tracker saw.
type Result struct{ All []*Notice }

type tracker struct {
	*Result
	mem    *memory.Space
	bySite map[*site.Site]*Notice
}

// Track returns the result, which running t fills in. withErrors says that making
// an error counts as a notice.
func Track(t *trace.Tracer, withErrors bool) *Result {
	k := tracker{new(Result), t.Mem, map[*site.Site]*Notice{}}
	t.Events.Tell.Listen(func(e interp.Escape) { k.add(e.Point, e.Values) })
	t.Library.Events.Fail.Listen(func(c interp.Call) {
		if withErrors && c.At.FirstParty() {
			k.add(c.Point, c.Args).IsError = true
		}
	})
	t.Events.Transfer.Listen(k.appended)
	return k.Result
}

func (k tracker) add(p interp.Point, values []*memory.Value) *Notice {
	n := k.bySite[p.At]
	if n == nil {
		n = &Notice{Path: p.At.Path()}
		k.bySite[p.At], k.All = n, append(k.All, n)
	}
	n.Add(k.mem, p.State, k.mem.DeepTaint(p.State.Heap, memory.Verbatim, values...))
	return n
}

// appended lets a text that is added to a list keep what was tested on the way to
// it, since the list may be of remarks that are told later.
func (k tracker) appended(e *interp.Transfer) {
	if e.To == interp.Appended && e.Value.Has(memory.Alt.IsText) {
		for _, g := range e.State.Guards {
			e.Value = e.Value.Labelled(k.mem.Taints.Label(memory.Taint{Origin: g.Origin, How: memory.Mentioned}))
		}
	}
}
