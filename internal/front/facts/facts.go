// Package facts carries functions and types from each package to its importers.
//
// It uses one package fact and no object facts, and reads only the facts of
// direct imports, because go vet keeps no others. Each fact therefore repeats
// what its package's API reaches in other packages. It knows no settings, so
// that its results can be cached whatever they are.
//
// The command has every package's source at hand, and so needs no facts: it gives
// [Open] an [Imports] that asks each function's own package for it.
package facts

import (
	"go/ast"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/standard/directive"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Analyzer exports a package's code. Its result is a [*Package], which is nil
// outside first-party code.
var Analyzer = &analysis.Analyzer{
	Name:       "adaptfacts",
	Doc:        "export each package's functions in the form that adaptlint follows",
	Run:        run,
	FactTypes:  []analysis.Fact{new(Table)},
	ResultType: reflect.TypeFor[*Package](),
}

func run(pass *analysis.Pass) (any, error) {
	if IsStandard(pass.Pkg.Path(), pass.Module) {
		return (*Package)(nil), nil
	}
	imports := tablesOf(pass, withoutTests(pass))
	p := Open(pass, imports)
	pass.ExportPackageFact(p.export(imports))
	if !p.source.FirstParty {
		return (*Package)(nil), nil
	}
	return p, nil
}

func withoutTests(pass *analysis.Pass) []*ast.File {
	return slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool { return IsTestFile(pass.Fset, file.FileStart) })
}

// readMarks adds the marks that the directives on decl make.
func (p *Package) readMarks(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if fn := p.source.Info.Defs[decl.Name]; fn != nil && p.source.FirstParty {
			for _, capability := range directive.Allowed(directive.In(decl.Doc)) {
				p.Marks[standard.Allowance(sym.NameOf(fn), capability)] = true
			}
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			if spec, ok := spec.(*ast.TypeSpec); ok {
				for _, d := range directive.OnSpec(decl, spec.Doc) {
					if named := sym.Named(p.source.Info.TypeOf(spec.Name)); named != nil {
						p.mark(sym.NameOf(named.Obj()), d)
					}
				}
			}
		}
	}
}

func (p *Package) mark(t sym.Name, d directive.Directive) {
	if d.Verb != directive.Allow {
		p.Marks[standard.Mark{Type: t, Verb: d.Verb}] = true
		return
	}
	for _, capability := range d.Names {
		p.Marks[standard.Allowance(t, capability)] = true
	}
}

// IsTestFile reports whether pos is in a _test.go file.
func IsTestFile(fset *token.FileSet, pos token.Pos) bool {
	file := fset.File(pos)
	return file != nil && strings.HasSuffix(file.Name(), "_test.go")
}
