package code

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

var opNames = [...]string{
	OpCompute: "compute", OpCopy: "copy", OpRecode: "recode", OpUnsafe: "unsafe", OpConcat: "concat", OpEqual: "equal",
	OpOrder: "order", OpNot: "not", OpLen: "len", OpNew: "new", OpMakeMap: "makemap", OpMakeSlice: "makeslice",
	OpStruct: "struct", OpArray: "array", OpClosure: "closure", OpBind: "bind", OpBox: "box", OpAssert: "assert",
	OpField: "field", OpFieldAddr: "fieldaddr", OpIndex: "index", OpIndexAddr: "indexaddr", OpItem: "item", OpNext: "next",
	OpSlice: "slice", OpLoad: "load", OpStore: "store", OpLookup: "lookup", OpUpdate: "update", OpSend: "send",
	OpReceive: "receive", OpSelect: "select", OpAppend: "append", OpCall: "call", OpInvoke: "invoke",
	OpRunDefers: "rundefers", OpBranch: "branch", OpReturn: "return", OpPanic: "panic",
}

func (op Op) String() string { return opNames[op] }

var flagNames = []string{"embedded", "textual", "clipped", "partial", "negated", "toiface", "deferred", "concurrent", "polls", "onlylogs"}

func (f Flags) String() string {
	var names []string
	for i, name := range flagNames {
		if f&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// Lines prints the body, one instruction to a line with its line in the source:
//
//	func(r0 h)
//	b0:
//	    12  r1 = fieldaddr .Name r0 [textual]
//	    12  r2 = load r1
//	    12  return r2
func (b *Body) Lines() []string {
	var params []string
	for i, p := range slices.Concat(b.Params, b.Free) {
		params = append(params, b.reg(Reg(i))+" "+p.Name)
	}
	header := "func(" + strings.Join(params[:len(b.Params)], ", ") + ")"
	if len(b.Free) > 0 {
		header += " capturing " + strings.Join(params[len(b.Params):], ", ")
	}
	lines := []string{header}
	for i, block := range b.Blocks {
		lines = append(lines, b.blockHeader(i))
		for _, in := range block.Instrs {
			lines = append(lines, fmt.Sprintf("  %4d  %s", in.Pos.Line, b.instr(in)))
		}
		for _, edge := range block.Edges {
			lines = append(lines, "          "+b.edge(edge))
		}
	}
	return lines
}

func (b *Body) blockHeader(i int) string {
	block, header := &b.Blocks[i], fmt.Sprint("b", i)
	if len(block.Phis) > 0 {
		header += "(" + b.regs(block.Phis) + ")"
	}
	switch header += ":"; {
	case block.Each:
		header += " reads each of " + b.reg(block.Over)
	case block.Ranges:
		header += " ranges over " + b.reg(block.Over)
	}
	return header
}

func (b *Body) edge(e Edge) string {
	text := fmt.Sprint("→ b", e.To)
	if len(e.Args) > 0 {
		text += "(" + b.regs(e.Args) + ")"
	}
	if e.Switch > 0 {
		text += fmt.Sprintf(" %s of switch %d", [...]string{"test", "case", "default"}[e.Enters], e.Switch)
	}
	return text
}

func (b *Body) instr(in Instr) string {
	var words []string
	if in.Results > 0 {
		results := make([]Reg, in.Results)
		for i := range results {
			results[i] = in.Dst + Reg(i)
		}
		words = append(words, b.regs(results), "=")
	}
	words = append(words, in.Op.String())
	switch in.Op {
	case OpField, OpFieldAddr:
		words = append(words, "."+in.Name)
	case OpClosure, OpBind, OpInvoke:
		words = append(words, sym.Name(in.Name).Short())
	case OpNew, OpMakeMap, OpBox, OpAssert:
		words = append(words, string(in.Type))
	case OpStruct:
		words = append(words, string(in.Type)+"{"+strings.Join(in.Names, ", ")+"}")
	case OpItem, OpNext:
		words = append(words, fmt.Sprint("of b", in.N))
	}
	if len(in.Args) > 0 {
		words = append(words, b.regs(in.Args))
	}
	if in.Flags != 0 {
		words = append(words, "["+in.Flags.String()+"]")
	}
	return strings.Join(words, " ")
}

func (b *Body) regs(regs []Reg) string {
	names := make([]string, len(regs))
	for i, r := range regs {
		names[i] = b.reg(r)
	}
	return strings.Join(names, ", ")
}

func (b *Body) reg(r Reg) string {
	if r >= 0 {
		return fmt.Sprint("r", r)
	}
	switch c := b.Consts[^r]; c.Class {
	case ConstText:
		return strconv.Quote(c.Text)
	case ConstScalar:
		return c.Text
	case ConstFunc:
		return sym.Name(c.Text).Short()
	case ConstGlobal:
		return "&" + sym.Name(c.Text).Short()
	}
	return "0"
}
