package watch

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Case is a constant that an input is compared with or looked up among.
type Case struct {
	Text string
	Path site.Path
}

// Cases is what [TrackCases] saw.
type Cases struct {
	cases map[*origin.Origin][]Case
	open  map[*origin.Origin]bool
}

// Of returns the constants that o is told apart by.
func (r *Cases) Of(o *origin.Origin) []Case { return r.cases[o] }

// OpenEnded reports whether there may be more, because o, or what it is part of,
// goes to code that was not followed.
func (r *Cases) OpenEnded(o *origin.Origin) bool {
	return o != nil && (r.open[o] || r.OpenEnded(o.Parent))
}

// TrackCases returns the result, which the run fills in.
func TrackCases(t *interp.Observer) *Cases {
	r := &Cases{map[*origin.Origin][]Case{}, map[*origin.Origin]bool{}}
	t.After.Listen(r.step)
	t.Library.Listen(func(c *interp.LibraryCall) {
		if path := c.Name.Package(); (path == "strings" || path == "regexp") && slices.Contains(c.Results, sym.Bool) {
			r.leaveOpen(c.Moment, c.Args...)
		}
	})
	t.Escape.Listen(func(e *interp.Escape) {
		if e.Sink == interp.ToResolver || e.Sink == interp.ToOutside {
			r.leaveOpen(e.Moment, e.Values...)
		}
	})
	return r
}

func (r *Cases) step(s *interp.Step) {
	switch m := s.Frame.Mem; s.Instr.Op {
	case code.OpEqual:
		r.add(s.At(), s.Args[0], s.Args[1].Texts())
		r.add(s.At(), s.Args[1], s.Args[0].Texts())
	case code.OpLookup:
		if _, other := s.Args[1].Constants(); other {
			keys := m.Project(m.Load(s.State.Heap, s.Args[0]), origin.EveryKey)
			r.add(s.At(), s.Args[1], keys.Texts())
			if _, open := keys.Constants(); open {
				r.leaveOpen(s.Moment(), s.Args[1])
			}
		}
	}
}

// add records that the inputs in v are told apart by the constant texts.
func (r *Cases) add(at *site.Site, v *memory.Value, texts []string) {
	for _, a := range v.Inputs() {
		for _, text := range texts {
			isNew := !slices.ContainsFunc(r.cases[a.Origin], func(c Case) bool { return c.Text == text })
			if isNew && text != "" && !strings.Contains(text, sym.Hole) {
				r.cases[a.Origin] = append(r.cases[a.Origin], Case{text, at.Path()})
			}
		}
	}
}

// leaveOpen records that code which is not followed may tell the inputs among the
// values apart, unless the path has already settled on a case.
func (r *Cases) leaveOpen(p interp.Moment, values ...*memory.Value) {
	if slices.ContainsFunc(p.State.Conditions, memory.Condition.IsText) {
		return
	}
	for o := range p.Mem.Tainting(p.Mem.DeepTaint(p.State.Heap, memory.Verbatim, values...), memory.Derived) {
		r.open[o] = true
	}
}
