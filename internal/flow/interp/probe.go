package interp

import (
	"github.com/adaptlint/adaptlint/internal/flow/memory"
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

// Snapshot returns the memory of the trace.
func (in *Interpreter) Snapshot() *Snapshot {
	return &Snapshot{in.Mem, in.Policy.Vacuous, in.engine, in.Request, in.variables}
}

// Resume returns an interpreter with a budget of its own, for [Interpreter.Probe].
func (s *Snapshot) Resume(library Library) *Interpreter {
	s.Mem.Sites.Steps = 0
	return s.engine.start(s.request, library, s.Mem, s.variables)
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

// Probe runs the target on arguments of the host's, which become the Roots.
func (in *Interpreter) Probe(t Target) {
	at := t.From.Provided(t.Func.Name, in.Mem.Sites.Fresh())
	at.Phase = site.Construction
	c := in.NewCall(at, Env{Heap: t.Heap}, []sym.Kind{sym.Interface})
	for i, p := range t.Func.Body.Params {
		if i > 0 || !t.Bound {
			o := &memory.Origin{Name: p.Name, Kind: p.Kind, Source: memory.Host}
			in.Roots, c.Args = append(in.Roots, o), append(c.Args, in.Mem.Input(o))
		}
	}
	in.guarded(func() {
		for _, out := range t.Call(c) {
			path := append(at.Frame(t.Func.Name, site.Calls).Path(), site.Hop{Func: t.Func, Pos: t.Func.Body.Pos})
			path[len(path)-2].Next, path[len(path)-2].How = t.Func.Name, site.Provides
			in.Final.Returns = append(in.Final.Returns, Returned{Path: path, Heap: out.Heap, Results: out.Results})
			Point{in, &State{Env: out.Env}, at}.Escape(ToResult, out.Results...)
		}
	})
	in.end()
}
