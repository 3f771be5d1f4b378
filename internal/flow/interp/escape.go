package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
)

// A Sink is somewhere that values go beyond the traced code.
type Sink uint8

// The sinks.
const (
	ToLog      Sink = iota // or a panic: a mention
	ToResolver             // the host
	ToOutside              // memory or code that others see
	ToResult
)

// Tells reports whether what goes to the sink is told to someone, rather than kept.
func (s Sink) Tells() bool { return s <= ToResolver }

// Escape announces that the values, and all that they reach, go to a sink.
func (p Point) Escape(to Sink, values ...*memory.Value) { p.escape(Escape{Sink: to, Values: values}) }

// Tell is [Point.Escape] for the arguments of a log or a resolver.
func (p Point) Tell(to Sink, values ...*memory.Value) {
	p.escape(Escape{Sink: to, Values: values, IsMessage: true, IsToHost: to == ToResolver})
}

func (p Point) escape(e Escape) {
	if p.At.Logging {
		e.Sink = ToLog
	}
	// A search needs all that gets out, since any of it may turn out to be an artifact.
	keep := p.policy.Search != nil && e.Sink != ToLog
	canBeCalled := func(a memory.Alt) bool {
		return a.IsFunction() || p.hasOwnType(a) || p.Mem.HeldBy(p.State.Heap, a) != nil
	}
	e.Moment, e.Reached = p.moment(), p.reached[:0]
	w := memory.Walker{Space: p.Mem, Heap: p.State.Heap}
	w.Visit = func(v *memory.Value) {
		e.Reached = append(e.Reached, Reached{v, w.Private})
		keep = keep || v.Has(canBeCalled)
	}
	w.Walk(e.Values...)
	p.events.Escape.Emit(&e)
	p.reached = e.Reached
	if !keep || e.Sink == ToResult {
		return
	}
	// What got out can be called later.
	for i, v := range e.Values {
		if v.RecordOrNil() != nil {
			v = p.Mem.Allocate(&p.State.Heap, p.At.Variant(site.Escaped, i), v)
		}
		p.keep(p.final.outside, v)
	}
}

// hasOwnType reports whether a is of a first-party type, in an interface.
func (in *interpreter) hasOwnType(a memory.Alt) bool {
	return a.Dynamic != nil && in.Mem.OwnType(a.Dynamic.ID) != nil
}

func (p Point) keep(holder *memory.Object, v *memory.Value) {
	p.State.Heap = p.State.Heap.Set(holder, p.Mem.Join(p.State.Heap.Get(holder), v))
}

// keepErrors lets out the program's own errors among values that go to a library. It may
// hand them back as errors of which nothing is known, so their methods count as run later.
func (in *interpreter) keepErrors(h *memory.Heap, values ...*memory.Value) {
	for _, v := range values {
		own := v.Filter(func(a memory.Alt) bool { return in.hasOwnType(a) && slices.Contains(a.Dynamic.Methods, "Error") })
		*h = h.Set(in.final.outside, in.Mem.Join(h.Get(in.final.outside), own))
	}
}

// Final is what the traced function leaves behind, at all its returns together.
type Final struct {
	Roots   []*origin.Origin // the parameters, then the free variables
	Heap    memory.Heap
	Returns []Returned

	results, artifacts []*memory.Value
	returnPos          code.Pos
	outside            *memory.Object // holds what has been handed to other code
}

// rewrote reports whether memory that was there before has changed, so that code which
// has run may see something new.
func (f *Final) rewrote(m *memory.Space, before, now memory.Heap) bool {
	for obj := range m.Changes(now, before) {
		if existed := before.Get(obj) != nil || obj.Global || obj.Origin != nil; existed && obj != f.outside {
			return true
		}
	}
	return false
}

// Visible returns the values that others can get at.
func (f *Final) Visible() []*memory.Value {
	return append(slices.Clip(f.results), f.Heap.Get(f.outside))
}

// Outside returns what has been handed to other code on the path.
func (p Point) Outside() *memory.Value { return p.State.Heap.Get(p.final.outside) }

// Returned is one way in which the traced function returns.
type Returned struct {
	Path       site.Path
	Heap       memory.Heap
	Conditions memory.Conditions
	Results    []*memory.Value
	// Fails is set if the last result is certainly a non-nil error.
	Fails bool
}

// returned records that the traced function returns.
func (p Point) returned(results []*memory.Value) {
	st, f := p.State, &p.final
	ret := Returned{Path: p.At.Path(), Heap: st.Heap, Conditions: st.Conditions, Results: results}
	if n := len(results); n > 0 && p.Request.Fallible {
		ret.Fails = p.truthOf(st, results[n-1]) == memory.True
		ret.Heap = p.onSuccess(results[n-1])
	}
	f.Returns = append(f.Returns, ret)
	var artifact *memory.Value
	if !ret.Fails && len(results) > 0 && p.Request.Artifact != "" {
		artifact, f.artifacts = results[0], append(f.artifacts, results[0])
	}
	p.finish(Return{Results: results, Fails: ret.Fails}, artifact)
	if !ret.Fails {
		f.results, f.returnPos = append(f.results, results...), p.At.Pos
	}
}

// onSuccess returns the heap without what arose only where err is not nil.
func (p Point) onSuccess(err *memory.Value) memory.Heap {
	if !p.Mem.HasConditions() || err.NonZero() != memory.Either {
		return p.State.Heap
	}
	success := &State{Env: p.State.Env}
	p.learn(success, err, memory.Condition{Const: p.Mem.Zero.Constant(), Equal: true})
	p.Mem.MapHeap(&success.Heap, nil, func(v *memory.Value) *memory.Value { return p.Mem.Feasible(v, success.Conditions) })
	return success.Heap
}

// finish hands the results of a function to a caller outside.
func (p Point) finish(ret Return, artifact *memory.Value) {
	p.escape(Escape{Sink: ToResult, Values: ret.Results, Artifact: artifact})
	ret.Moment = p.moment()
	p.events.Return.Emit(ret)
	if search := p.policy.Search; search != nil && !ret.Fails && !ret.Later {
		search.Returns(p, ret.Results)
	}
	left := p.State.Heap
	if ret.Fails && !ret.Later {
		left = p.Mem.Sweep(left, ret.Results...) // a half-built artifact that nobody gets
	}
	p.final.Heap, _ = p.Mem.JoinHeaps(p.final.Heap, left)
}
