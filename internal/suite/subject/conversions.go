package subject

import (
	"go/ast"
	"go/types"
	"slices"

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
			if t := sym.Named(expectedType(info, e, stack)); t == nil || t.Obj().Name() != name {
				return true
			}
			switch e := uninstantiated(e).(type) {
			case *ast.FuncLit:
				literals[e] = true
			case *ast.Ident:
				objects[originOf(info.Uses[e])] = true
			case *ast.SelectorExpr:
				objects[originOf(info.Uses[e.Sel])] = true
			}
			return true
		})
	}
	delete(objects, nil)
	return literals, objects
}

func uninstantiated(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return e.X
	case *ast.IndexListExpr:
		return e.X
	}
	return ast.Unparen(e)
}

func originOf(obj types.Object) types.Object {
	if fn, ok := obj.(*types.Func); ok {
		return fn.Origin()
	}
	return obj
}

// expectedType returns the type that the place of e calls for, or an invalid one.
func expectedType(info *types.Info, e ast.Expr, stack []ast.Node) types.Type {
	var t types.Type
	switch parent := stack[len(stack)-1].(type) {
	case *ast.ValueSpec:
		if parent.Type != nil {
			t = info.TypeOf(parent.Type)
		}
	case *ast.AssignStmt:
		if i := slices.Index(parent.Rhs, e); i >= 0 {
			t = info.TypeOf(parent.Lhs[i])
		}
	case *ast.CallExpr:
		t = parameterType(info, parent, slices.Index(parent.Args, e))
	case *ast.CompositeLit:
		t = elementType(info.TypeOf(parent), slices.Index(parent.Elts, e))
	case *ast.KeyValueExpr:
		if key, ok := parent.Key.(*ast.Ident); ok && isField(info.Uses[key]) {
			t = info.TypeOf(key)
		} else {
			t = elementType(info.TypeOf(stack[len(stack)-2].(ast.Expr)), 0)
		}
	case *ast.ReturnStmt:
		if sig := enclosingSignature(info, stack); sig != nil && sig.Results().Len() == len(parent.Results) {
			t = sig.Results().At(slices.Index(parent.Results, e)).Type()
		}
	}
	if t == nil {
		return types.Typ[types.Invalid]
	}
	return t
}

func isField(obj types.Object) bool {
	v, ok := obj.(*types.Var)
	return ok && v.IsField()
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
