package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"
)

func TestAnalysis(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "testdata/library.go", nil, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	pkg, info, err := ssautil.BuildPackage(new(types.Config), fset, types.NewPackage("library", ""), []*ast.File{file}, ssa.InstantiateGenerics)
	if err != nil {
		t.Fatal(err)
	}
	axioms, err := parseAxioms(`
library *.Read = writes=0,1 dynamic
library open = opens=0 effects=filesystem
library Denied -= writes=0`)
	if err != nil {
		t.Fatal(err)
	}
	a := newAnalysis(pkg.Prog, axioms)
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && fn.Name.IsExported() {
			want := strings.TrimSpace(fn.Doc.Text())
			if got := a.describe(info.Defs[fn.Name].(*types.Func)).String(); got != want {
				t.Errorf("%s: got %q, want %q", fn.Name, got, want)
			}
		}
	}
}
