// Package facts carries functions and types from each package to its importers.
//
// It uses one package fact and no object facts, and reads only the facts of
// direct imports, because go vet keeps no others. Each fact therefore repeats
// what its package's API reaches in other packages. It knows no settings, so
// that its results can be cached whatever they are.
package facts

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/lower"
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
	p := &Package{
		Marks:      standard.Marks{},
		Literals:   map[*ast.FuncLit]sym.Name{},
		source:     lower.Package{Fset: pass.Fset, Types: pass.Pkg, Info: pass.TypesInfo, Files: pass.Files},
		firstParty: isFirstParty(pass),
		funcs:      map[sym.Name]*code.Func{},
		pending:    map[sym.Name]lower.Unit{},
		unpacked:   map[sym.Name]*code.Func{},
		types:      map[sym.Name]*code.Type{},
		declared:   map[sym.Name]types.Type{},
	}
	for _, file := range pass.Files {
		if !IsTestFile(pass.Fset, file.FileStart) {
			p.Files = append(p.Files, file)
		}
	}
	p.readImports(pass)
	p.readMarks(pass)
	p.translate()
	pass.ExportPackageFact(p.export())
	if !p.firstParty {
		return (*Package)(nil), nil
	}
	return p, nil
}

func (p *Package) readImports(pass *analysis.Pass) {
	// Only what the files import: a test's imports must not change the result.
	var imports []*types.Package
	for _, file := range p.Files {
		for _, spec := range file.Imports {
			if name := pass.TypesInfo.PkgNameOf(spec); name != nil {
				imports = append(imports, name.Imported())
			}
		}
	}
	slices.SortFunc(imports, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	for _, imported := range slices.Compact(imports) {
		if table := new(Table); pass.ImportPackageFact(imported, table) {
			p.imports = append(p.imports, table)
			for _, mark := range table.Marks {
				p.Marks[mark] = true
			}
		}
	}
}

func (p *Package) readMarks(pass *analysis.Pass) {
	for _, file := range p.Files {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.GenDecl)
			if !ok {
				continue
			}
			for _, spec := range decl.Specs {
				spec, ok := spec.(*ast.TypeSpec)
				if !ok {
					continue
				}
				for _, d := range directive.OnSpec(decl, spec.Doc) {
					if named := sym.Named(pass.TypesInfo.TypeOf(spec.Name)); named != nil {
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
