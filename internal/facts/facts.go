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

	"github.com/adaptlint/adaptlint/internal/code"
	"github.com/adaptlint/adaptlint/internal/directive"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/lower"
	"github.com/adaptlint/adaptlint/internal/shape"
	"github.com/adaptlint/adaptlint/internal/summary"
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

// maxDependencySize is the size, in syntax nodes, up to which a dependency's
// function travels with its body. Getters, constructors and options fit.
const maxDependencySize = 400

// A Package is the code that one package can reach. It is a [code.Program].
type Package struct {
	Marks    shape.Marks
	Files    []*ast.File // all but the tests
	Literals map[*ast.FuncLit]code.Name
	// Loaders holds the init functions and the variables' initialisers.
	Loaders []*code.Func

	path       string
	firstParty bool
	funcs      map[code.Name]*code.Func
	types      map[code.Name]*code.Type
	declared   map[code.Name]types.Type // types not yet described
	imports    []*Table
}

// IsFirstParty reports whether the package is in the module or workspace being
// checked, or in a folder that replaces a module.
func IsFirstParty(pass *analysis.Pass) bool {
	return pass.Module != nil && pass.Module.Path != "" && pass.Module.Version == "" && !isStandard(pass)
}

func isStandard(pass *analysis.Pass) bool {
	if pass.Module != nil && pass.Module.Path != "" && pass.Module.Path != "std" {
		return pass.Module.Path == "cmd"
	}
	return known.InStandardLibrary(pass.Pkg.Path()) || strings.HasPrefix(pass.Pkg.Path(), "cmd/")
}

func run(pass *analysis.Pass) (any, error) {
	if isStandard(pass) {
		return (*Package)(nil), nil
	}
	p := &Package{
		Marks:      shape.Marks{},
		path:       pass.Pkg.Path(),
		firstParty: IsFirstParty(pass),
		funcs:      map[code.Name]*code.Func{},
		types:      map[code.Name]*code.Type{},
	}
	for _, file := range pass.Files {
		if !IsTestFile(pass.Fset, file.FileStart) {
			p.Files = append(p.Files, file)
		}
	}
	p.readImports(pass)
	p.readMarks(pass)
	p.translate(lower.Package{Fset: pass.Fset, Types: pass.Pkg, Info: pass.TypesInfo, Files: pass.Files})
	pass.ExportPackageFact(p.export(pass))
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
					if named := shape.Named(pass.TypesInfo.TypeOf(spec.Name)); named != nil {
						p.mark(shape.NameOf(named.Obj()), d)
					}
				}
			}
		}
	}
}

func (p *Package) mark(t code.Name, d directive.Directive) {
	if d.Verb != directive.Allow {
		p.Marks[shape.Mark{Type: t, Verb: d.Verb}] = true
		return
	}
	for _, capability := range d.Names {
		p.Marks[shape.Allowance(t, capability)] = true
	}
}

// translate summarises every function, and lowers those worth following.
func (p *Package) translate(pkg lower.Package) {
	units, mutable := unitsOf(pkg, p.Files)
	if p.firstParty {
		units = append(namelessUnits(pkg, p.Files), units...)
	}
	summaries := summary.Summarise(pkg, units, p.firstParty, p)
	var wanted []lower.Unit
	for _, unit := range units {
		p.funcs[unit.Name] = &code.Func{
			Name: unit.Name, FirstParty: p.firstParty, Mutable: mutable[unit.Name], Summary: summaries[unit.Name].Summary,
		}
		if unit.Decl.Body != nil && (p.firstParty || worthLowering(unit, summaries[unit.Name])) {
			wanted = append(wanted, unit)
		}
	}
	lowered := lower.Lower(pkg, wanted)
	for name, body := range lowered.Bodies {
		if p.funcs[name] == nil {
			p.funcs[name] = &code.Func{Name: name, FirstParty: p.firstParty}
		}
		p.funcs[name].Body = body
	}
	for name, cause := range lowered.Failed {
		p.funcs[name].Summary.Opaque = "adaptlint failed on " + name.Short() + ": " + cause
	}
	for _, unit := range wanted {
		if f := p.funcs[unit.Name]; f.Body != nil && unit.Name.IsInitialiser() {
			p.Loaders = append(p.Loaders, f)
		}
	}
	p.Literals, p.declared = lowered.Literals, lowered.Types
}

// worthLowering reports whether following a dependency's function would tell
// more than its summary does.
func worthLowering(unit lower.Unit, f *summary.Func) bool {
	if _, listed := known.Lookup(unit.Name); listed || f.Size > maxDependencySize || f.Reflects || f.Size <= 1 {
		return false
	}
	if slices.Contains(known.Hooks, unit.Decl.Name.Name) {
		return false
	}
	return !f.Has(code.Network)
}

// Func implements [code.Program].
func (p *Package) Func(name code.Name) *code.Func {
	if f := p.funcs[name]; f != nil {
		return f
	}
	return p.foreignFunc(name).Func
}

// foreignFunc returns the fullest, and then the nearest, copy among the imports.
func (p *Package) foreignFunc(name code.Name) Entry {
	var best Entry
	for _, table := range p.imports {
		entry, ok := table.entry(name)
		if ok && (best.Func == nil || entry.Func.Body != nil && (best.Func.Body == nil || entry.Hops < best.Hops)) {
			best = entry
		}
	}
	return best
}

// Type implements [code.Program]. It is not safe for concurrent use.
func (p *Package) Type(name code.Name) *code.Type {
	if t, ok := p.types[name]; ok {
		return t
	}
	var described *code.Type
	for _, table := range p.imports {
		if described = table.typeNamed(name); described != nil {
			break
		}
	}
	path, _ := name.Split()
	if t := p.declared[name]; described == nil && t != nil && (name[0] == '?' || !known.InStandardLibrary(path)) {
		described = p.Marks.Describe(t)
		described.FirstParty = p.firstParty && path == p.path
	}
	p.types[name] = described
	return described
}

// Declare makes t known to [Package.Type], and returns its ID.
func (p *Package) Declare(t types.Type) code.TypeID {
	id := shape.IDOf(t)
	if named := shape.Named(t); named != nil && p.declared[id.Named()] == nil {
		p.declared[id.Named()] = named.Origin()
		delete(p.types, id.Named())
	}
	return id
}

// IsTestFile reports whether pos is in a _test.go file.
func IsTestFile(fset *token.FileSet, pos token.Pos) bool {
	file := fset.File(pos)
	return file != nil && strings.HasSuffix(file.Name(), "_test.go")
}
