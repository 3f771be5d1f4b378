package outline

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/front/lower"
)

// The tests of package facts show that a body which is loaded gives what one checked
// with its package does.

func deferBodies(t *testing.T, src string) (*Deferred, *ast.File) {
	t.Helper()
	d, pass := new(Deferred), &analysis.Pass{Fset: token.NewFileSet(), TypesInfo: lower.NewInfo()}
	file, err := d.Parse(pass.Fset, "p.go", []byte(src))
	if err != nil {
		t.Fatal(err)
	}
	if pass.Pkg, err = new(types.Config).Check("p", pass.Fset, []*ast.File{file}, pass.TypesInfo); err != nil {
		t.Fatal(err)
	}
	d.Checked(pass)
	return d, file
}

func TestSpelling(t *testing.T) {
	d, _ := deferBodies(t, `package p
var v, vv int
func first() {v++}
func last() int {return vv + v}
func longer() { vv++ }
func comment() {
	// v
}
`)
	var got []string
	for _, decl := range d.Spelling("v") {
		got = append(got, decl.Name.Name)
	}
	if slices.Sort(got); !slices.Equal(got, []string{"first", "last"}) {
		t.Errorf("got %v", got)
	}
}

func TestBodyFailsWhenItIsLoaded(t *testing.T) {
	d, file := deferBodies(t, "package p\n\n// F is broken.\nfunc F() int {\n\t// here:\n\treturn missing\n}\n")
	var got error
	d.Fail = func(err error) { got = err }
	if d.Load(file.Decls[0].(*ast.FuncDecl)); got == nil || !strings.HasPrefix(got.Error(), "p.go:6:9: undefined") {
		t.Errorf("got the error %v", got)
	}
}

func TestLineDirectivesKeepBodiesInPlace(t *testing.T) {
	d, file := deferBodies(t, "package p\nfunc F() {\n//line p.y:7\n\tprintln()\n}\n")
	if d.Lacks(file.Decls[0].(*ast.FuncDecl)) {
		t.Error("the body was kept back, and the directive with it")
	}
}
