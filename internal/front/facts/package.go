package facts

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/lower"
	"github.com/adaptlint/adaptlint/internal/front/summary"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// maxDependencySize is the size, in syntax nodes, up to which a dependency's
// function travels with its body. Getters, constructors and options fit.
const maxDependencySize = 400

// A Package is the code that one package can reach. It is a [code.Program], and
// is not safe for concurrent use.
//
// It summarises and lowers a function when it is first asked for it. No answer
// may depend on what was asked before: go vet asks for the whole API, the
// command only for what a trace needs, and its cache remembers some of that.
type Package struct {
	Marks standard.Marks
	Files []*ast.File // all but the tests

	source     lower.Package
	decls      []ast.Decl // those of Files
	imports    Imports
	bodies     Bodies
	summariser *summary.Summariser

	units    []*unit  // nil until one is needed
	writers  *writers // likewise
	byName   map[sym.Name]*unit
	literals map[*ast.FuncLit]literal // nil until one is needed
	visiting []*unit                  // those whose summaries are in the making

	funcs     map[sym.Name]*code.Func    // its own and others', once asked for
	summaries map[sym.Name]*code.Summary // others'
	types     map[sym.Name]*code.Type
	declared  map[sym.Name]types.Type   // by lowered code, or by [Package.Declare]
	visible   map[string]*types.Package // by import path; nil until one is needed
	constants constantIndex
}

// A unit is a function or initialiser of the package, with what has been worked
// out about it.
type unit struct {
	lower.Unit

	summary *summary.Func
	place   int // one more than its index in visiting, or 0
	lowest  int // the least place of the units in the making that it leads to
	order   int // its index in units

	lowered *lower.Result // nil until it is lowered
}

// Open returns the code of a package outside the standard library.
func Open(pass *analysis.Pass, imports Imports) *Package {
	p := &Package{
		Marks:     imports.Index().marks(),
		Files:     withoutTests(pass),
		source:    lower.Package{Fset: pass.Fset, Types: pass.Pkg, Info: pass.TypesInfo, Files: pass.Files, FirstParty: isFirstParty(pass)},
		imports:   imports,
		bodies:    checked{},
		funcs:     map[sym.Name]*code.Func{},
		summaries: map[sym.Name]*code.Summary{},
		types:     map[sym.Name]*code.Type{},
		declared:  map[sym.Name]types.Type{},
		constants: constantIndex{},
	}
	p.summariser = summary.New(p.source)
	for _, file := range p.Files {
		p.decls = append(p.decls, file.Decls...)
	}
	for _, decl := range p.decls {
		p.readMarks(decl)
	}
	return p
}

// Bodies supplies the bodies that a driver has left out of a dependency's syntax.
type Bodies interface {
	// Lacks reports whether the function's body is still left out.
	Lacks(*ast.FuncDecl) bool
	// Load puts the function's body into its declaration, and type-checks it, unless that is done.
	Load(*ast.FuncDecl)
	// Spelling returns the functions whose bodies are still left out, and have the identifier.
	Spelling(name string) []*ast.FuncDecl
}

// checked is the [Bodies] of a package from which none is left out.
type checked struct{}

func (checked) Lacks(*ast.FuncDecl) bool        { return false }
func (checked) Load(*ast.FuncDecl)              {}
func (checked) Spelling(string) []*ast.FuncDecl { return nil }

// OpenDependency is [Open] for a dependency whose bodies are checked as they are needed.
func OpenDependency(pass *analysis.Pass, imports Imports, bodies Bodies) *Package {
	p := Open(pass, imports)
	p.bodies = bodies
	return p
}

// Types returns the package as it was type-checked.
func (p *Package) Types() *types.Package { return p.source.Types }

// Index returns the index of the package and its imports.
func (p *Package) Index() Index {
	own := Index{Marks: slices.Collect(maps.Keys(p.Marks))}
	if p.mayFill() {
		own.Fillers = []sym.Name{code.FillersOf(p.source.Types.Path())}
	}
	return Merge(own, Index{Fillers: p.imports.Index().Fillers})
}

func (p *Package) owns(name sym.Name) bool { return name.Package() == p.source.Types.Path() }

// unitOf returns the unit of the package that is, or holds, the named function.
func (p *Package) unitOf(name sym.Name) *unit {
	if !p.owns(name) {
		return nil
	}
	p.allUnits()
	if u := cmp.Or(p.byName[name], p.fillerUnit(name)); u != nil || !name.IsLiteral() {
		return u
	}
	return cmp.Or(p.byName[name.Home()], p.byName[name.Home().Initialiser()])
}

// Declares reports whether the package has a function of that name.
func (p *Package) Declares(name sym.Name) bool {
	u := p.unitOf(name)
	return u != nil && u.Name == name
}

