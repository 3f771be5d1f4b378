package fallbacks

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A risk is a step that has failed on a path, or may have.
type risk struct {
	*Fallback
	failed bool
}

// risks is the path state. It is never changed in place.
type risks []risk

func (a risks) join(b risks) (joined risks, changed bool) {
	joined = slices.Clip(a)
	for _, r := range b {
		joined = memory.AppendNew(joined, r)
	}
	return joined, len(joined) > len(a)
}

// differ keeps a path that has lost a schema apart from one that has it.
func (a risks) differ(b risks) bool { return a.exceed(b) || b.exceed(a) }

func (a risks) exceed(b risks) bool {
	return slices.ContainsFunc(a, func(r risk) bool {
		return r.IsWhole() && !slices.ContainsFunc(b, func(s risk) bool { return r.Of == s.Of && r.failed == s.failed })
	})
}

// begin adds r to the path, and reports whether there was anything left to lose.
func (k *tracker) begin(st *interp.State, r risk) bool {
	if k.carried.Has(st.Labels, r.Of) || st.Conditions.SaysEmpty(r.Of) {
		return false
	}
	joined, _ := k.risks.Get(&st.Env).join(risks{r})
	k.risks.Set(&st.Env, joined)
	return true
}

// end drops the risks of a path that satisfy over.
func (k *tracker) end(env *interp.Env, over func(risk) bool) {
	if open := k.risks.Get(env); slices.ContainsFunc(open, over) {
		k.risks.Set(env, slices.DeleteFunc(slices.Clone(open), over))
	}
}

// decide notes whether f, of which that was not known, has failed.
func (k *tracker) decide(env *interp.Env, f *Fallback, failed bool) {
	if !slices.Contains(k.risks.Get(env), risk{f, false}) {
		return
	}
	k.end(env, func(r risk) bool { return r.Fallback == f })
	if failed {
		k.risks.Set(env, append(slices.Clip(k.risks.Get(env)), risk{f, true}))
	}
}

func (k *tracker) listenForEnds(events *interp.Events) {
	events.After.Listen(k.store)
	events.Transfer.Listen(func(e *interp.Transfer) {
		if e.To < interp.InVariable {
			// Both sides of a guard are at risk, and must be told apart before they meet.
			k.end(&e.State.Env, func(r risk) bool { return r.Cause == Guard && k.saves(r, e.Value) })
		} else if e.To == interp.Appended {
			k.keep(e.State, e.Value)
			k.reach(e.State, e.Value)
			k.mention(e.State, e.Value) // the list may be of the tools that were skipped
		}
	})
	events.Escape.Listen(func(e interp.Escape) {
		if !e.Sink.Tells() {
			k.reach(e.State, e.Values...)
		}
	})
	events.Tell.Listen(k.tell)
	events.Unfollowed.Listen(func(e interp.Escape) {
		k.tell(e)
		k.mention(e.State, e.Values...)
	})
	events.EndRound.Listen(func(r interp.Round) {
		k.giveUp(r.Env, func(open risk) bool { return open.IsWhole() && open.Of.Many && open.at.Within(r.Site) })
	})
	events.Return.Listen(k.finish)
}

// store sees what is put in a struct or a map. A variable does not count, nor does
// the array of a variadic call: either may lead nowhere. An error counts also where a goroutine
// leaves it for the function that waits: in a list, a channel or a captured variable.
func (k *tracker) store(s *interp.Step) {
	switch op := s.Instr.Op; {
	case op == code.OpStruct:
		if t := k.Mem.TypeOf(s.Instr.Type); t != nil && t.Degradation != nil {
			k.end(&s.State.Env, func(r risk) bool { return r.failed })
		}
		k.keep(s.State, s.Args...)
	case op == code.OpUpdate, op == code.OpStore && s.Args[0].IsFieldAddress():
		k.keep(s.State, s.Args[1:]...)
	case op == code.OpSend, op == code.OpStore && isForCaller(s):
		if s.Instr.Args[1] >= 0 && s.Frame.Kind(s.Instr.Args[1]) == sym.Error {
			k.keep(s.State, s.Args[1])
		}
	}
}

// isForCaller reports whether a store is to an element, or to a variable that a literal has captured.
func isForCaller(s *interp.Step) bool {
	free := int(s.Instr.Args[0]) - len(s.Frame.Body.Params)
	return free >= 0 && free < len(s.Frame.Body.Free) || s.Frame.DefBy(s.Instr.Args[0], code.OpIndexAddr) != nil
}

