package interp

import (
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Snapshot is what a trace that has ended leaves of its memory. A function
// that is found in it can be run by a probe, which is a trace of its own.
type Snapshot struct {
	Mem     *memory.Space
	Vacuous func(memory.Condition) bool

	engine    *Engine
	request   Request
	variables map[sym.Name]*memory.Value
}

// Snapshot returns the memory of a trace that is running or has ended.
func (o *Observer) Snapshot() *Snapshot {
	return &Snapshot{o.Mem, o.in.policy.Vacuous, o.in.engine, o.in.Request, o.in.variables}
}

// Probe returns a run of the target, with a budget of its own. Its Roots will be the
// arguments, which are the host's.
func (s *Snapshot) Probe(library Library, t Target) *Run {
	s.Mem.Sites.Steps = 0
	in := s.engine.start(s.request, library, s.Mem, s.variables)
	return &Run{in, func() { in.probe(t) }}
}

// A Target is a function or method to probe.
type Target struct {
	Heap memory.Heap
	From *site.Site // where it was provided
	Func *code.Func // with a body
	// Bound is set if Call supplies the first parameter.
	Bound bool
	Call  func(Call) []Outcome
}

func (in *interpreter) probe(t Target) {
	at := t.From.Provided(t.Func.Name, in.Mem.Sites.Fresh())
	at.Phase = site.Construction
	c := in.newCall(at, Env{Heap: t.Heap}, []sym.Kind{sym.Interface})
	for i, p := range t.Func.Body.Params {
		if i > 0 || !t.Bound {
			o := &origin.Origin{Name: p.Name, Kind: p.Kind, Source: origin.Host}
			in.final.Roots, c.Args = append(in.final.Roots, o), append(c.Args, in.Mem.Input(o))
		}
	}
	in.guarded(func() {
		for _, out := range t.Call(c) {
			path := append(at.Frame(t.Func.Name, site.Calls).Path(), site.Hop{Func: t.Func, Pos: t.Func.Body.Pos})
			path[len(path)-2].Next, path[len(path)-2].How = t.Func.Name, site.Provides
			in.final.Returns = append(in.final.Returns, Returned{Path: path, Heap: out.Heap, Results: out.Results})
			Point{in, &State{Env: out.Env}, at}.Escape(ToResult, out.Results...)
		}
	})
}
