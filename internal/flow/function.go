package flow

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A routine is a function with what the interpreter works out once about it.
type routine struct {
	fn   *code.Func
	body *code.Body
	// order is a weak topological order of the blocks.
	order []component
	defs  []*code.Instr // of each register
	used  bitset        // the registers that anything reads
	// flags lists the registers whose being zero or not may yet be tested.
	flags []int
	// cursors maps the head of an Each loop to two extra registers, which hold
	// the key and the value being visited.
	cursors  map[int]int
	loopKeys map[code.Reg]int // the head of the loop whose Key a register is
	live     []bitset         // on entry to each block, after its phis
	// tested says of each block whether only tests lead to it, as to the body of if a || b.
	tested []bool
	size   int // registers, with the extra ones
}

// A component is a block, or a loop that the block heads.
type component struct {
	head int
	loop bool
	body []component
}

type bitset []uint64

func (b bitset) has(i int) bool { return b[i/64]&(1<<(i%64)) != 0 }
func (b bitset) add(i int)      { b[i/64] |= 1 << (i % 64) }
func (b bitset) remove(i int)   { b[i/64] &^= 1 << (i % 64) }

func (e *Engine) prepare(fn *code.Func) *routine {
	r := e.routines[fn]
	if r != nil {
		return r
	}
	body := fn.Body
	r = &routine{fn: fn, body: body, size: len(body.Kinds), cursors: map[int]int{}, loopKeys: map[code.Reg]int{}, defs: make([]*code.Instr, len(body.Kinds))}
	all := make([]int, len(body.Blocks))
	for i, block := range body.Blocks {
		all[i] = i
		if block.Ranges {
			r.loopKeys[block.Key] = i
		}
		if block.Each {
			r.cursors[i] = r.size
			r.size += 2
		}
	}
	r.order = r.decompose(all[:1], all, -1)
	r.findFlags()
	r.findLiveness()
	r.findTested()
	e.routines[fn] = r
	return r
}

func (r *routine) findFlags() {
	isFlag := make([]bool, len(r.body.Kinds))
	for i, kind := range r.body.Kinds {
		isFlag[i] = kind == sym.Error || kind == sym.Bool
	}
	r.used = make(bitset, r.size/64+1)
	for _, block := range r.body.Blocks {
		for _, edge := range block.Edges {
			r.used.addAll(edge.Args)
		}
	}
	for in := range r.body.Instrs() {
		r.used.addAll(in.Args)
		for i := range in.Results {
			r.defs[int(in.Dst)+i] = in
		}
		if in.Op == code.OpEqual && in.Args[0] >= 0 && in.Args[1] < 0 && r.body.Consts[^in.Args[1]].Class == code.ConstZero {
			isFlag[in.Args[0]] = true
		}
	}
	for i, ok := range isFlag {
		if ok {
			r.flags = append(r.flags, i)
		}
	}
}

func (r *routine) findTested() {
	r.tested = slices.Repeat([]bool{true}, len(r.body.Blocks))
	for _, block := range r.body.Blocks {
		if len(block.Edges) == 1 {
			r.tested[block.Edges[0].To] = false
		}
	}
}

// decompose orders the blocks that the entries reach, ignoring edges to head,
// by finding their strongly connected components.
func (r *routine) decompose(entries, blocks []int, head int) []component {
	number := make(map[int]int, len(blocks)) // 0 until visited, -1 once placed
	for _, b := range blocks {
		number[b] = 0
	}
	delete(number, head)
	var order []component
	var stack []int
	var visit func(b int) int
	visit = func(b int) int {
		stack = append(stack, b)
		depth := len(stack)
		number[b] = depth
		low, loops := depth, false
		for _, edge := range slices.Backward(r.body.Blocks[b].Edges) {
			n, inside := number[edge.To]
			if inside && n == 0 {
				n = visit(edge.To)
			}
			if inside && n > 0 && n <= depth {
				low, loops = min(low, n), true
			}
		}
		if low < depth {
			number[b] = low
			return low
		}
		members := slices.Clone(stack[depth-1:])
		stack = stack[:depth-1]
		for _, member := range members {
			number[member] = -1
		}
		c := component{head: b, loop: loops}
		if loops {
			c.body = r.decompose(members[1:], members, b)
		}
		order = append(order, c)
		return -1
	}
	for _, b := range entries {
		if n, inside := number[b]; inside && n == 0 {
			visit(b)
		}
	}
	slices.Reverse(order)
	return order
}

func (r *routine) findLiveness() {
	blocks := r.body.Blocks
	r.live = make([]bitset, len(blocks))
	for i := range r.live {
		r.live[i] = make(bitset, r.size/64+1)
	}
	for changed := true; changed; {
		changed = false
		for i, block := range slices.Backward(blocks) {
			live := make(bitset, r.size/64+1)
			for _, edge := range block.Edges {
				onEdge := slices.Clone(r.live[edge.To])
				for _, phi := range blocks[edge.To].Phis {
					onEdge.remove(int(phi))
				}
				onEdge.addAll(edge.Args)
				for w := range live {
					live[w] |= onEdge[w]
				}
			}
			for _, in := range slices.Backward(block.Instrs) {
				for n := range in.Results {
					live.remove(int(in.Dst) + n)
				}
				live.addAll(in.Args)
				if in.Op == code.OpItem {
					live.add(r.cursors[in.N] + 1)
				}
			}
			if block.Each {
				live.remove(r.cursors[i] + 1)
			}
			if block.Ranges {
				live.addAll([]code.Reg{block.Over})
			}
			if !slices.Equal(live, r.live[i]) {
				r.live[i], changed = live, true
			}
		}
	}
}

func (b bitset) addAll(regs []code.Reg) {
	for _, reg := range regs {
		if reg >= 0 {
			b.add(int(reg))
		}
	}
}
