package library

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"sync"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/lower"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// models returns the models, by their own names and by those of what they
// stand for. The source is part of the build, so an error in it is a bug.
var models = sync.OnceValue(func() map[sym.Name]*code.Func {
	pkg := lower.Package{Fset: token.NewFileSet(), Info: lower.NewInfo()}
	file, err := parser.ParseFile(pkg.Fset, "models.go", known.Models, parser.ParseComments)
	if err != nil {
		panic(err)
	}
	pkg.Files = []*ast.File{file}
	if pkg.Types, err = new(types.Config).Check(known.ModelPackage, pkg.Fset, pkg.Files, pkg.Info); err != nil {
		panic(err)
	}
	all := map[sym.Name]*code.Func{}
	for _, decl := range file.Decls {
		decl, ok := decl.(*ast.FuncDecl)
		if !ok {
			continue
		}
		own := sym.NameOf(pkg.Info.Defs[decl.Name])
		lowered := lower.Lower(pkg, lower.Unit{Name: own, Decl: decl})
		if lowered.Panic != "" {
			panic(lowered.Panic + "\n" + lowered.Stack)
		}
		for name, body := range lowered.Bodies {
			all[name] = &code.Func{Name: name, Body: body}
		}
		for _, comment := range decl.Doc.List {
			if names, ok := strings.CutPrefix(comment.Text, "//model:"); ok {
				for name := range strings.FieldsSeq(names) {
					all[sym.Name(name)] = all[own]
				}
			}
		}
	}
	return all
})
