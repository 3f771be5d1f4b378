package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
)

// This file adds to the path condition, and applies it to values.

// learn adds what a test of v, or of its length, showed.
func (in *interpreter) learn(st *State, v *memory.Value, c memory.Condition) {
	for _, a := range v.AltsOrNil() {
		if !a.IsExactInput() {
			continue
		}
		if c.Origin, c.Loose = a.Origin, len(v.Alts) > 1 || a.Origin.Many; !c.Loose || a.Origin.Source == origin.Handle {
			in.establish(st, c)
		}
	}
}

// establish adds c, and drops from the registers what it rules out.
func (in *interpreter) establish(st *State, c memory.Condition) {
	if slices.Contains(st.Conditions, c) {
		return
	}
	st.Conditions = st.Conditions.And(c)
	if !in.Mem.HasConditions() || c.Loose {
		return
	}
	for i, v := range st.Regs {
		st.Regs[i] = in.Mem.Feasible(v, st.Conditions[len(st.Conditions)-1:])
	}
}

// infer learns the condition that all alternatives of a tested value share.
func (fr *Frame) infer(st *State, v *memory.Value) {
	if c, ok := fr.Mem.CommonCondition(v); ok {
		if fr.establish(st, c); c.IsEmptiness() {
			fr.announce(st, IsImplied, fr.Mem.Input(c.Origin), nil, nil)
		}
	}
}

// foundKey notes that a loop is at a certain key, so that whatever quotes the key
// is made from that text.
func (in *interpreter) foundKey(st *State, test memory.KeyTest) {
	in.establish(st, memory.Condition{Origin: test.Key, Const: in.Mem.Text(test.Text, false).Constant(), Equal: true, Loose: true})
	for i, v := range st.Regs {
		if v.Has(func(a memory.Alt) bool { return a.Origin == test.Key }) {
			st.Regs[i] = v.Labelled(in.Mem.Literals.Label(test.Text))
		}
	}
}

// grant is [Assumption.Grant].
func (in *interpreter) grant(st *State, premises memory.Premises) {
	st.Premises |= premises
	note := func(v *memory.Value) *memory.Value { return in.withPremises(v, premises) }
	for i, v := range st.Regs {
		st.Regs[i] = v.MapValues(note)
	}
	in.Mem.MapHeap(&st.Heap, nil, note)
}

func (in *interpreter) withPremises(v *memory.Value, premises memory.Premises) *memory.Value {
	lacks := func(t memory.Taint) bool { return t.Origin.Source != origin.Handle && t.Premises&premises != premises }
	if taints := in.Mem.Taints; taints.Some(v.LabelsOrNil(), lacks) {
		labels := taints.Remove(v.Labels, lacks)
		for t := range taints.In(v.Labels) {
			if lacks(t) {
				t.Premises |= premises
				labels = labels.Union(taints.Label(t))
			}
		}
		v = v.Relabelled(labels)
	}
	return v.MapAlts(func(a memory.Alt) (memory.Alt, bool) {
		if a.IsInput() && a.Origin.Source != origin.Handle {
			a.Premises |= premises
		}
		return a, true
	})
}

// refine returns v with what the path knows of the inputs in it.
func (in *interpreter) refine(env *Env, v *memory.Value) *memory.Value {
	if env.Premises != 0 {
		v = in.withPremises(v, env.Premises)
	}
	return in.Mem.Refine(v, env.Conditions)
}

// argument returns the operand of a call. One that compares an input with a
// constant becomes true or false, each with its condition, so that the callee of
// check(h.Name == "") learns about h.Name when it tests its parameter.
func (fr *Frame) argument(st *State, reg code.Reg, call *code.Instr) *memory.Value {
	v, test := fr.operand(st, reg, call), fr.DefBy(reg, code.OpEqual)
	if test == nil || v.NonZero() != memory.Either {
		return v
	}
	x, c := fr.operand(st, test.Args[0], test), fr.operand(st, test.Args[1], test).Constant()
	if c == nil || x.SoleInput() == nil || x.HasFlag(memory.Altered) {
		return v
	}
	var alts []memory.Alt
	for _, truth := range []bool{false, true} {
		equal := truth == (test.Flags&code.Negated == 0)
		alts = append(alts, fr.Mem.When(fr.Mem.Bool(truth).Alts[0], memory.Condition{Origin: x.SoleInput(), Const: c, Equal: equal}))
	}
	return &memory.Value{Alts: memory.Normalise(alts), Labels: v.Labels}
}
