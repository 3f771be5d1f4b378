package interp

import (
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// summarise answers the call by what the function's summary says that it may do.
func (e Entry) summarise() []Outcome {
	m, summary := e.Mem, &e.Func.Summary
	e.announceSummary()
	if e.Logger {
		return e.Returns()
	}
	var written, returned []*memory.Value
	for i, arg := range e.Args {
		if summary.Writes.Has(i) {
			written = append(written, arg)
		}
		if summary.Returns.Has(i) {
			returned = append(returned, arg)
		}
		if summary.Calls.Has(i) {
			options := m.Load(e.State.Heap, arg.Filter(memory.Alt.IsRef)).ListOrNil()
			e.CallBack(m.Join(arg, m.Project(options, memory.EveryElement)), nil, nil)
		}
	}
	e.gapIn(e.Name, e.Exposure(e.State.Heap, written...)&OfMemory, e.Name.Short()+" is known only by a summary, and may write what it is given")
	e.Events.Unfollowed.Emit(Escape{e.Point, ToOutside, e.Args})
	if len(written) > 0 || len(summary.Effects) > 0 || summary.Opaque != "" {
		e.Escape(ToOutside, e.Args...)
	}
	name := e.Name.Short() + "()"
	var labels memory.Labels
	if !e.Policy.IsReply(e.Func) {
		labels = m.DeepTaint(e.State.Heap, memory.Derived, e.Args...)
	}
	results := e.ResultsFrom(name, memory.Opaque, returned...)[0].Results
	for i, kind := range e.Results {
		if kind != sym.Error {
			results[i] = results[i].Labelled(labels)
		}
	}
	m.Havoc(&e.State.Heap, m.InputAt(e.At, name, memory.Opaque, sym.Interface).Labelled(labels), written...)
	return e.Returns(results...)
}

// announceSummary also leaves a gap if the summary does not tell of every effect.
func (e Entry) announceSummary() {
	e.Events.Summary.Emit(e)
	switch fn := e.Func; {
	case e.Logger:
	case fn.Summary.Opaque != "":
		e.gapIn(e.Name, OfEffects, e.Name.Short()+" is known only by a summary, and "+fn.Summary.Opaque)
	case e.Gaps.overBudget && fn.Body != nil: // the budget's own gap says why
	case fn.FirstParty:
		e.Gap(OfEffects, e.Name.Short()+" is too far away to be known by more than a summary")
	}
}
