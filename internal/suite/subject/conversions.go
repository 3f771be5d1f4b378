package subject

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// convertedTo returns the functions that the files assign or convert to a function type
// with the name: the literals, and the objects that identifiers stand for.
func convertedTo(name string, info *types.Info, files []*ast.File) (map[ast.Node]bool, map[types.Object]bool) {
	literals, objects := map[ast.Node]bool{}, map[types.Object]bool{}
	for _, file := range files {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			e, ok := n.(ast.Expr)
			if !ok {
				return true
			}
			if _, isFunc := info.TypeOf(e).(*types.Signature); !isFunc {
				return true
			}
			if t := expectedType(info, e, stack); t == nil || sym.Named(t) == nil || sym.Named(t).Obj().Name() != name {
				return true
			}
			if lit, ok := ast.Unparen(e).(*ast.FuncLit); ok {
				literals[lit] = true
			} else if obj := typeutil.Callee(info, &ast.CallExpr{Fun: e}); obj != nil { // f, x.f or f[T]
				objects[obj] = true
			}
			return true
		})
	}
	return literals, objects
}

// expectedType returns the type that the place of e calls for, or nil.
func expectedType(info *types.Info, e ast.Expr, stack []ast.Node) types.Type {
	switch parent := stack[len(stack)-1].(type) {
	case *ast.ValueSpec:
		return info.TypeOf(parent.Type)
	case *ast.AssignStmt:
		if i := slices.Index(parent.Rhs, e); i >= 0 {
			return info.TypeOf(parent.Lhs[i])
		}
	case *ast.CallExpr:
		return parameterType(info, parent, slices.Index(parent.Args, e))
	case *ast.CompositeLit:
		return elementType(info.TypeOf(parent), slices.Index(parent.Elts, e))
	case *ast.KeyValueExpr:
		key, _ := parent.Key.(*ast.Ident)
		if field, ok := info.Uses[key].(*types.Var); ok && field.IsField() {
			return field.Type()
		}
		return elementType(info.TypeOf(stack[len(stack)-2].(ast.Expr)), 0)
	case *ast.ReturnStmt:
		if sig := enclosingSignature(info, stack); sig != nil && sig.Results().Len() == len(parent.Results) {
			return sig.Results().At(slices.Index(parent.Results, e)).Type()
		}
	}
	return nil
}

// parameterType returns the type of the ith parameter, or the one that is converted to.
func parameterType(info *types.Info, call *ast.CallExpr, i int) types.Type {
	fun := info.Types[call.Fun]
	if i < 0 || fun.Type == nil {
		return nil
	}
	sig, ok := sym.Core(fun.Type).(*types.Signature)
	switch {
	case fun.IsType():
		return fun.Type
	case !ok || sig.Params().Len() == 0:
		return nil
	case sig.Variadic() && i >= sig.Params().Len()-1:
		return sym.Element(sig.Params().At(sig.Params().Len() - 1).Type())
	}
	return sig.Params().At(min(i, sig.Params().Len()-1)).Type()
}

func elementType(literal types.Type, i int) types.Type {
	if literal == nil || i < 0 {
		return nil
	}
	if s, ok := sym.Deref(literal).Underlying().(*types.Struct); ok {
		return s.Field(i).Type()
	}
	return sym.Element(sym.Deref(literal))
}

func enclosingSignature(info *types.Info, stack []ast.Node) (sig *types.Signature) {
	for _, n := range stack {
		switch n := n.(type) {
		case *ast.FuncLit:
			sig, _ = info.TypeOf(n).(*types.Signature)
		case *ast.FuncDecl:
			sig, _ = info.TypeOf(n.Name).(*types.Signature)
		}
	}
	return sig
}
