package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/cfg"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Frame is one run of a function's body.
type Frame struct {
	*interpreter
	*cfg.Graph
	Entry *site.Site // the call
	Scope *site.Site // that, or the round of a loop within it
	Types memory.TypeArgs

	// callbacks tells this run from others of the function that merely nest in it.
	callbacks string
	base      memory.Heap     // as it was on entry
	given     []*memory.Value // its parameters and free variables
	began     int             // the steps that had been spent by then

	spare  []*memory.Value // a set of registers that no state uses any more
	inbox  [][]*State      // for each block, the states that wait to enter it
	step   Step            // the instruction being run
	loops  loopState
	panics panicState
	// mayNotHappen is set while it returns from a panic that is only possible.
	mayNotHappen bool
	returns      []Outcome
}

// run executes a body, given its parameters followed by its free variables.
func (in *interpreter) run(fn *code.Func, entry *site.Site, env Env, operands []*memory.Value, types memory.TypeArgs) []Outcome {
	fr := &Frame{
		interpreter: in, Graph: in.engine.graph(fn), Entry: entry, Scope: entry, Types: types,
		callbacks: callbacksAmong(operands), base: env.Heap, given: operands, began: in.Mem.Sites.Steps,
		inbox: make([][]*State, len(fn.Body.Blocks)),
	}
	st := &State{Env: env, Regs: make([]*memory.Value, fr.Size)}
	copy(st.Regs, operands)
	fr.inbox[0] = []*State{st}
	in.stack = append(in.stack, fr)
	fr.components(fr.Order)
	fr.unwind()
	in.stack = in.stack[:len(in.stack)-1]
	return fr.returns
}

// Site returns the site of one of the frame's instructions.
func (fr *Frame) Site(in *code.Instr) *site.Site { return fr.Scope.Instruction(fr.Func, in) }

// IsOutermost reports whether no other function is running below it.
func (fr *Frame) IsOutermost() bool { return len(fr.stack) == 1 }

// point returns a path at one of the frame's instructions.
func (fr *Frame) point(st *State, in *code.Instr) Point {
	return Point{fr.interpreter, st, fr.Site(in)}
}

func (fr *Frame) take(block int) []*State {
	states := fr.inbox[block]
	fr.inbox[block] = nil
	for _, st := range states {
		if len(st.Regs) < fr.Size {
			st.Regs = fr.allRegisters(st.Regs)
		}
	}
	return states
}

// allRegisters returns a full set of registers that begins with a copy of regs.
func (fr *Frame) allRegisters(regs []*memory.Value) []*memory.Value {
	all := slices.Grow(fr.spare[:0], fr.Size)[:fr.Size]
	clear(all[copy(all, regs):])
	fr.spare = nil
	return all
}

// block runs a block's instructions on the states, which it takes over.
func (fr *Frame) block(index int, states []*State) {
	block := &fr.Body.Blocks[index]
	if _, forced := fr.loops.forced[index]; block.Each && !forced {
		// The body never comes round, so it sees any one of the items.
		for _, st := range states {
			for _, it := range fr.Mem.Collapse(fr.visits(st, index)) {
				fr.setCursor(st, index, it)
			}
		}
	}
	for i := 0; i < len(block.Instrs) && len(states) > 0; i++ {
		fr.step = Step{Frame: fr, Instr: &block.Instrs[i]}
		fr.spend(len(states))
		states = fr.instruction(index, &block.Instrs[i], states)
	}
}

// instruction runs an instruction of a block, and returns the states after it.
func (fr *Frame) instruction(block int, in *code.Instr, states []*State) []*State {
	if !in.Op.TransfersControl() {
		for _, st := range states {
			fr.evaluate(st, in)
		}
		return states
	}
	var after []*State
	for _, st := range states {
		fr.step = Step{Frame: fr, State: st, Instr: in}
		fr.events.Before.Emit(&fr.step)
		switch in.Op {
		case code.OpBranch:
			fr.branch(st, block, in)
		case code.OpReturn:
			fr.exit(st, in)
		case code.OpPanic:
			fr.point(st, in).Escape(ToLog, fr.operands(st, in)...)
			fr.panics.calling = st
			fr.point(st, in).Panic()
		default:
			for _, st := range fr.call(st, in) {
				fr.gather(&after, st)
			}
		}
	}
	return after
}

// manyRegisters is the size of a function from which a state that waits for its block keeps only
// the registers up to the last live one. Each case of a switch has such a state, and the
// function has registers for each, so memory would grow with the square of their number.
const manyRegisters = 1024

