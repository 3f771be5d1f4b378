package flow

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A frame is one run of a function's body.
type frame struct {
	*machine
	*routine
	entry *site // the call
	scope *site // that, or the round of a loop within it
	types typeArgs
	// shape tells this run from others of the function that merely nest in it.
	shape   string
	inbox   [][]*state // for each block, the states that wait to enter it
	forced  map[int]int
	returns []outcome

	rounds  map[int]int // how often each loop's body has been run
	foci    []focus
	shadows bool // something was stored with a round's shadow
	base    heap // as it was on entry
	began   int  // the steps that had been spent by then
}

// typeArgs gives the types that a generic function's parameters stand for.
type typeArgs map[sym.TypeID]sym.TypeID

func (fr *frame) resolve(id sym.TypeID) sym.TypeID {
	if arg, ok := fr.types[id]; ok {
		return arg
	}
	if id.IsPointer() {
		return "*" + fr.resolve(id[1:])
	}
	return id
}

// run executes a body, given its parameters followed by its free variables.
func (m *machine) run(fn *code.Func, entry *site, w world, operands []*value, types typeArgs) []outcome {
	fr := &frame{machine: m, routine: m.prepare(fn), entry: entry, scope: entry, types: types, shape: shapeOf(operands), base: w.heap, began: m.steps}
	fr.inbox = make([][]*state, len(fn.Body.Blocks))
	st := &state{world: w, regs: make([]*value, fr.size)}
	copy(st.regs, operands)
	fr.inbox[0] = []*state{st}
	m.stack = append(m.stack, fr)
	fr.components(fr.order)
	m.stack = m.stack[:len(m.stack)-1]
	return fr.returns
}

func (fr *frame) take(block int) []*state {
	states := fr.inbox[block]
	fr.inbox[block] = nil
	return states
}

func (fr *frame) components(order []component) {
	for _, c := range order {
		states := fr.take(c.head)
		if c.loop && fr.rounds != nil {
			fr.rounds[c.head] = 0
			for _, st := range states {
				fr.refocus(st, c.head) // what an earlier run of the loop left
			}
		}
		switch {
		case !c.loop:
			fr.block(c.head, states)
		case fr.body.Blocks[c.head].Each:
			for _, st := range states {
				fr.unroll(c, st)
			}
		default:
			fr.repeat(c, states, 0, nil)
		}
	}
}

// unroll runs a loop once for each item that is certainly in its list, and to a
// fixed point for those that may be.
func (fr *frame) unroll(c component, st *state) {
	states := []*state{st}
	for n, it := range fr.visits(st, c.head) {
		if it.many {
			states = fr.repeat(c, states, n, &it)
		} else {
			states = fr.round(c, states, n, &it)
		}
	}
	fr.force(c.head, 1)
	fr.block(c.head, states)
	delete(fr.forced, c.head)
}

func (fr *frame) force(head, edge int) {
	if fr.forced == nil {
		fr.forced = map[int]int{}
	}
	fr.forced[head] = edge
}

// visits returns the items that the Each loop with that head visits.
func (fr *frame) visits(st *state, head int) []item {
	block := &fr.body.Blocks[head]
	over := fr.operand(st, block.Over, &block.Instrs[0])
	if block.Over >= 0 && fr.body.Kinds[block.Over] == sym.Map {
		return fr.entries(st, over)
	}
	return fr.elements(st, over)
}

func (fr *frame) roundSite(head, n int) *site {
	in := &fr.body.Blocks[head].Instrs[0]
	return fr.intern(siteKey{parent: fr.scope, instr: in, n: -1 - n}, fr.fn, in.Pos)
}

// round runs a loop's body once and returns the states that come round again.
func (fr *frame) round(c component, states []*state, n int, it *item) []*state {
	outer := fr.scope
	fr.scope = fr.roundSite(c.head, n)
	if fr.rounds == nil {
		fr.rounds = map[int]int{}
	}
	fr.rounds[c.head]++
	// A list of rules, say, is tried on one schema: what follows can still answer for it.
	sameSubject := it != nil && !it.many && len(states) > 0 && fr.exposure(states[0], []*value{it.val}) == 0
	if it != nil {
		fr.force(c.head, 0)
		for _, st := range states {
			st.regs[fr.cursors[c.head]], st.regs[fr.cursors[c.head]+1] = it.key, it.val
		}
	}
	fr.block(c.head, states)
	fr.components(c.body)
	var back []*state
	for _, st := range fr.take(c.head) {
		fr.refocus(st, c.head)
		if !sameSubject {
			fr.endRound(&st.world, fr.scope)
		}
		fr.gather(&back, st)
	}
	fr.scope = outer
	return back
}

// repeat runs a loop until nothing new comes round, and returns the states at
// its head after any number of rounds.
func (fr *frame) repeat(c component, states []*state, n int, it *item) []*state {
	var base heap
	if len(states) > 0 {
		base = states[0].heap
	}
	for fresh, first := slices.Clone(states), true; first || len(fresh) > 0; first = false {
		for i, st := range fresh {
			fresh[i] = st.fork()
		}
		back := fr.round(c, fresh, n, it)
		fresh = nil
		for _, st := range back {
			roots := [][]*value{st.regs}
			st.defers = slices.Clone(st.defers)
			for i := range st.defers {
				st.defers[i].operands = slices.Clone(st.defers[i].operands)
				roots = append(roots, st.defers[i].operands)
			}
			fr.age(st, base, fr.roundSite(c.head, n), roots...)
			if changed := fr.gather(&states, st); changed != nil && !slices.Contains(fresh, changed) {
				fresh = append(fresh, changed)
			}
		}
	}
	return states
}

