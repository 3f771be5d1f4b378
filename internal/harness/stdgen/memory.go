package main

import (
	"go/types"

	"golang.org/x/tools/container/intsets"
	"golang.org/x/tools/go/ssa"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// A set holds nodes of one graph, by their ids. It is the abstract value of a
// pointer, slice, map, channel, interface or function. A struct or an array is
// represented by the places from which it was read.
type set = intsets.Sparse

// A node is a place in memory: an object and a path into it, such as p.buf*.
// The elements of an array, slice or channel are all one place.
type node struct {
	id       int
	object   *object
	parent   *node // nil for the object itself
	step     step
	depth    int        // the length of the path
	typ      types.Type // of what is stored here; nil if it is not known
	children map[step]*node
	ordered  []*node // the children, oldest first
	holds    set     // what has been stored here
}

// A step leads from a node to a child.
type step struct {
	kind  stepKind
	field *types.Var // the part of a struct
	index int        // the part of a map or a closure
	typ   types.Type // the asserted type
}

type stepKind uint8

const (
	part     stepKind = iota + 1
	deref             // what the place referred to before the function ran
	asserted          // the dynamic value of an interface
	beyond            // the place and all that can be reached from it
)

var mapKey, mapValue = step{kind: part, index: 0}, step{kind: part, index: 1}

// An object is the root of a tree of nodes. Equal objects are the same.
type object struct {
	kind  objectKind
	param int        // of a parameter; free variables follow the parameters
	site  ssa.Value  // what made it; the variable of a global, the function of a closure
	typ   types.Type // the dynamic type of a box
}

type objectKind uint8

const (
	parameter objectKind = iota
	global
	allocated // made by the function or a callee, and all its contents are known
	opaque    // made by code that is not analysed
	box       // an interface value, which holds its dynamic value
	closure
	overflow // all the objects of callees for which the graph has no room
)

// external reports whether the node is memory that the caller can see.
func (n *node) external() bool { return n.object.kind == parameter || n.object.kind == global }

// summary reports whether the node stands for all that it leads to as well.
func (n *node) summary() bool {
	return n.step.kind == beyond || n.object.kind == global || n.object.kind == overflow
}

// prefilled reports whether the node may hold what the graph did not see stored.
func (n *node) prefilled() bool { return n.external() || n.object.kind == opaque }

// A graph is the memory that one function knows of. It only ever grows.
type graph struct {
	nodes   []*node
	objects map[object]*node
	version int // counts the changes
	// maxDepth is the length at which paths into prefilled memory are cut short.
	maxDepth int
	paths    int // how many such paths there are
}

func (g *graph) members(s *set) []*node {
	var buf [16]int
	ids := s.AppendTo(buf[:0])
	nodes := make([]*node, len(ids))
	for i, id := range ids {
		nodes[i] = g.nodes[id]
	}
	return nodes
}

func only(n *node) *set {
	s := new(set)
	s.Insert(n.id)
	return s
}

func (g *graph) grow(s, by *set) {
	if !by.SubsetOf(s) {
		s.UnionWith(by)
		g.version++
	}
}

func (g *graph) add(n *node) *node {
	n.id = len(g.nodes)
	g.nodes = append(g.nodes, n)
	return n
}

func (g *graph) root(o object) *node {
	if g.objects[o] == nil {
		n := g.add(&node{object: &o})
		if o.kind == allocated {
			n.typ = o.site.Type()
			if sym.KindOf(n.typ) != sym.Map {
				n.typ = withoutArrays(elem(n.typ))
			}
		}
		g.objects[o] = n
	}
	return g.objects[o]
}

// child returns the node that s leads to from n, or one that stands for it.
func (g *graph) child(n *node, s step) *node {
	if n.summary() {
		return n
	}
	if c := n.children[s]; c != nil {
		return c
	}
	if s.kind != beyond && n.prefilled() {
		// A list's next.next is folded onto its next.
		for p := n; p != nil && (s.field != nil || s.typ != nil); p = p.parent {
			if p.step == s {
				return p
			}
		}
		if n.depth >= g.maxDepth {
			return g.child(n, step{kind: beyond})
		}
	}
	c := g.add(&node{object: n.object, parent: n, step: s, depth: n.depth + 1})
	if n.prefilled() {
		g.paths++
	}
	if n.typ != nil && s.kind == part {
		c.typ = n.partType(s)
	}
	if n.children == nil {
		n.children = map[step]*node{}
	}
	n.children[s] = c
	n.ordered = append(n.ordered, c)
	return c
}

// parts returns the given part of each of the places that can have it.
func (g *graph) parts(places *set, s step) *set {
	out := new(set)
	for _, n := range g.members(places) {
		if n.mayHave(s) {
			out.Insert(g.child(n, s).id)
		}
	}
	return out
}

// mayHave reports whether the type of n allows it the part. Without this check
// a merged node would give every object the fields of all the others.
func (n *node) mayHave(s step) bool {
	if n.typ == nil {
		return n.prefilled() || n.summary() || n.object.kind == closure && n.parent == nil && s.field == nil
	}
	return n.partType(s) != nil
}

// partType returns the type of a part of n, or nil if the type of n has no such part.
func (n *node) partType(s step) types.Type {
	switch t := sym.Core(n.typ).(type) {
	case *types.Struct:
		for field := range t.Fields() {
			if field.Origin() == s.field {
				return withoutArrays(field.Type())
			}
		}
	case *types.Map:
		if s.field != nil || n.parent != nil {
			return nil
		}
		if s == mapKey {
			return withoutArrays(t.Key())
		}
		return withoutArrays(t.Elem())
	}
	return nil
}

func withoutArrays(t types.Type) types.Type {
	if array, ok := sym.Core(t).(*types.Array); ok {
		return withoutArrays(array.Elem())
	}
	return t
}

// load returns what the places may hold.
func (g *graph) load(places *set) *set {
	out := new(set)
	for _, n := range g.members(places) {
		out.UnionWith(&n.holds)
		if n.prefilled() || n.summary() {
			out.Insert(g.child(n, step{kind: deref}).id)
		}
	}
	return out
}

// reach returns the nodes that the graph leads to from the given ones.
func (g *graph) reach(from *set) *set {
	seen := new(set)
	var visit func(*node)
	visit = func(n *node) {
		if seen.Insert(n.id) {
			for _, c := range n.ordered {
				visit(c)
			}
			if !n.holds.SubsetOf(seen) {
				for _, held := range g.members(&n.holds) {
					visit(held)
				}
			}
		}
	}
	for _, n := range g.members(from) {
		visit(n)
	}
	return seen
}

// everything returns nodes that stand for all the memory that can be reached
// from the given ones, whether or not the graph has a path to it.
func (g *graph) everything(from *set) *set {
	out := new(set)
	reached := g.reach(from)
	for _, n := range g.members(reached) {
		switch {
		case n.parent != nil && reached.Has(n.parent.id): // the parent stands for it
		case n.prefilled():
			out.Insert(g.child(n, step{kind: beyond}).id)
		default:
			out.Insert(n.id)
		}
	}
	return out
}

// unbox returns the dynamic values of the interfaces, as far as their type may
// be t, which is canonical.
func (g *graph) unbox(values *set, t types.Type) *set {
	out := new(set)
	for _, n := range g.members(values) {
		switch {
		case n.object.kind == box && n.object.typ == t:
			out.UnionWith(&n.holds)
		case n.prefilled() || n.summary():
			out.Insert(g.child(n, step{kind: asserted, typ: t}).id)
		}
	}
	return out
}
