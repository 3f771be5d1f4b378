package defaults

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file is about the tests that a path makes after it has entered a default.

func (k *answerTracker) test(e interp.Test) {
	for sw := range k.defaulted.In(e.Cond.LabelsOrNil()) {
		k.testsDefault(e, sw)
	}
	inDefault := slices.ContainsFunc(k.owed.Get(&e.State.Env), func(o obligation) bool { return !o.left })
	if inDefault && k.asksCollector(e.Frame, e.State, e.Branch.Args[e.N], e.Cond) {
		k.excuse(e.State, NoSink)
	}
}

// testsDefault notes that a branch depends on what the default of sw produced.
func (k *answerTracker) testsDefault(e interp.Test, sw *Switch) {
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
func (k *answerTracker) asksCollector(fr *interp.Frame, st *interp.State, reg code.Reg, cond *memory.Value) bool {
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

func (k *answerTracker) assume(a interp.Assumption) {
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
func (k *answerTracker) recognise(a interp.Assumption, labels memory.Labels) {
	isComparison := a.Def != nil && (a.Def.Op == code.OpEqual || a.Def.Op == code.OpNot)
	k.settle(&a.State.Env, func(o *obligation) bool {
		tested := k.mem.Taints.Some(labels, func(t memory.Taint) bool { return slices.Contains(o.sw.Tags, t.Origin) })
		o.left = o.left && !tested
		return tested && !isComparison
	})
}