// follow sends st, which it takes over, along an edge out of a block.
func (fr *Frame) follow(st *State, edge *code.Edge, in *code.Instr) {
	fr.leaveLoop(st, edge)
	target := &fr.Body.Blocks[edge.To]
	values := make([]*memory.Value, len(target.Phis))
	for i, reg := range edge.Args {
		values[i] = fr.operand(st, reg, in)
		if def := fr.Def(reg); reg != target.Phis[i] && def != nil && def.Switch == 0 {
			values[i] = fr.transfer(st, values[i], PassingBy)
		} else if reg != target.Phis[i] {
			values[i] = fr.transfer(st, values[i], AsOperand)
		}
	}
	for i, phi := range target.Phis {
		st.Regs[phi] = values[i]
	}
	live := 0
	for reg := range fr.Live(edge.To) {
		clear(st.Regs[live:reg])
		live = reg + 1
	}
	clear(st.Regs[live:])
	fr.events.Jump.Emit(Jump{fr, st, in, target})
	if fr.FollowsTests(edge.To) && len(fr.inbox[edge.To]) > 0 {
		fr.shareGuards(st, edge.To)
	}
	fr.Mem.Charge(len(st.Regs) / 64)
	if len(st.Regs) > manyRegisters {
		fr.Mem.Charge(len(st.Regs) / 16)
		fr.spare, st.Regs = st.Regs, slices.Clone(st.Regs[:live]) // until [Frame.take]
	}
	fr.gather(&fr.inbox[edge.To], st)
}

func (fr *Frame) exit(st *State, in *code.Instr) {
	results := fr.operands(st, in)
	for i, v := range results {
		if results[i] = fr.transfer(st, v, AsOperand); fr.mayNotHappen {
			results[i] = results[i].Flagged(memory.Stale, 0)
		}
	}
	fr.events.Jump.Emit(Jump{fr, st, in, nil})
	for _, f := range fr.loops.foci {
		f.Release(&st.Heap)
	}
	if fr.Entry == fr.Mem.Sites.Root {
		fr.point(st, in).returned(results)
	}
	fr.collect(&fr.returns, Outcome{st.Env, results}, fr)
}

func (fr *Frame) operands(st *State, in *code.Instr) []*memory.Value {
	values := make([]*memory.Value, len(in.Args))
	for i, reg := range in.Args {
		values[i] = fr.operand(st, reg, in)
	}
	return values
}

// operand returns the value of a register or constant that the instruction uses.
func (fr *Frame) operand(st *State, reg code.Reg, in *code.Instr) *memory.Value {
	if reg >= 0 {
		return st.Regs[reg]
	}
	switch c := &fr.Body.Consts[^reg]; c.Class {
	case code.ConstText:
		return fr.Mem.Text(c.Text, false)
	case code.ConstScalar:
		return fr.Mem.Scalar(c.Text)
	case code.ConstFunc:
		fn := fr.named(c)
		fn.Made = fr.Site(in).Variant(site.Constant, int(^reg))
		return fr.makeFunc(st, fn, nil)
	case code.ConstGlobal:
		return fr.variable(fr.Site(in), sym.Name(c.Text))
	}
	return fr.Mem.Zero
}

// Value returns what a register, or a constant string or number, holds on a path. Any other
// constant is just not nil: naming a function or a variable is an event of its own.
func (fr *Frame) Value(st *State, reg code.Reg) *memory.Value {
	if reg < 0 && (fr.Body.Consts[^reg].Class == code.ConstFunc || fr.Body.Consts[^reg].Class == code.ConstGlobal) {
		return fr.Mem.Unknown.Flagged(memory.NonZero, 0)
	}
	return fr.operand(st, reg, nil)
}

// named returns the function that a constant names.
func (fr *Frame) named(c *code.Const) memory.Callable {
	return memory.Callable{Name: sym.Name(c.Text), Types: fr.instantiate(sym.Name(c.Text), c.TypeArgs)}
}

// instantiate returns the type arguments with which the function is to run.
func (fr *Frame) instantiate(name sym.Name, args []sym.TypeID) memory.TypeArgs {
	if len(args) == 0 {
		return fr.Types // a literal shares them with its parent
	}
	fn := fr.Lookup(name)
	if fn == nil || fn.Body == nil {
		return fr.Types
	}
	types := memory.TypeArgs{}
	for i, param := range fn.Body.TypeParams[:min(len(args), len(fn.Body.TypeParams))] {
		types[param] = fr.Types.Resolve(args[i])
	}
	return types
}
