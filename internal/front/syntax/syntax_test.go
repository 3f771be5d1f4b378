package syntax

import (
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
	"testing"
)

func body(t *testing.T, statements string) *ast.BlockStmt {
	t.Helper()
	e, err := parser.ParseExpr("func() {" + statements + "}")
	if err != nil {
		t.Fatal(err)
	}
	return e.(*ast.FuncLit).Body
}

func TestAssignments(t *testing.T) {
	var got []string
	for n := range ast.Preorder(body(t, "a, b.x = 1, 2; var c, d = f(); var e int")) {
		for target, value := range Assignments(n) {
			got = append(got, types.ExprString(target)+"="+types.ExprString(value))
		}
	}
	if want := []string{"a=1", "b.x=2", "c=f()", "d=f()"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHas(t *testing.T) {
	for statements, want := range map[string]bool{"if x { return }; f()": true, "f(func() { return })": false} {
		if got := Has[*ast.ReturnStmt](body(t, statements)); got != want {
			t.Errorf("%s: got %t, want %t", statements, got, want)
		}
	}
}
