package plan

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// addHelper adds the bridge's schema helper, if it has one: a function that takes the
// source or its whole schema, and whose result becomes the artifact's schema untouched.
//
//	schema, err := strictSchema(tool.Parameters)
//	...
//	Function{Name: tool.Name, Parameters: schema}
//
// What such a function loses, the bridge loses. So it can be probed where the bridge cannot.
func (p *planner) addHelper(s *subject.Subject) {
	if s.Kind != result.KindBridge {
		return
	}
	for n := range ast.Preorder(s.Syntax) {
		member, value := p.memberSet(n)
		if standard.MemberOf(member) != standard.InputSchema {
			continue
		}
		value = p.soleValue(s.Syntax, value)
		if fn := p.calleeOf(value); fn != nil && p.tryHelper(s, fn, value.(*ast.CallExpr)) {
			return
		}
	}
}

// tryHelper adds fn if the invocation gives it the source or its schema, and it may be called.
func (p *planner) tryHelper(s *subject.Subject, fn *subject.Function, invocation *ast.CallExpr) bool {
	if i := slices.IndexFunc(p.plan.Converters, func(c Converter) bool { return c.Name == fn.FullName }); i >= 0 {
		if known := &p.plan.Converters[i]; known.HelperOf != nil {
			known.HelperOf = append(known.HelperOf, s.FullName)
		}
		return true
	}
	c, reason := p.newCall(fn)
	if _, unsafe := p.summarisedHazard(fn.ID()); unsafe || reason != "" {
		return false
	}
	u := p.usageOf(fn, nil)
	p.use(c, s, u)
	c.returnsSchema = true
	receivers := len(sym.Params(c.signature)) - c.signature.Params().Len()
	for i, arg := range invocation.Args[:min(len(invocation.Args), c.signature.Params().Len())] {
		if p.isSchemaOfTool(p.soleValue(s.Syntax, arg)) && c.routes == nil {
			c.takesSchema, c.routes = true, []route{{param: receivers + i, source: c.signature.Params().At(i).Type()}}
		}
	}
	for _, source := range sourcesOf(s) {
		if c.routes == nil {
			c.routes = p.routesTo(c, s, source, u)
		}
	}
	if len(c.routes) == 0 {
		return false
	}
	c.routes = c.routes[:1]
	converter := p.describe(fn, s)
	converter.HelperOf = []string{s.FullName}
	converter.Confined = p.plan.Converters[slices.Index(p.Subjects, s)].Confined
	p.add(converter, c, "")
	return true
}

// memberSet returns the field or key that n gives a value, as in Parameters: v or x.Parameters = v.
func (p *planner) memberSet(n ast.Node) (member string, value ast.Expr) {
	switch n := n.(type) {
	case *ast.KeyValueExpr:
		if key := p.Info.Types[n.Key].Value; key != nil && key.Kind() == constant.String {
			return constant.StringVal(key), n.Value
		} else if name, ok := n.Key.(*ast.Ident); ok {
			return name.Name, n.Value
		}
	case *ast.AssignStmt:
		if selector, ok := n.Lhs[0].(*ast.SelectorExpr); ok {
			return selector.Sel.Name, n.Rhs[0]
		}
	}
	return "", nil
}

// soleValue looks through conversions and through a variable that is set once and only
// ever used whole. Any other variable may be edited, and is returned as it is.
func (p *planner) soleValue(fn ast.Node, e ast.Expr) ast.Expr {
	e = ast.Unparen(e)
	if call, ok := e.(*ast.CallExpr); ok && p.Info.Types[call.Fun].IsType() {
		return p.soleValue(fn, call.Args[0])
	}
	name, _ := e.(*ast.Ident)
	variable, ok := p.Info.Uses[name].(*types.Var)
	if !ok {
		return e
	}
	var value ast.Expr
	uses := 0
	for n := range ast.Preorder(fn) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			if first, ok := n.Lhs[0].(*ast.Ident); ok && p.Info.Defs[first] == variable {
				value = n.Rhs[0]
			}
		case *ast.Ident:
			if p.Info.Uses[n] == variable {
				uses++
			}
		}
	}
	if value == nil || uses > 1 {
		return e
	}
	return p.soleValue(fn, value)
}

// isSchemaOfTool reports whether e is like tool.InputSchema or tool.Parameters().
func (p *planner) isSchemaOfTool(e ast.Expr) bool {
	if call, ok := e.(*ast.CallExpr); ok {
		e = call.Fun
	}
	selector, ok := e.(*ast.SelectorExpr)
	if !ok || p.Info.Selections[selector] == nil || standard.MemberOf(selector.Sel.Name) != standard.InputSchema {
		return false
	}
	tool := standard.ToolWithin(p.Info.TypeOf(selector.X))
	return tool != nil && (standard.ToolOf(tool) == nil || !standard.ToolOf(tool).Required)
}