// Func implements [code.Program].
func (p *Package) Func(name sym.Name) *code.Func {
	f, ok := p.funcs[name]
	if !ok {
		if p.owns(name) {
			f = p.ownFunc(name)
		} else {
			f = p.imports.Func(name)
		}
		p.funcs[name] = f
	}
	return f
}

func (p *Package) ownFunc(name sym.Name) *code.Func {
	u := p.unitOf(name)
	if u == nil {
		return p.listing(name)
	}
	f := &code.Func{Name: name, FirstParty: p.source.FirstParty, Body: p.Body(name)}
	if name != u.Name {
		if f.Body == nil {
			return nil
		}
		return f // a literal, whose summary is part of the unit's
	}
	f.Mutable, f.Summary = u.Variable != nil && p.mutable(u.Variable), p.summarise(u).Summary
	if u.lowered != nil && u.lowered.Panic != "" {
		f.Summary.Opaque = "adaptlint failed on " + u.Name.Short() + ": " + u.lowered.Panic
	}
	return f
}

// Body returns the body of one of the package's own functions, or nil. Unlike
// [Package.Func], for first-party code it needs nothing from the imports.
func (p *Package) Body(name sym.Name) *code.Body {
	u := p.unitOf(name)
	if u == nil || u.Decl.Body == nil || !p.source.FirstParty && !worthLowering(u.Unit, p.summarise(u)) {
		return nil
	}
	return p.lower(u).Bodies[name]
}

// FirstPartyBody returns the body of a function, if it is first-party and the body is
// available. For the package's own functions it needs nothing from the imports.
func (p *Package) FirstPartyBody(name sym.Name) (body *code.Body, firstParty bool) {
	if p.owns(name) {
		return p.Body(name), p.unitOf(name) != nil
	}
	// Func is nil for a method of an interface.
	if !p.imports.IsFirstParty(name) || p.Func(name) == nil {
		return nil, false
	}
	return p.Func(name).Body, true
}

// Constructors returns the exported functions whose first result is of the type or points
// to it, if that is declared in this package or in one that it imports itself.
func (p *Package) Constructors(typ sym.Name) (names []sym.Name) {
	homes := append(p.Imported(), p.source.Types)
	i := slices.IndexFunc(homes, func(home *types.Package) bool { return home.Path() == typ.Package() })
	if i < 0 {
		return nil
	}
	for _, fn := range sym.Declared[*types.Func](homes[i]) {
		if !fn.Exported() || IsTestFile(p.source.Fset, fn.Pos()) {
			continue
		}
		if results := fn.Signature().Results(); results.Len() > 0 && sym.IDOf(results.At(0).Type()).Named() == typ {
			names = append(names, sym.NameOf(fn))
		}
	}
	return names
}

// Imported returns the packages that the package imports, but for its tests.
func (p *Package) Imported() []*types.Package { return importsOf(p.source.Info, p.Files) }

// PanicStack returns the stack of the panic that left one of the package's own
// functions without a body, if one did.
func (p *Package) PanicStack(name sym.Name) string {
	if u := p.unitOf(name); u != nil && u.lowered != nil {
		return u.lowered.Stack
	}
	return ""
}

// worthLowering reports whether following a dependency's function would tell
// more than its summary does.
func worthLowering(unit lower.Unit, f *summary.Func) bool {
	if _, listed := known.Lookup(unit.Name); listed || f.Size > maxDependencySize || f.Reflects || f.Size <= 1 {
		return false
	}
	if unit.Decl.Recv != nil && slices.Contains(known.Hooks, unit.Decl.Name.Name) {
		return false
	}
	return !f.Has(known.Network)
}

func (p *Package) lower(u *unit) *lower.Result {
	if u.lowered == nil {
		u.lowered = lower.Lower(p.source, u.Unit)
		if body := u.lowered.Bodies[u.Name]; body != nil && u.Variable != nil && p.source.FirstParty {
			body.Links = p.writers.settersOf(u.Variable)
		}
		maps.Copy(p.declared, u.lowered.Types)
	}
	return u.lowered
}

// Functions names the package's functions and initialisers, in source order.
func (p *Package) Functions() (names []sym.Name) {
	for _, u := range p.allUnits() {
		names = append(names, u.Name)
	}
	return names
}

// Loaders returns the init functions and the variables' initialisers of
// first-party code.
func (p *Package) Loaders() (loaders []*code.Func) {
	for _, u := range p.allUnits() {
		if u.Name.IsInitialiser() && p.Body(u.Name) != nil {
			loaders = append(loaders, p.Func(u.Name))
		}
	}
	return loaders
}
