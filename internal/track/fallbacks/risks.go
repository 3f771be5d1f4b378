package fallbacks

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/notices"
)

// A risk says that a step has failed on a path or, until its outcome is tested, that it may have.
type risk struct {
	*Fallback
	failed bool
	told   *notices.Notice // one that the path has met since, and that may be about it
}

// differ keeps a path that has lost a schema apart from one that has it, as one past a guard still may.
func differ(a, b []risk) bool { return exceeds(a, b) || exceeds(b, a) }

func exceeds(a, b []risk) bool {
	return slices.ContainsFunc(a, func(r risk) bool {
		return !slices.ContainsFunc(b, func(s risk) bool {
			return r.Of == s.Of && r.failed == s.failed && (r.Cause == Guard) == (s.Cause == Guard)
		})
	})
}

// begin adds r to the path, and reports whether there was anything left to lose.
func (k *tracker) begin(st *interp.State, r risk) bool {
	if k.carried.Has(st.Labels, r.Of) || st.Conditions.SaysEmpty(r.Of) {
		return false
	}
	k.risks.Set(&st.Env, listset.Add(slices.Clip(k.risks.Get(&st.Env)), r))
	return true
}

// end drops the risks of a path that satisfy over.
func (k *tracker) end(env *interp.Env, over func(risk) bool) {
	if open := k.risks.Get(env); slices.ContainsFunc(open, over) {
		k.risks.Set(env, slices.DeleteFunc(slices.Clone(open), over))
	}
}

// decide notes that a test has shown whether the step f failed.
func (k *tracker) decide(env *interp.Env, f *Fallback, failed bool) {
	if !slices.Contains(k.risks.Get(env), risk{Fallback: f}) {
		return
	}
	k.end(env, func(r risk) bool { return r.Fallback == f })
	if failed {
		k.risks.Set(env, append(slices.Clip(k.risks.Get(env)), risk{Fallback: f, failed: true}))
	}
}

func (k *tracker) listenForEnds(t *interp.Observer) {
	t.Transfer.Listen(func(e *interp.Transfer) {
		if e.To < interp.InVariable {
			// Both sides of a guard are at risk, and must be told apart before they meet.
			k.end(&e.State.Env, func(r risk) bool { return r.Cause == Guard && k.saves(r, e.Value) })
		} else if e.To == interp.Appended {
			k.keep(e.State, e.Value)
			k.reach(e.State, e.Value)
		}
	})
	t.Escape.Listen(func(e *interp.Escape) {
		if !e.Sink.Tells() {
			k.reach(e.State, e.Values...)
		}
	})
	t.Call.Listen(k.hand)
	t.Round.Listen(func(r interp.Round) {
		if r.Begins == nil {
			k.giveUp(r.Env, func(open risk) bool { return open.Of.Many && open.at.Within(r.Site) })
		}
	})
	t.Return.Listen(k.finish)
}

