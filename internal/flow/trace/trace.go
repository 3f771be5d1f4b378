// Package trace runs the interpreter with its library, and shows the result: as a
// [Trace] with [Value]s for rules to look into, and as a [Journal] for people.
package trace

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/library"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
)

// A Tracer is a trace that has yet to be run. Trackers listen to its observer first.
type Tracer struct {
	*interp.Run
	foundAt *site.Site // of the value that a probe came from, which its results inherit
}

// New returns a tracer of a function.
func New(engine *interp.Engine, req interp.Request) *Tracer {
	return &Tracer{Run: engine.New(req, new(library.Library))}
}

// Trace runs the function, once.
func (t *Tracer) Trace(policy interp.Policy) *Trace {
	result := t.Execute(policy)
	trace := &Trace{Roots: result.Roots, Gaps: result.Gaps, Incomplete: result.Incomplete}
	for _, r := range result.Returns {
		ret := Return{Path: r.Path, Fails: r.Fails, conditions: r.Conditions}
		ret.Vacuous = slices.ContainsFunc(r.Conditions, func(c memory.Condition) bool { return !c.Loose && policy.Vacuous(c) })
		for _, result := range r.Results {
			v := View(t.Observer(), r.Heap, result, t.foundAt)
			v.oneHandle = slices.ContainsFunc(r.Conditions, leavesOneHandle)
			ret.Results = append(ret.Results, v)
		}
		trace.Returns = append(trace.Returns, ret)
	}
	return trace
}

// View returns v as it stands in h. from is the call that it was found at, if any.
func View(o *interp.Observer, h memory.Heap, v *memory.Value, from *site.Site) Value {
	return Value{snapshot: o.Snapshot(), heap: h, v: v, from: from}
}

// A Trace is what running one function showed, apart from what trackers saw.
type Trace struct {
	Roots   []*origin.Origin // the parameters, then the free variables
	Returns []Return
	Gaps    []gaps.Gap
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

// Succeeds reports whether it returns a result, and perhaps no error.
func (r Return) Succeeds() bool { return !r.Fails && len(r.Results) > 0 }

// Without reports whether it is reached only where o is nil or empty.
func (r Return) Without(o *origin.Origin) bool { return r.conditions.SaysEmpty(o) }

func leavesOneHandle(c memory.Condition) bool {
	isLength := c.Origin.Collection && c.Length
	return isLength && c.Equal && c.Const.Text == "1"
}
