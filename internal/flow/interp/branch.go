package interp

import (
	"cmp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// branch sends st, which it takes over, along every edge that it can take.
func (fr *Frame) branch(st *State, block int, in *code.Instr) {
	edges := fr.Body.Blocks[block].Edges
	if edge, ok := fr.loops.forced[block]; ok {
		if edges[edge].Switch != 0 { // a loop that searches a table has come to its end
			fr.events.Take.Emit(Take{fr, st, &edges[edge], st.Conditions})
		}
		fr.follow(st, &edges[edge], in)
		return
	}
	for i, reg := range in.Args {
		cond := fr.operand(st, reg, in)
		t := fr.truthOf(st, cond)
		fr.events.Test.Emit(Test{fr, st, in, i, &edges[i], cond})
		switch t {
		case memory.Either:
			taken := *st
			taken.Regs = fr.allRegisters(st.Regs)
			fr.takeEdge(&taken, in, i, reg, true, &edges[i])
		case memory.True:
			fr.takeEdge(st, in, i, reg, true, &edges[i])
		}
		switch {
		case t&memory.False == 0:
			return
		case i == len(in.Args)-1:
			fr.takeEdge(st, in, i+1, reg, false, &edges[i+1])
			return
		case !fr.assume(st, in, reg, false):
			return
		}
	}
	fr.follow(st, &edges[0], in)
}

// truthOf says whether v is other than zero on the path.
func (in *interpreter) truthOf(st *State, v *memory.Value) memory.Truth {
	if v == nil {
		return memory.Either
	}
	var t memory.Truth
	for _, a := range v.Alts {
		t |= st.Conditions.Equals(a, in.Mem.Zero.Constant()).Not()
	}
	return t
}

// takeEdge follows the nth edge, on which the condition has the given truth.
func (fr *Frame) takeEdge(st *State, in *code.Instr, n int, cond code.Reg, truth bool, edge *code.Edge) {
	tested := fr.Mem.Taint(fr.operand(st, cond, in), memory.Mentioned)
	before := st.Conditions
	if !fr.assume(st, in, cond, truth) {
		return
	}
	st.Guards = slices.Clip(st.Guards)
	for t := range fr.Mem.Taints.In(tested) {
		if t.Origin.Source != origin.Handle || fr.policy.Guarded(t.Origin) {
			fr.Mem.Charge(len(st.Guards) / 32)
			st.Guards = listset.Add(st.Guards, Guard{t.Origin, fr.Site(in), n})
		}
	}
	fr.events.Take.Emit(Take{fr, st, edge, before})
	fr.follow(st, edge, in)
}

// assume narrows st to the paths on which the bool in reg has the given truth,
// and reports whether there are any.
func (fr *Frame) assume(st *State, branch *code.Instr, reg code.Reg, truth bool) bool {
	if reg < 0 {
		return true
	}
	def, zero := fr.Def(reg), fr.Mem.Zero.Constant()
	if truth {
		fr.announce(st, IsTrue, st.Regs[reg], nil, def)
		for test := range fr.Mem.KeyTests.In(st.Regs[reg].LabelsOrNil()) {
			fr.foundKey(st, test)
		}
	} else {
		fr.announce(st, IsFalse, st.Regs[reg], nil, def)
	}
	if !fr.narrow(st, branch, reg, zero, !truth) {
		return false
	}
	if def == nil {
		return true
	}
	switch def.Op {
	case code.OpNot:
		return fr.assume(st, branch, def.Args[0], !truth)
	case code.OpEqual:
		return fr.assumeEqual(st, branch, def, truth == (def.Flags&code.Negated == 0))
	case code.OpCall:
		if truth && known.RecognisesError(fr.Body.Callee(def)) {
			return fr.narrow(st, branch, def.Args[1], zero, false)
		}
	case code.OpAssert:
		if x := def.Args[0]; x >= 0 && st.Regs[x] != nil {
			fr.assumeType(st, x, def, truth)
		}
		fallthrough
	case code.OpLookup:
		// In v, ok := ..., v is the zero value for want of another only where ok is false.
		if isOK := reg == def.Dst+1; isOK && truth && !fr.Kind(def.Dst).Scalar() {
			if v := st.Regs[def.Dst]; v.NonZero() != memory.False {
				st.Regs[def.Dst] = v.Without(memory.Alt.IsZeroAtom)
			}
		} else if isOK && !truth {
			fr.assumeMissing(st, branch, def)
		}
	}
	return true
}

func (fr *Frame) announce(st *State, kind AssumptionKind, x, y *memory.Value, def *code.Instr) {
	fr.events.Assume.Emit(Assumption{st, kind, x, y, def, fr})
}

// assumeMissing makes v nil where the ok of v, ok := ... is false, and likewise the
// variable that it has been stored in.
func (fr *Frame) assumeMissing(st *State, branch, def *code.Instr) {
	v := st.Regs[def.Dst]
	if v == nil || !fr.Kind(def.Dst).Shares() {
		return
	}
	st.Regs[def.Dst] = fr.Mem.Zero.Labelled(fr.Mem.Propagating(v.Labels, memory.Control))
	for _, store := range fr.StoresOf(def.Dst, branch) {
		if pointer, ok := fr.operand(st, store.Args[0], store).Sole(); ok && pointer.CanFocus() {
			fr.point(st, store).Modify(memory.Just(pointer), memory.Replace(st.Regs[def.Dst]))
		}
	}
}

func (fr *Frame) assumeEqual(st *State, branch, test *code.Instr, equal bool) bool {
	x, y := test.Args[0], test.Args[1]
	if fr.operand(st, y, test).Constant() == nil {
		x, y = y, x
	}
	if c := fr.operand(st, y, test).Constant(); c != nil {
		return fr.narrow(st, branch, x, c, equal)
	}
	if equal {
		fr.announce(st, AreEqual, fr.operand(st, x, test), fr.operand(st, y, test), nil)
	}
	return true
}

// assumeType narrows the operand of a type assertion to what passes it, or fails it.
func (fr *Frame) assumeType(st *State, x code.Reg, assertion *code.Instr, passes bool) {
	want, toInterface := fr.Types.Resolve(assertion.Type), assertion.Flags&code.ToIface != 0
	memorable := want.Exact() && !toInterface && fr.Kind(assertion.Dst).Shares()
	st.Regs[x] = st.Regs[x].MapAlts(func(a memory.Alt) (memory.Alt, bool) {
		possible := fr.Mem.Matches(a, want, toInterface)&memory.TruthOf(passes) != 0
		if !passes && a.IsInput() && memorable {
			a = fr.Mem.Exclude(a, memory.Exclusion{Type: want})
		}
		return a, possible
	})
	if !passes {
		fr.announce(st, IsOtherType, st.Regs[x], nil, nil)
	}
}

// narrow keeps the alternatives of reg that are, or are not, the constant c, and
// reports whether there are any.
func (fr *Frame) narrow(st *State, branch *code.Instr, reg code.Reg, c *memory.Atom, equal bool) bool {
	if reg < 0 || st.Regs[reg] == nil {
		return true
	}
	old := st.Regs[reg]
	v := old.MapAlts(func(a memory.Alt) (memory.Alt, bool) {
		return fr.narrowed(a, c, equal), st.Conditions.Equals(a, c)&memory.TruthOf(equal) != 0
	})
	if v == nil {
		return false
	}
	st.Regs[reg] = v
	if equal || c.Kind == memory.Zero {
		fr.learn(st, old, memory.Condition{Const: c, Equal: equal})
	}
	fr.infer(st, v)
	tested := old
	if length := fr.DefBy(reg, code.OpLen); length != nil && length.Args[0] >= 0 {
		fr.assumeLength(st, length.Args[0], c, equal)
		if equal {
			tested = fr.Mem.Join(old, st.Regs[length.Args[0]])
		}
	}
	if load := fr.DefBy(reg, code.OpLoad); load != nil {
		fr.writeBack(st, load, branch, old, v)
	}
	// A map that has an entry, or a length, is not nil.
	if of := cmp.Or(fr.DefBy(reg, code.OpLookup), fr.DefBy(reg, code.OpLen)); of != nil && c.Kind == memory.Zero && !equal {
		if m := of.Args[0]; m >= 0 && fr.Kind(m) == sym.Map {
			fr.narrow(st, branch, m, c, false)
		}
	}
	if equal {
		fr.announce(st, IsConstant, tested, memory.Just(memory.Alt{Atom: c}), fr.Def(reg))
	} else if c.Kind == memory.Text {
		fr.announce(st, IsNotConstant, v, memory.Just(memory.Alt{Atom: c}), fr.Def(reg))
	}
	return true
}

// narrowed returns a with what follows from its being, or not being, the constant c.
func (fr *Frame) narrowed(a memory.Alt, c *memory.Atom, equal bool) memory.Alt {
	isKey := a.IsExactInput() && a.Origin.Step == origin.AnyKey
	switch {
	case c.Kind == memory.Text && !equal && isKey:
		return fr.Mem.Exclude(a, memory.Exclusion{Text: c.Text})
	case c.Kind != memory.Zero:
	case !equal:
		a.Flags = a.Flags&^memory.MaybeNil | memory.NonZero
	case a.IsExactInput():
		a.Flags |= memory.IsZero
	case a.IsRef():
		return fr.Mem.Zero.Alts[0]
	}
	return a
}

// writeBack narrows the variable that old was loaded from to v, so that the next
// t.Meta after if t.Meta != nil is not nil either.
func (fr *Frame) writeBack(st *State, load, branch *code.Instr, old, v *memory.Value) {
	isCopy := old.Has(func(a memory.Alt) bool { return a.Copied != nil }) // no condition speaks of one
	tellsMore := len(old.Alts) > 1 || isCopy || old.HasFlag(memory.MaybeNil) || v.HasFlag(memory.IsZero)
	if !tellsMore || !fr.Undisturbed(load, branch) {
		return
	}
	pointer := fr.operand(st, load.Args[0], load)
	targets := fr.Mem.Targets(pointer)
	if len(targets) != 1 {
		return
	}
	if t := targets[0]; t.Object.Singular() && !t.Object.Global && !t.Path.HasElement() {
		fr.Mem.Modify(&st.Heap, fr.Site(load), pointer, memory.Replace(v))
	}
}

// assumeLength notes that the length of what is in reg is, or is not, c.
func (fr *Frame) assumeLength(st *State, reg code.Reg, c *memory.Atom, equal bool) {
	v := st.Regs[reg]
	fr.learn(st, v, memory.Condition{Const: c, Equal: equal, Length: true})
	if c.Kind == memory.Zero && !equal {
		if some := v.Without(memory.Alt.IsZeroAtom); some != nil {
			st.Regs[reg] = some.Flagged(memory.NonEmpty, 0)
		}
	}
}
