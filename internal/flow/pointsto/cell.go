package pointsto

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Cell holds a value: it is a register of a frame, a variable, a field or an element.
// The fields of a struct, and the entries of a map or list, are cells of their own.
type Cell struct {
	// Name is that of the variable, parameter, field or key, if it has one.
	Name string
	// Type is known for parameters, allocations, and values in interfaces.
	Type    sym.TypeID
	Textual bool
	// IsVariable is set on a package variable, and ResultOf on the first result of a frame.
	IsVariable bool
	ResultOf   *Frame

	Parent *Cell      // the cell that it is a part of
	Owner  sym.TypeID // the struct that it is a field of
	Parts  []*Cell
	// Call is the call whose result it is, or which fills it, if that is not entered.
	Call *Call

	// External is set on a library's value that leads out of the program, as a connection
	// does. What is read from it is not what was written to it.
	External bool
	// Deleted lists the constant keys that are deleted from it, if it is a map.
	Deleted []string

	In []Edge
	// Targets lists all that it may hold, and Own those that come by no edge of kind [Copies].
	Targets, Own []*Target

	selector  Selector
	depth     int     // of parts within parts
	referrer  *Cell   // in which the unknown value arises that refers to it
	operands  []*Cell // of the concatenation that it is the result of
	outsider  bool    // it is a struct from another package's code, which cannot set its unexported fields
	out       []*copying
	watchers  []func(*Target)
	announced int // how many targets have been passed on
}

// An Edge says that a cell gets its content from another.
type Edge struct {
	From *Cell
	Kind EdgeKind
	Place
	// Stores is set if the instruction puts the value in memory or in a literal.
	Stores bool
	// Writes is set if a library writes the cell.
	Writes bool
	// PassedTo names the function, if the cell is its parameter and the edge a call of it.
	PassedTo sym.Name
	// Assumed is set if no code in sight does this. A struct that a parameter gets from
	// outside is assumed to come from a constructor of its type.
	Assumed bool

	unsure bool  // one of two keys is not known, so they may differ
	choice *Cell // the pointer or key that picked the cell which is stored to
}

// An EdgeKind says how much of its source an [Edge] carries.
type EdgeKind uint8

// The kinds of edges, with examples for a source x.
const (
	Copies  EdgeKind = iota // y = x; the parts have edges of their own
	Selects                 // y = *x or x[k], which is whatever x is made of as a whole
	Derives                 // y = fmt.Sprint(x), which is made of all that x reaches
)

// A Place is an instruction in a frame. It is zero for what no instruction does.
type Place struct {
	Frame *Frame
	Instr *code.Instr
}

// Certain reports whether the edge stands for what the code does, and not only for what
// the analysis cannot rule out. In
//
//	for _, v := range []struct{ dst *string; name string }{{&c.Region, "REGION"}, {&c.Key, "KEY"}} {
//		*v.dst = os.Getenv(v.name)
//	}
//
// there is an edge from each variable to each field, and none is certain.
func (e Edge) Certain() bool {
	if e.unsure || e.Frame != nil && e.Frame.shared {
		return false
	}
	if e.choice == nil {
		return true
	}
	return !slices.ContainsFunc(e.choice.Targets, func(t *Target) bool { return t.name() != e.choice.Targets[0].name() })
}

// A Target is something that a cell may hold.
type Target struct {
	Kind TargetKind
	// Text is a constant string.
	Text string
	// Cell is what an address refers to, or the value in an interface. For an unknown
	// value it is the cell in which that arises.
	Cell *Cell
	// Box is the instruction that puts the value in an interface, and Type the value's type.
	Box  *code.Instr
	Type sym.TypeID
	// Outside is set on an unknown value that code which is not in sight supplies.
	Outside bool

	function
	made   Place // where the function value or the interface was made
	memory *Cell // what an unknown value refers to; nil until it is needed
}

// Func returns the name of a function value, and "" for any other.
func (t *Target) Func() sym.Name { return t.fn }

// Referent returns what an unknown value refers to, or nil if no code looks at that.
func (t *Target) Referent() *Cell { return t.memory }