// block runs a block's instructions on the states, which it takes over.
func (fr *frame) block(index int, states []*state) {
	block := &fr.body.Blocks[index]
	if _, forced := fr.forced[index]; block.Each && !forced {
		// The body never comes round, so it sees any one of the items.
		for _, st := range states {
			for _, it := range fr.blur(fr.visits(st, index)) {
				st.regs[fr.cursors[index]], st.regs[fr.cursors[index]+1] = it.key, it.val
			}
		}
	}
	for i := 0; i < len(block.Instrs) && len(states) > 0; i++ {
		in := &block.Instrs[i]
		fr.spend(len(states), in)
		for _, st := range states {
			fr.leaveRegions(st, in.Switch)
		}
		switch in.Op {
		case code.OpCall, code.OpInvoke, code.OpRunDefers:
			var after []*state
			for _, st := range states {
				for _, st := range fr.transfer(st, in) {
					fr.gather(&after, st)
				}
			}
			states = after
		case code.OpBranch:
			for _, st := range states {
				fr.branch(st, index, in)
			}
		case code.OpReturn:
			for _, st := range states {
				fr.exit(st, in)
			}
		case code.OpPanic:
			for _, st := range states {
				fr.escape(st, fr.site(in), toLog, fr.operands(st, in)...)
				fr.runDefers(st)
			}
		default:
			for _, st := range states {
				fr.step(st, in)
			}
		}
	}
}

func (fr *frame) site(in *code.Instr) *site {
	return fr.intern(siteKey{parent: fr.scope, instr: in}, fr.fn, in.Pos)
}

// follow sends st, which it takes over, along an edge out of a block.
func (fr *frame) follow(st *state, edge *code.Edge, in *code.Instr) {
	if len(fr.foci) > 0 || fr.shadows {
		for _, head := range fr.loopKeys {
			if edge == &fr.body.Blocks[head].Edges[1] {
				fr.exhaust(st, head)
			}
		}
	}
	phis := fr.body.Blocks[edge.To].Phis
	values := make([]*value, len(phis))
	for i, reg := range edge.Args {
		values[i] = fr.operand(st, reg, in)
		if reg != phis[i] {
			values[i] = fr.produced(st, values[i], reg < 0 || fr.defs[reg] == nil || fr.defs[reg].Switch != 0)
		}
	}
	for i, phi := range phis {
		st.regs[phi] = values[i]
	}
	live := fr.live[edge.To]
	fr.steps += len(st.regs) / 64
	for i := range st.regs {
		if !live.has(i) {
			st.regs[i] = nil
		}
	}
	if target := &fr.body.Blocks[edge.To]; target.Each {
		fr.noteSkipped(st, fr.site(in))
		for _, r := range st.regions {
			r.sw.skips = r.sw.skips || r.isDefault && r.sw.HasDefault
		}
	}
	fr.leaveRegions(st, fr.body.Blocks[edge.To].Instrs[0].Switch)
	if fr.tested[edge.To] {
		shareGuards(st, fr.inbox[edge.To])
	}
	fr.gather(&fr.inbox[edge.To], st)
}

func (fr *frame) exit(st *state, in *code.Instr) {
	results := fr.operands(st, in)
	for i, v := range results {
		results[i] = fr.produced(st, v, true)
	}
	for _, r := range st.regions {
		fr.leave(st, r)
	}
	fr.unfocus(st)
	if fr.entry == fr.top {
		fr.returned(st, fr.site(in), results)
	}
	fr.collect(&fr.returns, outcome{st.world, results}, fr)
}

func (fr *frame) operands(st *state, in *code.Instr) []*value {
	values := make([]*value, len(in.Args))
	for i, reg := range in.Args {
		values[i] = fr.operand(st, reg, in)
	}
	return values
}

func (fr *frame) operand(st *state, reg code.Reg, in *code.Instr) *value {
	if reg >= 0 {
		return st.regs[reg]
	}
	switch c := &fr.body.Consts[^reg]; c.Class {
	case code.ConstText:
		return fr.text(c.Text, false)
	case code.ConstScalar:
		return fr.single(atomKey{kind: scalar, text: c.Text})
	case code.ConstFunc:
		fn := fr.callable(fr.variant(fr.site(in), int(^reg)), callable{name: sym.Name(c.Text), types: fr.instantiate(sym.Name(c.Text), c.TypeArgs)})
		return fr.makeFunc(st, fn, nil)
	case code.ConstGlobal:
		return fr.global(fr.site(in), sym.Name(c.Text))
	}
	return fr.zero
}

// instantiate returns the type arguments with which the function is to run.
func (fr *frame) instantiate(name sym.Name, args []sym.TypeID) typeArgs {
	fn := fr.lookup(name)
	if len(args) == 0 || fn == nil || fn.Body == nil {
		return fr.types // a literal shares them with its parent
	}
	types := typeArgs{}
	for i, param := range fn.Body.TypeParams[:min(len(args), len(fn.Body.TypeParams))] {
		types[param] = fr.resolve(args[i])
	}
	return types
}
