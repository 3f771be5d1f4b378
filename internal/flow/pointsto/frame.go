package pointsto

import (
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Frame is a function with the cells of one call of it.
type Frame struct {
	Name sym.Name
	Body *code.Body
	// Caller is the call that leads to it, and is zero if that is not in sight.
	Caller Place
	// Calls lists the calls that it makes.
	Calls []*Call

	graph     *Graph
	regs      []*Cell
	results   []*Cell
	constants map[code.Reg]string // the parameters whose arguments are constants
	ran       []bool              // by block
	isRoot    bool
	isLate    bool // it was made after the budget ran out, and so takes further calls
	shared    bool // it stands for several calls, whose values mix
}

func (g *Graph) newFrame(name sym.Name, body *code.Body, caller Place) *Frame {
	f := &Frame{Name: name, Body: body, Caller: caller, graph: g, regs: make([]*Cell, len(body.Kinds)), ran: make([]bool, len(body.Blocks))}
	g.frames[name] = append(g.frames[name], f)
	for i, p := range slices.Concat(body.Params, body.Free) {
		if c := f.Reg(code.Reg(i)); c != nil {
			c.Name, c.Textual, c.Type = p.Name, p.Textual, p.Type
		}
	}
	for _, local := range body.Locals {
		if c := f.Reg(local.Reg); c != nil {
			c.Name, c.Textual = local.Name, true
		}
	}
	g.cloned += len(body.Kinds)
	g.pending = append(g.pending, f.run)
	return f
}

// Texts returns the registers that hold a string or bytes.
func (f *Frame) Texts() (cells []*Cell) {
	for r, c := range f.regs {
		if kind := f.Body.Kinds[r]; c != nil && (kind == sym.String || kind == sym.Bytes) {
			cells = append(cells, c)
		}
	}
	return cells
}

// Key returns the first string that the frame is called with, if that is a constant.
func (f *Frame) Key() string {
	i := slices.IndexFunc(f.Body.Params, func(p code.Param) bool { return p.Kind == sym.String })
	return f.constants[code.Reg(i)]
}

// Reg returns the cell of a register or a constant. It is nil for a bool, a number or an
// error, which hold nothing that is followed.
func (f *Frame) Reg(r code.Reg) *Cell {
	g := f.graph
	if r >= 0 {
		if kind := f.Body.Kinds[r]; f.regs[r] == nil && kind != sym.Bool && kind != sym.Number && kind != sym.Error {
			f.regs[r] = new(Cell)
		}
		return f.regs[r]
	}
	var t *Target
	switch c := f.Body.Consts[^r]; c.Class {
	case code.ConstText:
		return g.text(c.Text)
	case code.ConstGlobal:
		t = g.addressOf(g.Variable(sym.Name(c.Text)))
	case code.ConstFunc:
		t = &Target{Kind: Function, function: function{fn: sym.Name(c.Text)}}
		if t.fn.IsLiteral() {
			g.keepClosure(t, Place{Frame: f})
		}
	default:
		return nil
	}
	c := new(Cell)
	g.add(c, t)
	return c
}

// keepClosure remembers a function value, in case nothing in sight calls it.
func (g *Graph) keepClosure(t *Target, made Place) {
	t.made = made
	g.closures = append(g.closures, t)
}

func (f *Frame) result(i int) *Cell {
	for len(f.results) <= i {
		f.results = append(f.results, new(Cell))
	}
	return f.results[i]
}

// run adds the edges of the blocks that the frame's constant arguments let it come to.
func (f *Frame) run() {
	reached := []int{0}
	if f.Body.Recover != 0 {
		reached = append(reached, f.Body.Recover)
	}
	for i := 0; i < len(reached); i++ {
		block := &f.Body.Blocks[reached[i]]
		for n := 0; n < len(block.Instrs) && !f.ran[reached[i]]; n++ {
			f.instruction(&block.Instrs[n], block.Instrs[n+1:])
		}
		f.ran[reached[i]] = true
		for _, edge := range f.possibleEdges(block) {
			for n, arg := range edge.Args {
				f.graph.copy(f.Reg(arg), f.Reg(f.Body.Blocks[edge.To].Phis[n]), Edge{Place: Place{Frame: f}})
			}
			if !slices.Contains(reached, edge.To) {
				reached = append(reached, edge.To)
			}
		}
	}
}

// possibleEdges leaves out the cases that a constant argument rules out, so that get("region")
// does not return what get does for "key".
func (f *Frame) possibleEdges(block *code.Block) (edges []code.Edge) {
	if len(f.constants) == 0 || len(block.Edges) < 2 {
		return block.Edges
	}
	for i, cond := range block.Instrs[len(block.Instrs)-1].Args {
		holds, known := f.truth(block, cond)
		if holds || !known {
			edges = append(edges, block.Edges[i])
		}
		if holds && known {
			return edges
		}
	}
	return append(edges, block.Edges[len(block.Edges)-1])
}

func (f *Frame) truth(block *code.Block, cond code.Reg) (holds, known bool) {
	if value, ok := f.constant(cond); ok {
		return value != "", true
	}
	for _, in := range block.Instrs {
		if in.Op == code.OpEqual && in.Dst == cond {
			x, xKnown := f.constant(in.Args[0])
			y, yKnown := f.constant(in.Args[1])
			return (x == y) != (in.Flags&code.Negated != 0), xKnown && yKnown
		}
	}
	return false, false
}

// constant returns the string, number or bool that a register holds in this frame, if it
// holds just one. A zero value is spelt as "".
func (f *Frame) constant(r code.Reg) (string, bool) {
	if r >= 0 {
		value, ok := f.constants[r]
		return value, ok
	}
	c := f.Body.Consts[^r]
	return c.Text, c.Class <= code.ConstScalar && !strings.Contains(c.Text, sym.Hole)
}

// share makes the frame stand for a further call, whose arguments may be others.
func (f *Frame) share() {
	if f.shared = true; len(f.constants) > 0 {
		f.constants = nil
		f.graph.pending = append(f.graph.pending, f.run)
	}
}

// instruction adds the edges of an instruction, which rest follows in its block.
func (f *Frame) instruction(in *code.Instr, rest []code.Instr) {
	g, edge := f.graph, Edge{Place: Place{f, in}}
	arg := func(i int) *Cell { return f.Reg(in.Args[i]) }
	var dst *Cell
	if in.Results > 0 {
		dst = f.Reg(in.Dst)
	}
	edge.Stores = in.Op == code.OpStore || in.Op == code.OpStruct
	switch in.Op {
	case code.OpCopy, code.OpSlice, code.OpUnsafe:
		g.copy(arg(0), dst, edge)
		if dst != nil && in.Op == code.OpCopy {
			dst.Type = in.Type
		}
	case code.OpCompute, code.OpConcat, code.OpRecode:
		f.compute(in, dst)
	case code.OpNew:
		g.built(g.allocate(dst), in.Type)
	case code.OpMakeMap, code.OpMakeSlice:
		g.allocate(dst)
	case code.OpStruct:
		g.built(dst, in.Type)
		for i, name := range in.Names {
			if value := arg(i); value != nil {
				g.copy(value, g.part(dst, Selector{Field, name, in.Type}), edge)
			}
		}
	case code.OpArray:
		for i := range in.Args {
			g.copy(arg(i), g.item(dst, strconv.Itoa(i)), edge)
		}
	case code.OpClosure, code.OpBind:
		t := &Target{Kind: Function, function: function{fn: sym.Name(in.Name), bound: in.Op == code.OpBind, dynamic: in.Type != ""}}
		for i := range in.Args {
			t.bindings = append(t.bindings, arg(i))
		}
		g.add(dst, t)
		g.keepClosure(t, edge.Place)
	case code.OpBox:
		f.box(in, dst)
	case code.OpAssert:
		f.assert(in, dst)
	case code.OpField:
		g.copy(g.part(arg(0), Selector{Field, in.Name, in.Type}), dst, edge)
	case code.OpFieldAddr:
		g.eachReferent(arg(0), func(c *Cell) { g.add(dst, g.addressOf(g.part(c, Selector{Field, in.Name, in.Type}))) })
	case code.OpIndex:
		g.copy(g.part(arg(0), Selector{Step: Element}), dst, edge)
	case code.OpIndexAddr:
		f.indexAddress(in, dst)
	case code.OpItem:
		g.elements(f.Reg(f.Body.Blocks[in.N].Over), Element, dst, edge)
	case code.OpNext:
		g.elements(arg(0), AnyKey, f.Reg(in.Dst+1), edge)
		g.elements(arg(0), Element, f.Reg(in.Dst+2), edge)
	case code.OpReceive:
		g.elements(arg(0), Element, dst, edge)
	case code.OpLoad:
		g.load(arg(0), dst, edge)
	case code.OpStore:
		f.store(in, rest, edge)
	case code.OpLookup:
		g.lookup(arg(0), arg(1), dst, edge)
	case code.OpUpdate:
		g.update(arg(0), arg(1), arg(2), edge)
	case code.OpSend:
		g.update(arg(0), nil, arg(1), edge)
	case code.OpAppend:
		f.append(in, dst)
	case code.OpCall, code.OpInvoke:
		f.call(in)
	case code.OpReturn:
		for i := range in.Args {
			g.copy(arg(i), f.result(i), edge)
		}
	}
}

// built records a new value of a type.
func (g *Graph) built(c *Cell, id sym.TypeID) {
	if c != nil {
		if c.Type = id; !id.IsPointer() {
			g.made[id.Named()] = append(g.made[id.Named()], c)
		}
	}
}

func (f *Frame) compute(in *code.Instr, dst *Cell) {
	if dst == nil {
		return
	}
	f.graph.unknown(dst, false)
	for _, arg := range in.Args {
		operand := f.Reg(arg)
		link(operand, dst, Derives, Edge{Place: Place{f, in}})
		if in.Op != code.OpCompute {
			dst.operands = append(dst.operands, operand)
		}
	}
}

func (f *Frame) box(in *code.Instr, dst *Cell) {
	g, value := f.graph, new(Cell)
	value.Type = in.Type
	g.copy(f.Reg(in.Args[0]), value, Edge{Place: Place{f, in}})
	g.add(dst, &Target{Kind: Boxed, Cell: value, Box: in, Type: in.Type, made: Place{f, in}})
}

func (f *Frame) assert(in *code.Instr, dst *Cell) {
	g, value, edge := f.graph, f.Reg(in.Args[0]), Edge{Place: Place{f, in}}
	if in.Flags&code.ToIface != 0 {
		g.copy(value, dst, edge)
		return
	}
	g.watch(value, func(t *Target) {
		switch {
		case t.Kind != Boxed:
			g.add(dst, t)
			link(value, dst, Selects, edge)
		case t.Type == in.Type || t.Type.IsGeneric() || in.Type.IsGeneric():
			g.copy(t.Cell, dst, edge)
		}
	})
}

// store adds the edges of *pointer = value, which rest follows in its block.
func (f *Frame) store(in *code.Instr, rest []code.Instr, edge Edge) {
	g, value := f.graph, f.Reg(in.Args[1])
	edge.choice = f.Reg(in.Args[0])
	owner, replaced := overwritten(in, rest)
	var fields []*Cell
	if replaced != nil && value != nil {
		fields = g.Fields(value, owner)
	}
	g.eachReferent(edge.choice, func(c *Cell) {
		if fields == nil {
			g.copy(value, c, edge)
			return
		}
		for _, field := range fields {
			if !slices.Contains(replaced, field.Name) {
				g.copy(field, g.part(c, field.selector), edge)
			}
		}
	})
}

// overwritten returns the fields that the statements after a store of a struct replace,
// before anything else can see them, and the struct's type:
//
//	public := cfg
//	public.Key = ""
func overwritten(store *code.Instr, rest []code.Instr) (owner sym.TypeID, fields []string) {
	addresses := map[code.Reg]string{}
	for _, in := range rest {
		switch {
		case in.Op == code.OpFieldAddr && in.Args[0] == store.Args[0]:
			addresses[in.Dst], owner = in.Name, in.Type
		case in.Op == code.OpStore && addresses[in.Args[0]] != "":
			fields = append(fields, addresses[in.Args[0]])
		case in.Op == code.OpStore && in.Args[0] == store.Args[0], in.Op.TransfersControl():
			return owner, fields
		case slices.ContainsFunc(in.Args, func(r code.Reg) bool { return r == store.Args[0] || addresses[r] != "" }):
			return owner, fields
		}
	}
	return owner, fields
}