// A TargetKind says which fields of a [Target] are in use.
type TargetKind uint8

// The kinds of targets.
const (
	Unknown TargetKind = iota
	Text
	Address // also a map, a slice or a channel
	Boxed
	Function
)

// A function is a function value.
type function struct {
	fn       sym.Name
	bindings []*Cell // the captured variables, or the receiver of a method value
	bound    bool
	dynamic  bool // that receiver is an interface
	called   bool
}

// name returns the key that t is, or the field that it points to. A store through a cell
// whose targets have several names is not [Edge.Certain].
func (t *Target) name() string {
	if t.Kind == Address && t.Cell.selector.Step == Field {
		return t.Cell.Name
	}
	return t.Text
}

// A Selector leads from a value to a part of it.
type Selector struct {
	Step  Step
	Name  string
	Owner sym.TypeID // of a field
}

// A Step is a kind of [Selector].
type Step uint8

// The steps.
const (
	Field   Step = iota + 1
	Key          // the entry under a constant key or index
	Element      // every entry
	AnyKey       // every key
	// Held is what a library's value was made from, as a strings.Builder holds its text.
	Held
	// otherKey is what is stored under keys that are not known, and so may be under any.
	otherKey
)

// IsKey reports whether c is the entry of a map under the key c.Name.
func (c *Cell) IsKey() bool { return c.selector.Step == Key }

// Bounds on what is told apart. Past them a cell stands for its own parts, and further
// strings are not known. Both only merge: no edge is lost.
const (
	maxDepth       = 10
	maxTexts       = 64
	maxUnknowns    = 16
	maxCollections = 2 // maps and lists directly within each other, in an unknown value
)

// A copying is an edge of kind [Copies] as its source sees it. New targets and parts go along it.
type copying struct {
	to   *Cell
	edge Edge
}

// copy makes to hold all that from does. Either may be nil, for a value that holds nothing.
func (g *Graph) copy(from, to *Cell, edge Edge) {
	if from == nil || to == nil || from == to || g.copied[[2]*Cell{from, to}] {
		return
	}
	g.copied[[2]*Cell{from, to}] = true
	g.work++
	edge.From, edge.Kind = from, Copies
	to.In = append(to.In, edge)
	c := &copying{to, edge}
	from.out = append(from.out, c)
	for _, t := range from.Targets[:from.announced] {
		g.include(to, t)
	}
	for _, part := range from.Parts {
		g.copyPart(part, c)
	}
}

func (g *Graph) copyPart(part *Cell, c *copying) {
	// Later, so that a struct which is copied into itself does not recurse without end.
	g.pending = append(g.pending, func() { g.copy(part, g.part(c.to, part.selector), c.edge) })
}

// link adds an edge along which nothing is propagated.
func link(from, to *Cell, kind EdgeKind, edge Edge) {
	if from != nil && to != nil {
		edge.From, edge.Kind = from, kind
		to.In = append(to.In, edge)
	}
}

// add makes c hold t, which arises there.
func (g *Graph) add(c *Cell, t *Target) {
	if c != nil && !slices.Contains(c.Own, t) {
		c.Own = append(c.Own, t)
		g.include(c, t)
	}
}

func (g *Graph) include(c *Cell, t *Target) {
	if slices.Contains(c.Targets, t) {
		return
	}
	switch alike := c.count(t.Kind); {
	case t.Kind == Text && alike >= maxTexts:
		g.include(c, g.anyText)
		return
	case t.Kind == Unknown && alike >= maxUnknowns && !t.Outside:
		return
	}
	g.work++
	if c.Targets = append(c.Targets, t); len(c.Targets) == c.announced+1 {
		g.grown = append(g.grown, c)
	}
}

func (c *Cell) count(kind TargetKind) (n int) {
	for _, t := range c.Targets {
		if t.Kind == kind {
			n++
		}
	}
	return n
}

// watch calls f with each target that c has or gets.
func (g *Graph) watch(c *Cell, f func(*Target)) {
	if c == nil {
		return
	}
	c.watchers = append(c.watchers, f)
	for _, t := range c.Targets[:c.announced] {
		f(t)
	}
}

