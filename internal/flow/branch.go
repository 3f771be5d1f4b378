package flow

import (
	"go/constant"
	"go/token"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// answer returns a bool that can have the given truths.
func (m *machine) answer(t truthSet, marks markSet) *value {
	if t == canBeTrue || t == canBeFalse {
		return m.truth(t == canBeTrue).marked(marks)
	}
	return m.unknown.marked(marks)
}

// constant returns the one constant that v is, or nil.
func (v *value) constant() *atom {
	if v == nil || v.rec != nil || len(v.alts) != 1 {
		return nil
	}
	a := v.alts[0]
	if a.kind == zero && a.dyn == nil || a.kind == scalar || a.kind == text && !strings.Contains(a.text, sym.Hole) {
		return a.atom
	}
	return nil
}

// equals says whether a is the constant c.
func (w *world) equals(a alt, c *atom) truthSet {
	switch {
	case c.kind == zero && a.nonZero() != canBeEither:
		return a.nonZero().not()
	case c.kind != zero && a.nonZero() == canBeFalse:
		return canBeFalse
	case a.kind == scalar || a.kind == text && !strings.Contains(a.text, sym.Hole):
		if a.text == c.text {
			return canBeTrue
		}
		return canBeFalse
	case a.kind != input || a.flags&altered != 0:
		return canBeEither
	}
	for _, f := range w.facts {
		switch {
		case f.origin != a.origin || f.loose || f.length:
		case f.atom == c && f.equal:
			return canBeTrue
		case f.atom == c || f.equal:
			return canBeFalse
		}
	}
	return canBeEither
}

func (m *machine) equal(st *state, x, y *value, negated bool) *value {
	if x.constant() != nil && (y.constant() == nil || x.constant().kind == zero) {
		x, y = y, x
	}
	t, how := canBeEither, compares
	if c := y.constant(); c != nil && x != nil && x.rec == nil {
		t = 0
		for _, a := range x.alts {
			t |= st.equals(a, c)
		}
		if c.kind == zero {
			how = probes
		}
	}
	marks := m.taint(x, how).union(m.taint(y, how))
	if negated {
		t = t.not()
	} else if y.constant() != nil {
		marks = marks.union(m.oneOf(x, y))
	}
	return m.answer(t, marks)
}

// oneOf returns the marks of a bool that says whether key, if it is any key of an
// input, is among the constants.
func (m *machine) oneOf(key, constants *value) markSet {
	var marks markSet
	for _, a := range key.altsOrNil() {
		for _, c := range constants.altsOrNil() {
			if a.kind == input && a.origin.Step == AnyKey && c.kind == text && !strings.Contains(c.text, sym.Hole) {
				marks = marks.union(m.marks(mark{kind: isKey, origin: a.origin, text: c.text}))
			}
		}
	}
	return marks
}

func (m *machine) ordered(x, y *value, in *code.Instr) *value {
	t := canBeEither
	if x.constant() != nil && y.constant() != nil {
		a, ok1 := x.alts[0].integer()
		b, ok2 := y.alts[0].integer()
		if ok1 && ok2 {
			t = m.truth(constant.Compare(constant.MakeInt64(int64(a)), token.Token(in.N), constant.MakeInt64(int64(b)))).nonZero()
		}
	}
	return m.answer(t, m.taint(x, probes).union(m.taint(y, probes)))
}

// branch sends st, which it takes over, along every edge that it can take.
func (fr *frame) branch(st *state, index int, in *code.Instr) {
	edges := fr.body.Blocks[index].Edges
	if edge, ok := fr.forced[index]; ok {
		fr.follow(st, &edges[edge], in)
		return
	}
	var subjects []*Origin
	for i, reg := range in.Args {
		cond := fr.operand(st, reg, in)
		t := fr.truthOf(st, cond)
		subjects = fr.noteTest(st, in, &edges[i], cond, subjects)
		if len(st.owed) > 0 && fr.asksCollector(st, reg, cond) {
			fr.excuse(st, NoSink)
		}
		if t&canBeTrue != 0 {
			taken := st
			if t&canBeFalse != 0 {
				taken = st.fork()
			}
			fr.takeEdge(taken, in, i, reg, true, &edges[i], subjects)
		}
		if t&canBeFalse == 0 {
			return
		}
		if i < len(in.Args)-1 {
			if !fr.assume(st, in, reg, false) {
				return
			}
			continue
		}
		fr.takeEdge(st, in, i+1, reg, false, &edges[i+1], subjects)
		return
	}
	fr.follow(st, &edges[0], in)
}

func (m *machine) truthOf(st *state, cond *value) truthSet {
	if cond == nil {
		return canBeEither
	}
	var t truthSet
	for _, a := range cond.alts {
		t |= st.equals(a, m.zero.alts[0].atom).not()
	}
	return t
}

// takeEdge follows the nth edge, on which the condition has the given truth.
func (fr *frame) takeEdge(st *state, in *code.Instr, n int, cond code.Reg, truth bool, edge *code.Edge, subjects []*Origin) {
	tested := fr.taint(fr.operand(st, cond, in), probes)
	before := st.facts
	if !fr.assume(st, in, cond, truth) {
		return
	}
	st.guards = slices.Clip(st.guards)
	fr.each(tested, probes, func(k mark) {
		if k.origin.Source == Handle {
			return
		}
		fr.steps += len(st.guards) / 32
		if g := (guard{fr.site(in), n, k.origin}); !slices.Contains(st.guards, g) {
			st.guards = append(st.guards, g)
		}
	})
	// The test that leads into a default may itself show that there is nothing to lose.
	settled := edge.Enters == code.EntersDefault && slices.ContainsFunc(st.facts, func(f fact) bool {
		return f.isEmptiness() && !slices.Contains(before, f) && slices.Contains(fr.subjectsOf(edge), f.origin)
	})
	if edge.Switch > 0 && !settled {
		fr.enterRegion(st, edge, subjects)
	}
	fr.follow(st, edge, in)
}

// assume narrows st to the paths on which the bool in reg has the given truth,
// and reports whether there are any.
func (fr *frame) assume(st *state, branch *code.Instr, reg code.Reg, truth bool) bool {
	if reg < 0 {
		return true
	}
	if truth {
		if fr.defs[reg] != nil {
			fr.recognised(st, fr.only(st.regs[reg].marksOrNil(), compares), fr.defs[reg])
		}
		fr.each(st.regs[reg].marksOrNil(), isKey, func(k mark) { fr.foundKey(st, k.origin, k.text) })
	}
	if !fr.narrow(st, branch, reg, fr.zero.alts[0].atom, !truth) {
		return false
	}
	def := fr.defs[reg]
	if def == nil {
		return true
	}
	switch def.Op {
	case code.OpNot:
		return fr.assume(st, branch, def.Args[0], !truth)
	case code.OpEqual:
		equal := truth == (def.Flags&code.Negated == 0)
		x, y := def.Args[0], def.Args[1]
		if fr.operand(st, y, def).constant() == nil {
			x, y = y, x
		}
		if c := fr.operand(st, y, def).constant(); c != nil {
			return fr.narrow(st, branch, x, c, equal)
		}
		if equal {
			fr.agree(st, fr.operand(st, x, def), fr.operand(st, y, def))
		}
	case code.OpCall:
		if f := def.Args[0]; truth && f < 0 && known.RecognisesError(sym.Name(fr.body.Consts[^f].Text)) {
			return fr.narrow(st, branch, def.Args[1], fr.zero.constant(), false)
		}
	case code.OpAssert:
		if x := def.Args[0]; x >= 0 && st.regs[x] != nil {
			fr.asserted(st, x, def, truth)
		}
		fallthrough
	case code.OpLookup:
		if reg == def.Dst+1 && truth && st.regs[def.Dst].nonZero() != canBeFalse && !fr.body.Kinds[def.Dst].Scalar() {
			st.regs[def.Dst] = st.regs[def.Dst].filter(func(a alt) bool { return a.kind != zero })
		}
	}
	return true
}

// asserted narrows the operand of a type assertion to what passes it, or fails it.
func (fr *frame) asserted(st *state, x code.Reg, def *code.Instr, truth bool) {
	want := fr.resolve(def.Type)
	st.regs[x] = st.regs[x].mapAlts(func(a alt) (alt, bool) {
		possible := fr.matches(a, def)&fr.truth(truth).nonZero() != 0
		if !truth && a.kind == input && want.Exact() && def.Flags&code.ToIface == 0 && fr.body.Kinds[def.Dst].Shares() {
			a.excluded |= fr.bit(exclusion{typ: want})
		}
		return a, possible
	})
	if !truth && st.regs[x].has(func(a alt) bool { return a.kind == input && a.origin.Source != Handle }) {
		fr.excuse(st, NoSink)
	}
}

func (v *value) marksOrNil() markSet {
	if v == nil {
		return nil
	}
	return v.marks
}

// narrow keeps the alternatives of reg that are, or are not, the constant c.
func (fr *frame) narrow(st *state, branch *code.Instr, reg code.Reg, c *atom, equal bool) bool {
	if reg < 0 || st.regs[reg] == nil {
		return true
	}
	old, want := st.regs[reg], fr.truth(equal).nonZero()
	v := old.mapAlts(func(a alt) (alt, bool) {
		possible := st.equals(a, c)&want != 0
		switch {
		case c.kind == text && !equal && a.kind == input && a.origin.Step == AnyKey && a.flags&altered == 0:
			a.excluded |= fr.bit(exclusion{text: c.text})
		case c.kind != zero:
		case !equal:
			a.flags = a.flags&^maybeNil | nonzero
		case a.kind == input && a.flags&altered == 0:
			a.flags |= isZero
		case a.kind == ref:
			a = fr.zero.alts[0]
		}
		return a, possible
	})
	if v == nil {
		return false
	}
	st.regs[reg] = v
	def := fr.defs[reg]
	if equal || c.kind == zero {
		fr.learn(st, old, fact{atom: c, equal: equal})
	}
	fr.infer(st, v)
	if def != nil && def.Op == code.OpLen && def.Args[0] >= 0 {
		fr.measured(st, def.Args[0], c, equal)
	}
	if def != nil && def.Op == code.OpLoad && fr.unchangedSince(def, branch) {
		if pointer := fr.operand(st, def.Args[0], def); len(old.alts) > 1 || old.has(func(a alt) bool { return a.flags&maybeNil != 0 }) {
			if t := fr.targets(pointer); len(t) == 1 && t[0].obj.singular() && !t[0].obj.global && !t[0].path.hasElement() {
				fr.modify(st, fr.site(def), pointer, func(*value) *value { return v })
			}
		}
	}
	if equal {
		if def != nil && def.Op == code.OpLen && def.Args[0] >= 0 {
			old = fr.join(old, st.regs[def.Args[0]])
		}
		fr.recognised(st, fr.taint(old, probes), def)
		fr.foundEqual(st, old, c)
	}
	return true
}

// measured notes that the length of what is in reg is, or is not, c.
func (fr *frame) measured(st *state, reg code.Reg, c *atom, equal bool) {
	v := st.regs[reg]
	fr.learn(st, v, fact{atom: c, equal: equal, length: true})
	if c.kind == zero && !equal {
		if some := v.filter(func(a alt) bool { return a.kind != zero }); some != nil {
			st.regs[reg] = some.flagged(filled, 0)
		}
	}
}

func (p *accessPath) hasElement() bool {
	return p != nil && (p.step == Element || p.step == index || p.outer.hasElement())
}

// unchangedSince reports whether load and branch are in one block, with nothing
// between them that writes memory.
func (fr *frame) unchangedSince(load, branch *code.Instr) bool {
	for _, block := range fr.body.Blocks {
		if &block.Instrs[len(block.Instrs)-1] != branch {
			continue
		}
		for i := len(block.Instrs) - 2; i >= 0; i-- {
			switch in := &block.Instrs[i]; {
			case in == load:
				return true
			case in.Op == code.OpStore || in.Op == code.OpCall || in.Op == code.OpInvoke || in.Op == code.OpUpdate:
				return false
			}
		}
	}
	return false
}

// foundEqual draws the consequences of v having turned out to be c.
func (fr *frame) foundEqual(st *state, v *value, c *atom) {
	if c.kind != zero {
		return
	}
	// A list of losses that is empty holds none that could be dropped.
	fr.each(v.marks, partOfLoss|countsLoss, func(k mark) {
		st.did = fr.keep(st.did, func(made *mark) bool { return made.loss != k.loss })
	})
	for _, a := range v.alts {
		if a.kind == input && a.origin.Source != Handle && a.origin.Kind >= sym.Function {
			fr.excuse(st, NoSink)
		}
	}
	if inputs := v.filter(func(a alt) bool { return a.kind == input }); inputs != nil && len(inputs.alts) == 1 {
		fr.markUnset(st, inputs.alts[0].origin)
	}
}

// agree notes that a host's value is the same as the handle's, which makes it
// as harmless as if the handle had none.
func (fr *frame) agree(st *state, x, y *value) {
	for _, v := range []*value{x, y} {
		if v != nil && len(v.alts) == 1 && v.alts[0].kind == input {
			fr.markUnset(st, v.alts[0].origin)
		}
	}
}

// markUnset notes, on every host value in sight, that the handle's member is empty.
func (m *machine) markUnset(st *state, o *Origin) {
	member := standard.MemberOf(o.Name)
	if m.FindSources || !o.IsMember() || member == standard.OtherMember || member > standard.OutputSchema {
		return
	}
	st.unset |= 1 << member
	note := func(v *value) *value { return withUnless(v, 1<<member) }
	for i, v := range st.regs {
		st.regs[i] = v.mapValues(note)
	}
	for id, v := range st.heap.since(nil) {
		st.heap = st.heap.set(id, v.mapValues(note))
	}
}

func withUnless(v *value, members uint8) *value {
	return v.mapAlts(func(a alt) (alt, bool) {
		if a.kind == input && a.origin.Source != Handle {
			a.unless |= members
		}
		return a, true
	})
}

// informed returns v with what the path knows of the inputs in it.
func (m *machine) informed(w *world, v *value) *value {
	if w.unset != 0 {
		v = withUnless(v, w.unset)
	}
	if len(w.facts) == 0 {
		return v
	}
	return m.possible(v, w.facts).mapAlts(func(a alt) (alt, bool) { return emptied(a, w.facts, false), true })
}
