// Package syntax answers small questions about Go syntax that go/ast does not.
package syntax

import (
	"go/ast"
	"go/token"
	"iter"
)

// Assignments returns each target of n with its value, if n is an assignment or the
// spec of a variable or constant. In a, b = f(), the call is the value of both.
func Assignments(n ast.Node) iter.Seq2[ast.Expr, ast.Expr] {
	return func(yield func(target, value ast.Expr) bool) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			pair(n.Lhs, n.Rhs, yield)
		case *ast.ValueSpec:
			pair(n.Names, n.Values, yield)
		}
	}
}

func pair[E ast.Expr](targets []E, values []ast.Expr, yield func(target, value ast.Expr) bool) {
	for i, target := range targets {
		if len(values) == 0 || !yield(target, values[min(i, len(values)-1)]) {
			return
		}
	}
}

// Variables returns the specs of the variable declarations among decls.
func Variables(decls ...ast.Decl) (specs []*ast.ValueSpec) {
	for _, decl := range decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.VAR {
			for _, spec := range decl.Specs {
				specs = append(specs, spec.(*ast.ValueSpec))
			}
		}
	}
	return specs
}

// Has reports whether root has a node of type N outside any function literal.
func Has[N ast.Node](root ast.Node) (found bool) {
	ast.Inspect(root, func(n ast.Node) bool {
		_, isWanted := n.(N)
		_, isLiteral := n.(*ast.FuncLit)
		found = found || isWanted
		return !found && !isLiteral
	})
	return found
}