// keep notes that the values are put somewhere.
func (k *tracker) keep(st *interp.State, values ...*memory.Value) {
	for _, v := range values {
		if v == nil {
			continue
		}
		k.end(&st.Env, func(r risk) bool { return k.saves(r, v) || r.failed && v.Labels.Contains(k.Mem.Failure) })
		for _, a := range v.Alts {
			if a.IsInput() && len(k.risks.Get(&st.Env)) == 0 && schemaOf(a.Origin) != nil && !standard.IsAnnotation(a.Origin.Name) {
				st.Label(k.carried.Label(schemaOf(a.Origin)))
			}
		}
	}
}

// reach ends the risks to whole schemas that anything in the values saves.
func (k *tracker) reach(st *interp.State, values ...*memory.Value) {
	if slices.ContainsFunc(k.risks.Get(&st.Env), risk.IsWhole) {
		k.Mem.Walk(st.Heap, values, func(v *memory.Value) {
			k.end(&st.Env, func(r risk) bool { return r.IsWhole() && k.saves(r, v) })
		})
	}
}

// saves reports whether v has what is at risk by some other way than the step
// itself, or says whether the step failed.
func (k *tracker) saves(r risk, v *memory.Value) bool {
	if k.result.Has(v.Labels, r.Fallback) {
		return false
	}
	if k.outcome.Has(v.Labels, r.Fallback) {
		return true
	}
	// A path that may have got past the step has the parts by that very step.
	partsCount := r.Cause == Decoding || r.failed && r.IsWhole()
	holds := func(o *memory.Origin) bool {
		return schemaOf(o) != nil && (r.Of.Below(o) || partsCount && o.Below(r.Of))
	}
	if v.Has(func(a memory.Alt) bool { return a.IsInput() && a.Copied != r.at && holds(a.Origin) }) {
		return true
	}
	return r.Cause != Decoding && r.failed && k.Mem.Taints.Some(v.Labels, func(t memory.Taint) bool { return t.How.Carries() && holds(t.Origin) })
}

// tell ends the risks of which a log, the host or unknown code gets word: it is given
// the error, something of the tool, or a text that speaks of the schema.
func (k *tracker) tell(e interp.Escape) {
	if len(k.risks.Get(&e.State.Env)) == 0 {
		return
	}
	var labels memory.Labels
	k.Mem.Walk(e.State.Heap, e.Values, func(v *memory.Value) { labels = labels.Union(v.Labels).Union(k.Mem.Taint(v, memory.Verbatim)) })
	speaksOfSchema := k.Mem.Literals.Some(labels, func(text string) bool { return slices.Contains(sym.Words(text), "schema") })
	k.end(&e.State.Env, func(r risk) bool {
		if !e.Sink.Tells() {
			// Other code is given the new tool too, which has the name.
			isTool := k.Mem.Taints.Has(labels, memory.Taint{Origin: r.Of.Handle})
			return k.outcome.Has(labels, r.Fallback) && r.Cause == Decoding || r.failed && (isTool || labels.Contains(k.Mem.Failure))
		}
		namesTool := k.Mem.Taints.Some(labels, func(t memory.Taint) bool { return t.Origin.Handle == r.Of.Handle })
		isError := r.Cause == Decoding && k.outcome.Has(labels, r.Fallback)
		return isError || r.failed && (namesTool || speaksOfSchema || labels.Contains(k.Mem.Failure))
	})
}

// mention ends the risks that have come true for a tool whose name is among the values,
// if those are all text.
func (k *tracker) mention(st *interp.State, values ...*memory.Value) {
	if slices.ContainsFunc(values, func(v *memory.Value) bool { return v.RecordOrNil() != nil || v.Has(memory.Alt.IsRef) }) {
		return
	}
	for _, v := range values {
		k.end(&st.Env, func(r risk) bool {
			return r.failed && k.Mem.Taints.Some(k.Mem.Taint(v, memory.Verbatim), func(t memory.Taint) bool {
				return t.Origin.Handle == r.Of.Handle && standard.MemberOf(t.Origin.Name) == standard.Name
			})
		})
	}
}

func (k *tracker) finish(ret interp.Return) {
	if n := len(ret.Results); n > 0 {
		last := ret.Results[n-1]
		mayFail := k.Request.Fallible && last.NonZero() != memory.False
		// The caller of a function that returns nothing but zeros and a flag is told.
		declines := n > 1 && !k.Request.Fallible && last.NonZero() == memory.False && ret.Results[0].NonZero() == memory.False
		if mayFail || declines {
			return
		}
	}
	k.giveUp(&ret.State.Env, func(risk) bool { return true })
}

// giveUp ends, as silent, the risks that satisfy due.
func (k *tracker) giveUp(env *interp.Env, due func(risk) bool) {
	for _, r := range k.risks.Get(env) {
		r.Silent = r.Silent || due(r) && (r.failed || !r.sure)
	}
	k.end(env, due)
}
