package defaults

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/track/notices"
)

// An answerTracker follows each [obligation] to its end. One is met by a Degradation that
// gets out, or by an error. One that is not met is recorded in [Switch.Unanswered], with any
// [Excuse] that the rule may accept.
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

// giveUp records the obligations that satisfy due as unanswered, and takes them off the path.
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

// record meets the obligations for which the values hold a Degradation or an error. If told
// is set, they go to a log or a resolver, where a part will do: log.Print(d.Field).
func (k *answerTracker) record(st *interp.State, w memory.Walker, told bool, values ...*memory.Value) {
	var labels memory.Labels
	w.Space, w.Heap = k.mem, st.Heap
	w.Visit = func(v *memory.Value) {
		isLoss := v.Record != nil && k.isDegradation(v.Record.Type)
		// Text that is built from a Degradation counts, as a copy of one field does not.
		isBuilt := v.Has(func(a memory.Alt) bool { return a.Built || a.IsUnknown() })
		isPart := v.Record == nil && k.partOf.Any(v.Labels)
		tellsOfLoss := isPart && (told || isBuilt)
		if isLoss || tellsOfLoss || v.Labels.Contains(k.mem.Failure) {
			labels = labels.Union(v.Labels)
		}
	}
	w.Walk(values...)
	hasLoss, hasError := k.partOf.Any(labels), labels.Contains(k.mem.Failure)
	k.settle(&st.Env, func(o *obligation) bool {
		fromDefault := k.defaulted.Has(labels, o.sw)
		lossIsItsOwn := o.lossMade || fromDefault && o.sw.HasDefault
		byLoss, byError := hasLoss && lossIsItsOwn, hasError && fromDefault
		done := byLoss || byError
		o.sw.Recorded = o.sw.Recorded || done
		o.sw.errorKept = o.sw.errorKept || done && !hasLoss
		return done
	})
}

// tell excuses the obligations whose switch a notice is about: it is given the tag, or it
// runs because the default was taken.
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

// recurse meets the obligation of a default that calls its own function with the tag, since
// that call is checked in its turn:
//
//	default: return convert(s.Elem())
func (k *answerTracker) recurse(c *interp.Invocation) {
	if !k.owesAny(c.State) {
		return
	}
	handed := k.mem.DeepTaint(c.State.Heap, memory.Verbatim, c.Args...)
	k.settle(&c.State.Env, func(o *obligation) bool { return !o.left && o.sw.HasDefault && k.holdsTag(o.sw, handed) })
}

// dispatch handles a call that may be of the host's function or of a no-op:
//
//	report := r.Report
//	if report == nil { report = func(Degradation) {} }
//	report(d)
//
// What the host's function would record counts on every path. To supply none is its choice.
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
