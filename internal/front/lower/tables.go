package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// maxTableEntries bounds the entries of a literal that are lowered one by one. A
// generated table may have tens of thousands, and says nothing more for it.
const maxTableEntries = 256

// A span is the entries of a literal after the first maxTableEntries. It is lowered as
// one entry whose value is not known.
type span struct {
	entries []ast.Expr
	stoodIn bool // that entry has been emitted
}

// findTables looks for the long literals whose entries are plain data.
func (l *lowerer) findTables(root ast.Node) {
	ast.Inspect(root, func(n ast.Node) bool {
		lit, ok := n.(*ast.CompositeLit)
		if !ok || len(lit.Elts) <= maxTableEntries || sym.Element(sym.Deref(l.pkg.Info.TypeOf(lit))) == nil {
			return true
		}
		rest := lit.Elts[maxTableEntries:]
		if slices.ContainsFunc(rest, l.isCode) {
			return true
		}
		l.tables = append(l.tables, &span{entries: rest})
		return false
	})
}

// isCode reports whether e names a function or a variable, or otherwise is more than data.
func (l *lowerer) isCode(e ast.Expr) bool {
	if l.pkg.Info.Types[e].Value != nil || l.pkg.Info.Types[e].IsNil() {
		return false
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.KeyValueExpr:
		name, _ := e.Key.(*ast.Ident)
		field, _ := l.pkg.Info.Uses[name].(*types.Var)
		return (field == nil || !field.IsField()) && l.isCode(e.Key) || l.isCode(e.Value)
	case *ast.UnaryExpr:
		return e.Op != token.AND || l.isCode(e.X)
	case *ast.CompositeLit:
		// Through an interface, a value's methods can be called.
		named := sym.Named(l.pkg.Info.TypeOf(e))
		return e.Type != nil && named != nil && named.NumMethods() > 0 || slices.ContainsFunc(e.Elts, l.isCode)
	}
	return true
}

// spanOf returns the span that the instruction comes from, or nil.
func (l *lowerer) spanOf(instr ir.Instruction) *span {
	for _, s := range l.tables {
		if n := instr.Source(); n != nil && s.entries[0].Pos() <= n.Pos() && n.End() <= s.entries[len(s.entries)-1].End() {
			return s
		}
	}
	return nil
}

// skipsEntry reports whether the instruction belongs to the rest of a long literal,
// and so is left out. The first that stores into a map from outside the span stores
// an entry that is not known.
func (l *lowerer) skipsEntry(instr ir.Instruction) bool {
	s := l.spanOf(instr)
	if s == nil {
		return false
	}
	if update, ok := instr.(*ir.MapUpdate); ok && !s.stoodIn {
		if made, ok := update.Map.(ir.Instruction); !ok || l.spanOf(made) == nil {
			s.stoodIn = true
			unknown := l.unknown()
			l.emitAs(code.Instr{Op: code.OpUpdate, Args: []code.Reg{l.reg(update.Map), unknown, unknown}})
		}
	}
	return true
}

// shortened returns the operands of a list literal.
func (l *lowerer) shortened(list *ir.CompositeValue) []code.Reg {
	lit, _ := list.Source().(*ast.CompositeLit)
	if lit == nil || len(lit.Elts) <= maxTableEntries || !slices.ContainsFunc(l.tables, func(s *span) bool { return s.entries[0] == lit.Elts[maxTableEntries] }) {
		return l.args(list.Values...)
	}
	kept := slices.DeleteFunc(slices.Clone(list.Values[:maxTableEntries]), func(v ir.Value) bool {
		instr, ok := v.(ir.Instruction)
		return ok && l.spanOf(instr) != nil // its index puts it among the first
	})
	return append(l.args(kept...), l.unknown())
}

func (l *lowerer) unknown() code.Reg {
	return l.emitTemp(sym.Interface, code.Instr{Op: code.OpCompute})
}
