// Package trace runs the interpreter with its library, and shows the result: as a
// [Trace] with [Value]s for rules to look into, and as a [Journal] for people.
package trace

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/library"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
)

// A Tracer is a trace that has yet to be run. Trackers listen to it first.
type Tracer struct {
	*interp.Interpreter
	Library *library.Library

	probe *probe
}

// New returns a tracer of a function.
func New(engine *interp.Engine, req interp.Request) *Tracer {
	lib := new(library.Library)
	return &Tracer{Interpreter: engine.New(req, lib), Library: lib}
}

// Run runs the trace, once.
func (t *Tracer) Run() *Trace {
	if t.probe != nil {
		t.Probe(t.probe.Target)
	} else {
		t.Interpreter.Run()
	}
	trace := &Trace{Roots: t.Roots, Gaps: t.Gaps.List, Incomplete: t.Gaps.Incomplete}
	for _, r := range t.Final.Returns {
		ret := Return{Path: r.Path, Fails: r.Fails, conditions: r.Conditions}
		ret.Vacuous = slices.ContainsFunc(r.Conditions, func(c memory.Condition) bool { return !c.Loose && t.Policy.Vacuous(c) })
		for _, result := range r.Results {
			v := t.View(r.Heap, result, nil)
			if v.oneHandle = slices.ContainsFunc(r.Conditions, leavesOneHandle); t.probe != nil {
				v.from = t.probe.foundAt
			}
			ret.Results = append(ret.Results, v)
		}
		trace.Returns = append(trace.Returns, ret)
	}
	return trace
}

// View returns v as it stands in h. from is the call that it was found at, if any.
func (t *Tracer) View(h memory.Heap, v *memory.Value, from *site.Site) Value {
	return Value{snapshot: t.Snapshot(), heap: h, v: v, from: from}
}

// A Trace is what running one function showed, apart from what trackers saw.
type Trace struct {
	Roots   []*memory.Origin // the parameters, then the free variables
	Returns []Return
	Gaps    []interp.Gap
	// Incomplete is set if the trace was cut short, so that what it lacks proves nothing.
	Incomplete bool
}

// A Return is one way in which the traced function returns.
type Return struct {
	Path    site.Path
	Results []Value
	// Fails is set if the last result is certainly a non-nil error.
	Fails bool
	// Vacuous is set if it is reached only where there is nothing to check.
	Vacuous bool

	conditions memory.Conditions
}

// Without reports whether it is reached only where o is nil or empty.
func (r Return) Without(o *memory.Origin) bool { return r.conditions.SaysEmpty(o) }

func leavesOneHandle(c memory.Condition) bool {
	isLength := c.Origin.Collection && c.Length
	return isLength && c.Equal && c.Const.Text == "1"
}
