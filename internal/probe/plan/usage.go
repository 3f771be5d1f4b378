package plan

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A usage is what a converter, and the functions of its package that it calls, ask of
// their inputs. It narrows down which parts of an argument need a value.
type usage struct {
	names    []string        // of the fields, methods and keys that are selected
	asserted []types.Type    // in a type assertion or a type switch
	decoded  []types.Type    // that JSON is decoded into
	calls    []*ast.CallExpr // whose callee is a function or a concrete method
}

func (p *planner) usageOf(fn *subject.Function, origins []*origin.Origin) usage {
	var u usage
	for _, root := range origins {
		for o := range root.Root().All() {
			if o.Step == origin.Field || o.Step == origin.Getter || o.Step == origin.Key && isToolKey(o.Name) {
				u.names = append(u.names, o.Name)
			}
		}
	}
	for _, reached := range p.reach(fn) {
		for n := range ast.Preorder(reached.Syntax) {
			u.note(p.Info, n)
		}
	}
	u.names = sorted(u.names)
	return u
}

// reach returns fn and the functions of the package that it leads to by calls, nearest first.
func (p *planner) reach(fn *subject.Function) []*subject.Function {
	queue := []*subject.Function{fn}
	for i := 0; i < len(queue); i++ {
		for n := range ast.Preorder(queue[i].Syntax) {
			if callee := p.calleeOf(n); callee != nil && !slices.Contains(queue, callee) {
				queue = append(queue, callee)
			}
		}
	}
	return queue
}

func isToolKey(key string) bool {
	return standard.IsSchemaKey(key) || key == "strict" || standard.MemberOf(key) == standard.OutputSchema
}

// calleeOf returns the function of the package that n calls, if it calls one.
func (p *planner) calleeOf(n ast.Node) *subject.Function {
	call, ok := n.(*ast.CallExpr)
	if !ok {
		return nil
	}
	if callee := typeutil.StaticCallee(p.Info, call); callee != nil && callee.Pkg() == p.pkg {
		if i := slices.IndexFunc(p.Functions, func(fn *subject.Function) bool { return fn.Pos == callee.Pos() }); i >= 0 {
			return p.Functions[i]
		}
	}
	return nil
}

func (u *usage) note(info *types.Info, n ast.Node) {
	switch n := n.(type) {
	case *ast.SelectorExpr:
		selection := info.Selections[n]
		if selection == nil {
			return
		}
		u.names = append(u.names, n.Sel.Name)
		// What a member is promoted through needs a value too.
		t := selection.Recv()
		for _, i := range selection.Index()[:len(selection.Index())-1] {
			field := sym.Deref(t).Underlying().(*types.Struct).Field(i)
			u.names, t = append(u.names, field.Name()), field.Type()
		}
	case *ast.TypeAssertExpr:
		if n.Type != nil {
			u.asserted = appendType(u.asserted, info.TypeOf(n.Type))
		}
	case *ast.CaseClause:
		for _, e := range n.List {
			if info.Types[e].IsType() {
				u.asserted = appendType(u.asserted, info.TypeOf(e))
			}
		}
	case *ast.CallExpr:
		if typeutil.StaticCallee(info, n) != nil {
			u.calls = append(u.calls, n)
		}
		callee := typeutil.Callee(info, n)
		if callee == nil || len(n.Args) == 0 || !strings.HasPrefix(callee.Name(), "Unmarshal") && callee.Name() != "Decode" {
			return
		}
		if target, ok := info.TypeOf(n.Args[len(n.Args)-1]).(*types.Pointer); ok {
			u.decoded = appendType(u.decoded, target.Elem())
		}
	}
}

func appendType(list []types.Type, t types.Type) []types.Type {
	if slices.ContainsFunc(list, func(other types.Type) bool { return types.Identical(t, other) }) {
		return list
	}
	return append(list, t)
}

// fields returns those of a struct's fields that are used, and that a test can set.
func (p *planner) fields(t types.Type, names []string) []*types.Var {
	return slices.DeleteFunc(sym.Fields(t), func(f *types.Var) bool {
		return !slices.Contains(names, f.Name()) || !f.Exported() && f.Pkg() != p.pkg
	})
}
