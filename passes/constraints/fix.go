package constraints

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// copyFields offers to add to the tool's literal the fields that both types have, if
// that mends all the omissions.
func (a *audit) copyFields(built *bridges.Built) []analysis.SuggestedFix {
	if built == nil {
		return nil
	}
	var names []string
	for _, u := range a.unread {
		if !slices.Contains([]string{"Required", "OutputSchema", "Strict"}, u.name) {
			return nil
		}
		names = append(names, u.name)
	}
	for _, g := range a.groups {
		if !handle.IsRoot(g.node) || !slices.Equal(g.keywords, []string{"required"}) || standard.MemberOf(g.node.Name) != standard.InputSchema {
			return nil
		}
		names = append(names, "Required")
	}
	tool, ok := rule.NodeAt[*ast.CompositeLit](a.Pass, built.Made)
	isOther := func(b bridges.Built) bool { return b.Made.Last() != built.Made.Last() || b.Source != built.Source }
	if !ok || slices.ContainsFunc(a.Trace.Bridges.Built, isOther) {
		return nil
	}
	added := map[*ast.CompositeLit]string{}
	for _, name := range names {
		lit, value := a.copyOf(tool, name)
		if lit == nil {
			return nil
		}
		added[lit] += a.separator(lit) + name + ": " + value
	}
	fix := analysis.SuggestedFix{Message: "Copy " + rule.List(names, len(names))}
	for lit, text := range added {
		end := lit.Elts[len(lit.Elts)-1].End()
		fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: end, End: end, NewText: []byte(text)})
	}
	slices.SortFunc(fix.TextEdits, func(x, y analysis.TextEdit) int { return cmp.Compare(x.Pos, y.Pos) })
	return []analysis.SuggestedFix{fix}
}

// separator returns what goes before one more element of the literal.
func (a *audit) separator(lit *ast.CompositeLit) string {
	last := a.Fset.Position(lit.Elts[len(lit.Elts)-1].Pos())
	if a.Fset.Position(lit.Elts[len(lit.Elts)-1].End()).Line == a.Fset.Position(lit.Rbrace).Line {
		return ", "
	}
	return ",\n" + strings.Repeat("\t", last.Column-1)
}

// copyOf returns the literal, tool or one in it, that has an unused field of that name,
// and the expression to set it to: a field of the same name and type, beside one from
// which the literal already takes the tool's name or schema.
func (a *audit) copyOf(tool *ast.CompositeLit, name string) (*ast.CompositeLit, string) {
	for n := range ast.Preorder(tool) {
		lit, ok := n.(*ast.CompositeLit)
		if !ok {
			continue
		}
		to := a.fieldOf(lit, name)
		isItsUse := func(n ast.Node) bool { id, _ := n.(*ast.Ident); return a.TypesInfo.Uses[id] == to }
		if to == nil || slices.ContainsFunc(slices.Collect(ast.Preorder(a.Syntax)), isItsUse) {
			continue
		}
		for _, element := range lit.Elts {
			pair, ok := element.(*ast.KeyValueExpr)
			if !ok {
				break
			}
			from, ok := pair.Value.(*ast.SelectorExpr)
			if !ok || standard.MemberOf(from.Sel.Name) == standard.OtherMember && standard.Keyword(from.Sel.Name) != "properties" {
				continue
			}
			if field := a.fieldOf(from.X, name); field != nil && types.Identical(field.Type(), to.Type()) && isVariable(from.X) {
				return lit, types.ExprString(from.X) + "." + name
			}
		}
	}
	return nil, ""
}

func (a *audit) fieldOf(e ast.Expr, name string) *types.Var {
	t := a.TypesInfo.TypeOf(e)
	if t == nil {
		return nil
	}
	obj, index, _ := types.LookupFieldOrMethod(t, true, a.Pkg, name)
	if field, ok := obj.(*types.Var); ok && len(index) == 1 {
		return field
	}
	return nil
}

// isVariable reports whether e can be evaluated again, to the same value.
func isVariable(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		return isVariable(e.X)
	case *ast.IndexExpr:
		return isVariable(e.X) && isVariable(e.Index)
	}
	_, ok := e.(*ast.Ident)
	return ok
}
