package defaults

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/notices"
)

// listenForAnswers follows each [obligation] to its end. One is met by a Degradation that gets out, or by an
// error. One that is not met is recorded in [Switch.Unanswered], with any [Excuse] that the rule may accept.
func (k *tracker) listenForAnswers(t *interp.Observer) {
	t.Test.Listen(k.testAfterDefault)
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

func (k *tracker) escape(e *interp.Escape) {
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
func (k *tracker) giveUp(env *interp.Env, due func(*obligation) bool) {
	k.settle(env, func(o *obligation) bool {
		if due(o) {
			o.sw.Unanswered = listset.Add(o.sw.Unanswered, o.excuse)
		}
		return due(o)
	})
}

// finish settles what is open when a function returns to a caller outside.
func (k *tracker) finish(ret interp.Return) {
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
func (k *tracker) record(st *interp.State, w memory.Walker, told bool, values ...*memory.Value) {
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
func (k *tracker) tell(e notices.Telling) {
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
func (k *tracker) hand(e *interp.Invocation) {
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
func (k *tracker) recurse(c *interp.Invocation) {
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
func (k *tracker) dispatch(d interp.Completion) {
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

// testAfterDefault sees the tests that a path makes after it has entered a default.
func (k *tracker) testAfterDefault(e interp.Test) {
	for sw := range k.defaulted.In(e.Cond.LabelsOrNil()) {
		k.testsDefault(e, sw)
	}
	inDefault := slices.ContainsFunc(k.owed.Get(&e.State.Env), func(o obligation) bool { return !o.left })
	if inDefault && k.asksCollector(e.Frame, e.State, e.Branch.Args[e.N], e.Cond) {
		k.excuse(e.State, NoSink)
	}
}

// testsDefault notes that a branch depends on what the default of sw produced.
func (k *tracker) testsDefault(e interp.Test, sw *Switch) {
	fr, reg := e.Frame, e.Branch.Args[0]
	def, comparison := fr.Def(reg), fr.DefBy(reg, code.OpEqual)
	// A default in a loop may set a flag, or add to a list, that is acted on after it.
	isVariable := def == nil || def.Op == code.OpLoad
	isFlag := isVariable && !e.Cond.All(memory.Alt.IsUnknown)
	isLength := comparison != nil && fr.DefBy(comparison.Args[0], code.OpLen) != nil
	isTally := isLength && sw.HasDefault && !k.chosen.Has(e.Cond.Labels, sw)
	if !k.owes(&e.State.Env, sw) && (isFlag || isTally) {
		sw.Recorded, sw.Carried = true, true
	}
	sw.errorSeen = true
	k.amend(&e.State.Env, func(o *obligation) {
		if o.sw != sw {
			return
		}
		o.left = false
		testsError := comparison != nil && fr.Kind(comparison.Args[0]) == sym.Error
		if testsError && fr.Value(e.State, comparison.Args[0]).NonZero() != memory.False {
			o.excuse |= Handled
		}
	})
}

// asksCollector reports whether the condition in reg asks if a loss or an error has
// been noted before, as in if !seen[t] { lost = append(lost, ...) }.
func (k *tracker) asksCollector(fr *interp.Frame, st *interp.State, reg code.Reg, cond *memory.Value) bool {
	if labels := cond.LabelsOrNil(); k.partOf.Any(labels) || k.counts.Any(labels) {
		return true
	}
	def := fr.Def(reg)
	if def == nil || len(def.Args) == 0 || def.Args[0] < 0 {
		return false
	}
	x := def.Args[0]
	switch def.Op {
	case code.OpNot:
		return k.asksCollector(fr, st, x, st.Regs[x])
	case code.OpLookup:
		return st.Regs[x].Has(func(a memory.Alt) bool { return a.IsRef() && !a.Object.Global })
	case code.OpEqual:
		return fr.DefBy(x, code.OpLoad) != nil && st.Regs[x].LabelsOrNil().Contains(k.mem.Failure)
	}
	return false
}

func (k *tracker) assume(a interp.Assumption) {
	if !k.owesAny(a.State) {
		return
	}
	isHosts := func(x memory.Alt) bool { return x.IsInput() && x.Origin.Source != origin.Handle }
	switch a.Kind {
	case interp.IsTrue:
		if a.Def != nil {
			k.recognise(a, k.mem.Taints.Remove(a.X.LabelsOrNil(), func(t memory.Taint) bool { return t.How != memory.Compared }))
		}
	case interp.IsConstant:
		k.recognise(a, k.mem.Taint(a.X, memory.Mentioned))
		isSink := func(x memory.Alt) bool { return isHosts(x) && x.Origin.Kind >= sym.Function }
		if a.Y.NonZero() == memory.False && a.X.Has(isSink) {
			k.excuse(a.State, NoSink)
		}
	case interp.IsOtherType:
		if a.X.Has(isHosts) {
			k.excuse(a.State, NoSink)
		}
	}
}

// recognise handles a test, after the switch, that finds its tag to be something in
// particular. Such a test is one more case, so in the body of the if nothing is owed:
//
//	switch t { case "string": ... }
//	if strings.HasPrefix(t, "int") { ... }
//
// For t == "int" there are two assumptions, about the bool and about t. Only the second
// ends the obligation, since the first is also made where t != "int" holds.
func (k *tracker) recognise(a interp.Assumption, labels memory.Labels) {
	isComparison := a.Def != nil && (a.Def.Op == code.OpEqual || a.Def.Op == code.OpNot)
	k.settle(&a.State.Env, func(o *obligation) bool {
		tested := k.mem.Taints.Some(labels, func(t memory.Taint) bool { return slices.Contains(o.sw.Tags, t.Origin) })
		o.left = o.left && !tested
		return tested && !isComparison
	})
}