// announce passes on the new targets of c.
func (g *Graph) announce(c *Cell) {
	for c.announced < len(c.Targets) {
		t, out, watchers := c.Targets[c.announced], c.out, c.watchers
		c.announced++
		for _, copying := range out {
			g.include(copying.to, t)
		}
		for _, f := range watchers {
			f(t)
		}
	}
}

// unknown makes c hold a value of which nothing is known.
func (g *Graph) unknown(c *Cell, outside bool) {
	if c != nil {
		g.add(c, &Target{Kind: Unknown, Cell: c, Outside: outside})
	}
}

// part returns the selected part of c.
func (g *Graph) part(c *Cell, s Selector) *Cell {
	if c == nil || c.depth >= maxDepth {
		return c
	}
	for _, p := range c.Parts {
		if p.selector.Step == s.Step && p.selector.Name == s.Name {
			return p
		}
	}
	p := &Cell{Name: s.Name, Parent: c, Owner: s.Owner, selector: s, depth: c.depth + 1}
	c.Parts = append(c.Parts, p)
	g.work++
	for _, copying := range c.out {
		g.copyPart(p, copying)
	}
	if s.Step == Held || s.Step == otherKey {
		return p
	}
	// The parts of an unknown value are unknown too.
	g.watch(c, func(t *Target) {
		switch {
		case t.Kind != Unknown:
		case t.Cell.outsider && s.Step == Field && !token.IsExported(s.Name):
		case g.memoryOf(t) != c:
			g.pending = append(g.pending, func() { g.copy(g.part(t.memory, s), p, Edge{}) })
		default:
			g.unknownPart(p, t)
		}
	})
	return p
}

// unknownPart fills p, a part of what the unknown value whole refers to. A recursive function
// would select parts of parts without end, so values that are alike are taken for one.
func (g *Graph) unknownPart(p *Cell, whole *Target) {
	var first *Cell // the outermost struct of the type that p is a field of
	collections, inRun := 0, true
	for c := p; c != nil; c = cmp.Or(c.Parent, c.referrer) {
		switch {
		case c.selector.Step == Field:
			if inRun = false; c != p && c.Owner == p.Owner {
				first = c.Parent
			}
		case c.selector.Step != 0 && inRun:
			collections++
		}
	}
	switch {
	case collections > maxCollections:
		g.add(p, whole) // any JSON is like its own entries
	case first != nil:
		// node.Next.Next is what node.Next is.
		twin := g.part(first, p.selector)
		g.watch(twin, func(t *Target) {
			if t.Kind == Unknown && t.Cell == twin {
				g.add(p, t)
			}
		})
	default:
		g.unknown(p, whole.Outside)
	}
}

// memoryOf returns what an address or an unknown value refers to, and otherwise nil.
func (g *Graph) memoryOf(t *Target) *Cell {
	switch {
	case t.Kind == Address:
		return t.Cell
	case t.Kind != Unknown:
		return nil
	case t.memory == nil:
		t.memory = &Cell{depth: t.Cell.depth, referrer: t.Cell}
		link(t.Cell, t.memory, Selects, Edge{})
		g.add(t.memory, t)
	}
	return t.memory
}

// eachReferent calls f with all that a pointer, map, slice or channel may refer to.
func (g *Graph) eachReferent(pointer *Cell, f func(*Cell)) {
	g.watch(pointer, func(t *Target) {
		if referent := g.memoryOf(t); referent != nil {
			f(referent)
		}
	})
}

// addressOf returns the one target that stands for the address of c.
func (g *Graph) addressOf(c *Cell) *Target {
	if g.addresses[c] == nil {
		g.addresses[c] = &Target{Kind: Address, Cell: c}
	}
	return g.addresses[c]
}

// allocate makes pointer refer to a new cell, and returns that.
func (g *Graph) allocate(pointer *Cell) *Cell {
	c := new(Cell)
	g.add(pointer, g.addressOf(c))
	return c
}
