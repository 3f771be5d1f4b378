package defaults

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/track/notices"
)

// An answerTracker meets obligations, excuses them, or finds them unanswered.
type answerTracker struct {
	*tracker
	fallible bool // the traced function returns an error
}

func (k *answerTracker) listen(t *interp.Observer) {
	t.Test.Listen(k.test)
	t.Assume.Listen(k.assume)
	t.Transfer.Listen(func(e *interp.Transfer) {
		if e.To >= interp.InCollection && k.owesAny(e.State) {
			// What a map holds was seen when it was put there.
			k.record(e.State, memory.Walker{NoMaps: true}, false, e.Applied(e.Value))
		}
	})
	t.Escape.Listen(k.escape)
	k.notices.Told.Listen(k.tell)
	t.Call.Listen(func(c *interp.Invocation) {
		if c.IsOpaque() {
			k.hand(c)
		} else if c.Recursive {
			k.recurse(c)
		}
	})
	t.Leave.Listen(k.dispatch)
	// The next element's Degradation does not answer for this one.
	t.Round.Listen(func(r interp.Round) {
		if r.Begins == nil {
			k.giveUp(r.Env, func(o *obligation) bool { return o.at.Within(r.Site) })
		}
	})
	t.Return.Listen(k.finish)
}

func (k *answerTracker) escape(e *interp.Escape) {
	for _, v := range e.Reached {
		for sw := range k.defaulted.In(v.Labels) {
			sw.errorSeen = sw.errorSeen || e.Sink != interp.ToResult || v.Labels.Contains(k.mem.Failure)
		}
	}
	if k.owesAny(e.State) {
		k.record(e.State, memory.Walker{}, e.Sink.Tells(), e.Values...)
	}
}

// giveUp ends, as unanswered, the obligations that satisfy due.
func (k *answerTracker) giveUp(env *interp.Env, due func(*obligation) bool) {
	k.settle(env, func(o *obligation) bool {
		if due(o) {
			o.sw.leaveUnanswered(o.excuse)
		}
		return due(o)
	})
}

// finish settles what is open when a function returns to a caller outside.
func (k *answerTracker) finish(ret interp.Return) {
	var err *memory.Value
	if n := len(ret.Results); n > 0 && k.fallible {
		err = ret.Results[n-1]
	}
	for sw := range k.defaulted.In(err.LabelsOrNil()) {
		sw.errorSeen = true
	}
	k.settle(&ret.State.Env, func(o *obligation) bool {
		return ret.Fails || err.NonZero() != memory.False && k.defaulted.Has(err.LabelsOrNil(), o.sw)
	})
	k.giveUp(&ret.State.Env, func(*obligation) bool { return true })
}

// record meets the obligations that a Degradation or an error among the values
// answers for. If they are being told to someone, a field of a Degradation will do.
func (k *answerTracker) record(st *interp.State, w memory.Walker, told bool, values ...*memory.Value) {
	var labels memory.Labels
	w.Space, w.Heap = k.mem, st.Heap
	w.Visit = func(v *memory.Value) {
		isLoss := v.Record != nil && k.isDegradation(v.Record.Type)
		// Text that is built from a Degradation counts, as a copy of one field does not.
		isBuilt := v.Has(func(a memory.Alt) bool { return a.Built || a.IsUnknown() })
		tellsOfLoss := v.Record == nil && k.partOf.Any(v.Labels) && (told || isBuilt)
		if isLoss || tellsOfLoss || v.Labels.Contains(k.mem.Failure) {
			labels = labels.Union(v.Labels)
		}
	}
	w.Walk(values...)
	hasLoss, hasError := k.partOf.Any(labels), labels.Contains(k.mem.Failure)
	k.settle(&st.Env, func(o *obligation) bool {
		fromDefault := k.defaulted.Has(labels, o.sw)
		lossIsItsOwn := o.lossMade || fromDefault && o.sw.HasDefault
		done := hasLoss && lossIsItsOwn || hasError && fromDefault
		o.sw.Recorded = o.sw.Recorded || done
		o.sw.errorKept = o.sw.errorKept || done && !hasLoss
		return done
	})
}

// tell excuses the obligations that a notice answers for.
func (k *answerTracker) tell(e notices.Telling) {
	k.amend(&e.State.Env, func(o *obligation) {
		if k.holdsTag(o.sw, e.Labels) {
			o.sw.quoted = listset.Add(o.sw.quoted, e.Notice)
		} else if !e.Follows(o.sw.branches...) {
			return
		}
		o.excuse, o.sw.told = o.excuse|Logged, listset.Add(o.sw.told, e.Notice)
	})
}

// isToldBy reports whether the notice is given the switch's tag, or runs only in its default.
func (sw *Switch) isToldBy(n *notices.Notice) bool {
	return !n.Unheard && (slices.Contains(sw.quoted, n) || n.Follows(sw.branches...))
}

// hand excuses the obligations whose tags go to code that is not followed.
func (k *answerTracker) hand(e *interp.Invocation) {
	k.amend(&e.State.Env, func(o *obligation) {
		labels := k.mem.DeepTaint(e.State.Heap, memory.Verbatim, e.Args...)
		if k.mem.Taints.Some(labels, func(t memory.Taint) bool { return o.sw.concerns(t.Origin) }) {
			o.excuse |= Unfollowed
		}
	})
}

// recurse meets the obligation of a default that hands its tag to the function
// that it is in: that run of it is checked in its own right.
func (k *answerTracker) recurse(c *interp.Invocation) {
	if !k.owesAny(c.State) {
		return
	}
	handed := k.mem.DeepTaint(c.State.Heap, memory.Verbatim, c.Args...)
	k.settle(&c.State.Env, func(o *obligation) bool { return !o.left && o.sw.HasDefault && k.holdsTag(o.sw, handed) })
}

// dispatch counts a Degradation as recorded if the host's function, among several
// targets, records it. That the host may supply none is its own choice.
func (k *answerTracker) dispatch(d interp.Completion) {
	if d.Targets == nil {
		return
	}
	var met []*Switch
	for i := range d.Outcomes {
		for _, o := range k.owed.Get(&d.State.Env) {
			if d.Targets[i].IsInput() && !k.owes(&d.Outcomes[i].Env, o.sw) {
				met = append(met, o.sw)
			}
		}
	}
	for i := range d.Outcomes {
		k.settle(&d.Outcomes[i].Env, func(o *obligation) bool { return slices.Contains(met, o.sw) })
	}
}
