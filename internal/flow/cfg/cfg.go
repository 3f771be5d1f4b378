// Package cfg works out, once for each function, what the interpreter needs to
// know of its control flow: in which order to run its blocks, and which registers
// matter where.
package cfg

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Graph is a function's body with what is known of its control flow.
type Graph struct {
	Func *code.Func
	Body *code.Body
	// Order is a weak topological order of the blocks (Bourdoncle, 1993): each
	// comes after its predecessors, but for the back edges of the loops it is in.
	Order []Component
	// Size is the number of registers, with the cursors.
	Size int
	// Cursors maps the head of an Each loop to the first of two extra registers,
	// which hold the key and the value being visited.
	Cursors map[int]int
	// LoopKeys maps the Key of a loop to the loop's head.
	LoopKeys map[code.Reg]int
	// Flags lists the registers whose being zero or not may be tested.
	Flags []int
	// FlagVariables lists the registers that point to a variable of type error.
	FlagVariables []code.Reg

	ends      map[*code.Instr]*code.Block // each block, by its last instruction
	defs      []*code.Instr
	used      bitset
	live      []bitset // on entry to each block, after its phis
	onlyTests []bool
}

// New analyses a function that has a body.
func New(fn *code.Func) *Graph {
	body := fn.Body
	g := &Graph{Func: fn, Body: body, Size: len(body.Kinds), Cursors: map[int]int{}, LoopKeys: map[code.Reg]int{}}
	all := make([]int, len(body.Blocks))
	g.ends, g.onlyTests = map[*code.Instr]*code.Block{}, slices.Repeat([]bool{true}, len(body.Blocks))
	for i, block := range body.Blocks {
		all[i], g.ends[&block.Instrs[len(block.Instrs)-1]] = i, &body.Blocks[i]
		if block.Ranges {
			g.LoopKeys[block.Key] = i
		}
		if block.Each {
			g.Cursors[i] = g.Size
			g.Size += 2
		}
		// What follows a loop runs whatever the loop's test says.
		if len(block.Edges) == 1 || block.Ranges {
			g.onlyTests[block.Edges[len(block.Edges)-1].To] = false
		}
	}
	g.Order = g.decompose(all[:1], all, -1)
	g.findUses()
	g.findLiveness()
	return g
}

// Def returns the instruction that sets reg, or nil for a constant, a parameter or a phi.
func (g *Graph) Def(reg code.Reg) *code.Instr {
	if reg < 0 {
		return nil
	}
	return g.defs[reg]
}

// DefBy is [Graph.Def] if the instruction is of the given operation, and otherwise nil.
func (g *Graph) DefBy(reg code.Reg, op code.Op) *code.Instr {
	if def := g.Def(reg); def != nil && def.Op == op {
		return def
	}
	return nil
}

// Kind returns the kind of a register or constant.
func (g *Graph) Kind(reg code.Reg) sym.Kind {
	switch {
	case reg >= 0:
		return g.Body.Kinds[reg]
	case g.Body.Consts[^reg].Class == code.ConstText:
		return sym.String
	}
	return sym.Interface
}

// Used reports whether anything reads reg.
func (g *Graph) Used(reg code.Reg) bool { return g.used.has(int(reg)) }

// Live returns, in order, the registers that may be read once the block is entered.
func (g *Graph) Live(block int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range g.live[block] {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// IsScratch reports whether the register is the address of a local variable, or of an element
// of the array that a variadic call is given.
func (g *Graph) IsScratch(address code.Reg) bool {
	if element := g.DefBy(address, code.OpIndexAddr); element != nil {
		address = element.Args[0]
	}
	return g.DefBy(address, code.OpNew) != nil
}

// FollowsTests reports whether only tests lead to the block, as to the body of if a || b.
func (g *Graph) FollowsTests(block int) bool { return g.onlyTests[block] }

// Undisturbed reports whether load and branch are in one block, with nothing
// between them that writes memory.
func (g *Graph) Undisturbed(load, branch *code.Instr) bool {
	instrs := g.between(load, branch)
	return instrs != nil && !slices.ContainsFunc(instrs, func(in code.Instr) bool {
		return in.Op == code.OpStore || in.Op == code.OpCall || in.Op == code.OpInvoke || in.Op == code.OpUpdate
	})
}

// BlockOf returns the block that a branch or a return ends.
func (g *Graph) BlockOf(last *code.Instr) *code.Block { return g.ends[last] }

// between returns the instructions from first up to branch, or nil unless the two are in one block.
func (g *Graph) between(first, branch *code.Instr) []code.Instr {
	instrs := g.ends[branch].Instrs
	for i := len(instrs) - 2; i >= 0; i-- {
		if &instrs[i] == first {
			return instrs[i : len(instrs)-1]
		}
	}
	return nil
}

func (g *Graph) findUses() {
	isFlag := make([]bool, len(g.Body.Kinds))
	for i, kind := range g.Body.Kinds {
		isFlag[i] = kind == sym.Error || kind == sym.Bool
	}
	g.defs, g.used = make([]*code.Instr, len(g.Body.Kinds)), newBitset(g.Size)
	for _, block := range g.Body.Blocks {
		for _, edge := range block.Edges {
			g.used.addAll(edge.Args)
		}
	}
	isZero := func(reg code.Reg) bool { return reg < 0 && g.Body.Consts[^reg].Class == code.ConstZero }
	for in := range g.Body.Instrs() {
		g.used.addAll(in.Args)
		for i := range in.Results {
			g.defs[int(in.Dst)+i] = in
		}
		if in.Op == code.OpNew && in.Kind == sym.Error {
			g.FlagVariables = append(g.FlagVariables, in.Dst)
		}
		if in.Op == code.OpEqual && in.Args[0] >= 0 && isZero(in.Args[1]) {
			isFlag[in.Args[0]] = true
		}
	}
	for i, ok := range isFlag {
		if ok {
			g.Flags = append(g.Flags, i)
		}
	}
}

// Recovers reports whether the function calls recover.
func (g *Graph) Recovers() bool {
	return slices.ContainsFunc(g.Body.Consts, func(c code.Const) bool { return c.Class == code.ConstFunc && c.Text == ":recover" })
}

// WritesCaptured reports whether the function stores into a variable that it has
// captured, or into what that refers to.
func (g *Graph) WritesCaptured() bool {
	for in := range g.Body.Instrs() {
		if in.Op != code.OpStore && in.Op != code.OpUpdate {
			continue
		}
		root := in.Args[0]
		for def := g.Def(root); def != nil && slices.Contains([]code.Op{code.OpLoad, code.OpFieldAddr, code.OpIndexAddr}, def.Op); def = g.Def(root) {
			root = def.Args[0]
		}
		if first := len(g.Body.Params); int(root) >= first && int(root) < first+len(g.Body.Free) {
			return true
		}
	}
	return false
}

// StoresOf returns the instructions between the definition of reg and a branch that
// store it, if the two are in one block and nothing is called between them.
func (g *Graph) StoresOf(reg code.Reg, branch *code.Instr) (stores []*code.Instr) {
	instrs := g.between(g.Def(reg), branch)
	for i, in := range slices.Backward(instrs) {
		if in.Op.TransfersControl() {
			return nil
		}
		if in.Op == code.OpStore && in.Args[1] == reg {
			stores = append(stores, &instrs[i])
		}
	}
	return stores
}