// after sees the steps that can fail. It also sees a schema, or an error, being put where it will be
// found: in a struct or a map. A local variable does not count, since it may never be read. An error also
// counts in a list, a channel or a captured variable, where a goroutine leaves it for its starter.
func (k *tracker) after(s *interp.Step) {
	switch op := s.Instr.Op; {
	case op == code.OpAssert:
		k.assert(s)
	case op == code.OpCall:
		k.decoded(s)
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

// keep ends the risks that the values save. If there are none, it notes which schemas the path
// has now stored some of, since a later failure cannot lose those altogether.
func (k *tracker) keep(st *interp.State, values ...*memory.Value) {
	for _, v := range values {
		if v == nil {
			continue
		}
		k.end(&st.Env, func(r risk) bool { return k.saves(r, v) || r.failed && v.Labels.Contains(k.Mem.Failure) })
		for _, a := range v.Alts {
			isContent := a.IsInput() && schemaOf(a.Origin) != nil && !standard.IsAnnotation(a.Origin.Name)
			if isContent && len(k.risks.Get(&st.Env)) == 0 {
				st.Label(k.carried.Label(schemaOf(a.Origin)))
			}
		}
	}
}

// reach ends the risks that anything in the values saves.
func (k *tracker) reach(st *interp.State, values ...*memory.Value) {
	if len(k.risks.Get(&st.Env)) > 0 {
		k.Mem.Walk(st.Heap, values, func(v *memory.Value) {
			k.end(&st.Env, func(r risk) bool { return k.saves(r, v) })
		})
	}
}

// saves reports whether storing v ends the risk. It does if v is the step's own ok or error,
// or has the schema by another way:
//
//	m, ok := t.Schema.(map[string]any)
//	if !ok { out.Raw = t.Schema }
func (k *tracker) saves(r risk, v *memory.Value) bool {
	if k.result.Has(v.Labels, r.Fallback) {
		return false
	}
	if k.outcome.Has(v.Labels, r.Fallback) {
		return true
	}
	// An assertion that fails gives no parts, but those of a copy are had by another way.
	holds := func(o *origin.Origin, isCopy bool) bool {
		partsCount := r.Cause != Assertion || isCopy && r.failed
		hasIt := r.Of.Below(o) || partsCount && o.Below(r.Of)
		return schemaOf(o) != nil && hasIt
	}
	if v.Has(func(a memory.Alt) bool { return a.IsInput() && a.Copied != r.at && holds(a.Origin, a.Copied != nil) }) {
		return true
	}
	return r.Cause != Decoding && r.failed && k.Mem.Taints.Some(v.Labels, func(t memory.Taint) bool { return t.How.Carries() && holds(t.Origin, false) })
}

// tell ends the risks whose error a notice is given. On those that have failed, it notes the
// notice if that runs because of the failure.
func (k *tracker) tell(e notices.Telling) {
	k.end(&e.State.Env, func(r risk) bool { return r.Cause == Decoding && k.outcome.Has(e.Labels, r.Fallback) })
	var open []risk
	for _, r := range k.risks.Get(&e.State.Env) {
		// A remark may yet turn out to be unheard, so any other notice is better.
		isUntold := r.told == nil || r.told.Kind == notices.Remark
		if r.failed && isUntold && e.Follows(r.branches...) {
			r.told = e.Notice
		}
		open = listset.Add(open, r)
	}
	k.risks.Set(&e.State.Env, open)
}

// hand ends the risks for which code that is not followed is given the error, or the whole tool.
func (k *tracker) hand(e *interp.Invocation) {
	if !e.IsOpaque() || len(k.risks.Get(&e.State.Env)) == 0 {
		return
	}
	k.Mem.Walk(e.State.Heap, e.Args, func(v *memory.Value) {
		k.end(&e.State.Env, func(r risk) bool {
			isTool := v.Has(func(a memory.Alt) bool { return a.Origin == r.Of.Handle })
			isItsError := r.Cause == Decoding && k.outcome.Has(v.Labels, r.Fallback)
			isHandedOn := isTool || v.Labels.Contains(k.Mem.Failure)
			return isItsError || r.failed && isHandedOn
		})
	})
}

func (k *tracker) finish(ret interp.Return) {
	if n := len(ret.Results); n > 0 {
		last := ret.Results[n-1]
		mayFail := k.Request.Fallible && last.NonZero() != memory.False
		// The caller of a function that returns nothing but zeros and a flag is told.
		areZero := last.NonZero() == memory.False && ret.Results[0].NonZero() == memory.False
		declines := n > 1 && !k.Request.Fallible && areZero
		if mayFail || declines {
			return
		}
	}
	k.giveUp(&ret.State.Env, func(risk) bool { return true })
}

// giveUp ends the risks that satisfy due, with the schema lost.
func (k *tracker) giveUp(env *interp.Env, due func(risk) bool) {
	for _, r := range k.risks.Get(env) {
		if due(r) {
			r.losses = listset.Add(r.losses, r.told)
		}
	}
	k.end(env, due)
}
