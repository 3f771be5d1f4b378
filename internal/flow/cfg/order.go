package cfg

import "slices"

// A Component is a block, or a loop that the block heads.
type Component struct {
	Head int
	Loop bool
	Body []Component // the rest of the loop
}

// decompose orders the blocks that the entries reach, ignoring edges to head,
// by finding their strongly connected components.
func (g *Graph) decompose(entries, blocks []int, head int) []Component {
	number := make(map[int]int, len(blocks)) // 0 until visited, -1 once placed
	for _, b := range blocks {
		number[b] = 0
	}
	delete(number, head)
	var order []Component
	var stack []int
	var visit func(b int) int
	visit = func(b int) int {
		stack = append(stack, b)
		depth := len(stack)
		number[b] = depth
		low, loops := depth, false
		for _, edge := range slices.Backward(g.Body.Blocks[b].Edges) {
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
		c := Component{Head: b, Loop: loops}
		if loops {
			c.Body = g.decompose(members[1:], members, b)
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
