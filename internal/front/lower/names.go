package lower

import (
	"go/ast"
	"go/types"

	"honnef.co/go/tools/go/ir"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/syntax"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file keeps the names that SSA form drops: those of local variables, and of the
// constants and variables that are used as keys.

// findAssignments notes which local variables each expression is assigned to. An
// expression with several results has one for each, which may be nil.
func (l *lowerer) findAssignments(root ast.Node) {
	if !l.pkg.FirstParty {
		return
	}
	l.assigned = map[ast.Node][]*types.Var{}
	for n := range ast.Preorder(root) {
		for target, value := range syntax.Assignments(n) {
			id, _ := target.(*ast.Ident)
			v, _ := l.pkg.Info.ObjectOf(id).(*types.Var)
			l.assigned[ast.Unparen(value)] = append(l.assigned[ast.Unparen(value)], v)
		}
	}
}

// nameLocals records the local variables that hold the text which instr computes.
func (l *lowerer) nameLocals(instr ir.Instruction) {
	value, ok := instr.(ir.Value)
	if _, isExtract := instr.(*ir.Extract); !ok || isExtract || l.assigned == nil {
		return
	}
	if alloc, ok := instr.(*ir.Alloc); ok {
		// A variable whose address is taken: var token string; flag.StringVar(&token, ...)
		if sym.IsTextual(alloc.Type()) {
			l.body.Locals = append(l.body.Locals, code.Local{Name: alloc.Comment(), Reg: l.reg(value)})
		}
		return
	}
	variables := l.assigned[instr.Source()]
	for i, t := range resultTypes(value) {
		if i < len(variables) && variables[i] != nil && sym.IsTextual(t) && types.Identical(t, variables[i].Type()) {
			l.body.Locals = append(l.body.Locals, code.Local{Name: variables[i].Name(), Reg: l.reg(value) + code.Reg(i)})
		}
	}
}

// boxedName returns the package's constant or variable that the current instruction puts
// in an interface, as ctx.Value(tokenKey) does, or "".
func (l *lowerer) boxedName() string {
	id, _ := l.instr.Source().(*ast.Ident)
	if qualified, ok := l.instr.Source().(*ast.SelectorExpr); ok {
		id = qualified.Sel
	}
	if obj := l.pkg.Info.Uses[id]; l.pkg.FirstParty && obj != nil && sym.IsPackageLevel(obj) {
		return string(sym.NameOf(obj))
	}
	return ""
}
