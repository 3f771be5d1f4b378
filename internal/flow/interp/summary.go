package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// summarise answers the call by what the function's summary says that it may do.
func (e entry) summarise() []Outcome {
	m, summary := e.Mem, &e.Func.Summary
	e.announceSummary()
	var written, returned []*memory.Value
	for i, arg := range e.Args {
		if summary.Writes.Has(i) {
			written = append(written, arg)
		}
		if summary.Returns.Has(i) {
			returned = append(returned, arg)
		}
		// It may call any method of the program's own that it can get at.
		if own := e.ownMethods(arg); own != nil {
			e.CallHooks(arg.Without(memory.Alt.IsCallable), Hooks{Methods: own, Logging: e.Logger})
		}
		if summary.Calls.Has(i) {
			options := m.Load(e.State.Heap, arg.Filter(memory.Alt.IsRef)).ListOrNil()
			e.CallBack(m.Join(arg, m.Project(options, origin.EveryElement)), nil, nil)
		}
	}
	e.gapIn(e.Name, e.Exposure(e.State.Heap, written...)&gaps.OfMemory, e.Name.Short()+" is known only by a summary, and may write what it is given")
	if e.Logger {
		return e.Returns()
	}
	e.callBackEarly()
	if len(written) > 0 || len(summary.Effects) > 0 || summary.Opaque != "" {
		e.Escape(ToOutside, e.Args...)
	}
	name := e.Name.Short() + "()"
	var labels memory.Labels
	if search := e.policy.Search; search == nil || !search.IsReply(e.Func) {
		labels = m.DeepTaint(e.State.Heap, memory.Derived, e.Args...)
	}
	results := e.ResultsFrom(name, origin.Opaque, returned...)[0].Results
	for i, kind := range e.Results {
		if kind != sym.Error {
			results[i] = results[i].Labelled(labels)
		}
	}
	m.Havoc(&e.State.Heap, m.InputAt(e.At, name, origin.Opaque, sym.Interface).Labelled(labels), written...)
	return e.Returns(results...)
}

// ownMethods returns the methods that a dependency may call on first-party values in
// v before it returns, or nil if there are no such values. A value's other methods
// count as run later.
func (e entry) ownMethods(v *memory.Value) (methods []string) {
	e.Mem.Walk(e.State.Heap, []*memory.Value{v}, func(v *memory.Value) {
		if v.Has(e.hasOwnType) {
			methods = slices.DeleteFunc(slices.Clone(e.policy.Hooks), known.DecodesItself)
		}
	})
	if methods != nil && !e.Logger {
		e.Escape(ToLog, v.Filter(e.hasOwnType))
	}
	return methods
}

// announceSummary also leaves a gap if the summary does not tell of every effect.
func (e entry) announceSummary() {
	e.announce(e.invocation(Summarised))
	switch fn := e.Func; {
	case e.Logger:
	case fn.Summary.Opaque != "":
		e.gapIn(e.Name, gaps.OfEffects, e.Name.Short()+" is known only by a summary, and "+fn.Summary.Opaque)
	case e.overBudget && fn.Body != nil: // the budget's own gap says why
	case fn.FirstParty:
		e.Gap(gaps.OfEffects, e.Name.Short()+" is too far away to be known by more than a summary")
	}
}
