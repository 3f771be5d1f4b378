package cfg

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
)

// findLiveness is the usual backward data-flow analysis. The interpreter clears
// dead registers, so that paths which differ only in those can be merged.
func (g *Graph) findLiveness() {
	blocks := g.Body.Blocks
	g.live = make([]bitset, len(blocks))
	for i := range g.live {
		g.live[i] = newBitset(g.Size)
	}
	for changed := true; changed; {
		changed = false
		for i, block := range slices.Backward(blocks) {
			live := newBitset(g.Size)
			for _, edge := range block.Edges {
				onEdge := slices.Clone(g.live[edge.To])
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
					live.add(g.Cursors[in.N] + 1)
				}
			}
			if block.Each {
				live.remove(g.Cursors[i] + 1)
			}
			if g.Body.Recover > 0 { // any block may panic
				for w := range live {
					live[w] |= g.live[g.Body.Recover][w]
				}
			}
			if block.Ranges {
				live.addAll([]code.Reg{block.Over})
			}
			if !slices.Equal(live, g.live[i]) {
				g.live[i], changed = live, true
			}
		}
	}
}

type bitset []uint64

func newBitset(size int) bitset { return make(bitset, size/64+1) }

func (b bitset) has(i int) bool { return b[i/64]&(1<<(i%64)) != 0 }
func (b bitset) add(i int)      { b[i/64] |= 1 << (i % 64) }
func (b bitset) remove(i int)   { b[i/64] &^= 1 << (i % 64) }

func (b bitset) addAll(regs []code.Reg) {
	for _, reg := range regs {
		if reg >= 0 {
			b.add(int(reg))
		}
	}
}
