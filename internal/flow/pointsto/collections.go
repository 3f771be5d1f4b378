package pointsto

import (
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file reads and writes maps, slices and channels. Each has a part for every constant
// key or index, one for what is stored under other keys, and one for all entries together.

// item returns the element of a list at a constant index.
func (g *Graph) item(list *Cell, index string) *Cell {
	item := g.part(list, Selector{Step: Key, Name: index})
	g.copy(item, g.part(list, Selector{Step: Element}), Edge{})
	return item
}

func (f *Frame) indexAddress(in *code.Instr, dst *Cell) {
	g, list, index := f.graph, f.Reg(in.Args[0]), ""
	if r := in.Args[1]; r < 0 {
		if index = f.Body.Consts[^r].Text; index == "" {
			index = "0"
		}
	}
	g.eachReferent(list, func(c *Cell) {
		other := g.part(c, Selector{Step: otherKey})
		if index == "" {
			g.add(dst, g.addressOf(g.part(c, Selector{Step: Element})))
			g.add(dst, g.addressOf(other))
		} else {
			g.add(dst, g.addressOf(g.item(c, index)))
			g.copy(other, g.item(c, index), Edge{})
		}
	})
}

// elements copies every entry, or every key, of a collection to dst.
func (g *Graph) elements(collection *Cell, step Step, dst *Cell, edge Edge) {
	if dst != nil {
		link(collection, dst, Selects, edge)
		g.eachReferent(collection, func(c *Cell) { g.copy(g.part(c, Selector{Step: step}), dst, edge) })
	}
}

// eachKey calls f with each constant that a key may be, and with known false if it may be
// anything else, such as a number.
func (g *Graph) eachKey(key *Cell, f func(name string, known bool)) {
	if key == nil {
		f("", false)
	}
	g.watch(key, func(t *Target) {
		if t.Kind == Boxed && t.Type == "string" {
			g.eachKey(t.Cell, f)
		} else {
			f(t.Text, t.Kind == Text)
		}
	})
}

// lookup adds the edges of dst = m[key].
func (g *Graph) lookup(m, key, dst *Cell, edge Edge) {
	if dst == nil {
		return
	}
	link(m, dst, Selects, edge)
	unsure := edge
	unsure.unsure = true
	g.eachReferent(m, func(c *Cell) {
		g.eachKey(key, func(name string, known bool) {
			if known {
				g.copy(g.part(c, Selector{Step: Key, Name: name}), dst, edge)
				g.copy(g.part(c, Selector{Step: otherKey}), dst, unsure)
			} else {
				// What is stored by computed keys is there to be looked up by them.
				g.copy(g.part(c, Selector{Step: otherKey}), dst, edge)
				g.copy(g.part(c, Selector{Step: Element}), dst, unsure)
			}
		})
	})
}

// update adds the edges of m[key] = value.
func (g *Graph) update(m, key, value *Cell, edge Edge) {
	edge.Stores = true
	chosen := edge
	chosen.choice = key
	g.eachReferent(m, func(c *Cell) {
		all := g.part(c, Selector{Step: Element})
		g.copy(value, all, edge)
		g.copy(key, g.part(c, Selector{Step: AnyKey}), edge)
		g.eachKey(key, func(name string, known bool) {
			if !known {
				g.copy(value, g.part(c, Selector{Step: otherKey}), edge)
				return
			}
			g.copy(value, g.part(c, Selector{Step: Key, Name: name}), chosen)
			// Whoever reads every entry gets this one, whose name may say what it is.
			named := &Cell{Name: name, selector: Selector{Step: Key, Name: name}}
			g.copy(value, named, Edge{})
			link(named, all, Selects, edge)
		})
	})
}

func (f *Frame) append(in *code.Instr, dst *Cell) {
	if f.Body.Kinds[in.Dst] == sym.Bytes {
		f.compute(in, dst)
		return
	}
	g, edge := f.graph, Edge{Place: Place{f, in}}
	list, added := g.allocate(dst), new(Cell)
	g.load(f.Reg(in.Args[0]), list, edge)
	g.elements(f.Reg(in.Args[1]), Element, added, edge)
	g.update(dst, nil, added, edge)
}
