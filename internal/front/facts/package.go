package facts

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"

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
type Package struct {
	Marks    standard.Marks
	Files    []*ast.File // all but the tests
	Literals map[*ast.FuncLit]sym.Name
	// Loaders holds the init functions and the variables' initialisers.
	Loaders []*code.Func

	source     lower.Package
	firstParty bool
	imports    []*Table
	funcs      map[sym.Name]*code.Func // its own
	pending    map[sym.Name]lower.Unit // those to lower if its API reaches them
	unpacked   map[sym.Name]*code.Func // those of other packages
	types      map[sym.Name]*code.Type
	declared   map[sym.Name]types.Type // types not yet described
}

// translate summarises every function, and lowers those of first-party code.
func (p *Package) translate() {
	units, mutable := unitsOf(p.source, p.Files)
	if p.firstParty {
		units = append(namelessUnits(p.source, p.Files), units...)
	}
	summaries := summary.Summarise(p.source, units, p.firstParty, p)
	for _, unit := range units {
		f := &code.Func{Name: unit.Name, FirstParty: p.firstParty, Mutable: mutable[unit.Name], Summary: summaries[unit.Name].Summary}
		p.funcs[unit.Name] = f
		switch {
		case unit.Decl.Body == nil:
		case p.firstParty:
			if p.lower(unit); f.Body != nil && unit.Name.IsInitialiser() {
				p.Loaders = append(p.Loaders, f)
			}
		case worthLowering(unit, summaries[unit.Name]):
			p.pending[unit.Name] = unit
		}
	}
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
	return !f.Has(known.Network)
}

// lower gives the unit its body, and adds the literals in it.
func (p *Package) lower(unit lower.Unit) {
	lowered, err := lower.Lower(p.source, unit)
	if err != nil {
		p.funcs[unit.Name].Summary.Opaque = "adaptlint failed on " + unit.Name.Short() + ": " + err.Error()
		return
	}
	for name, body := range lowered.Bodies {
		if p.funcs[name] == nil {
			p.funcs[name] = &code.Func{Name: name, FirstParty: p.firstParty}
		}
		p.funcs[name].Body = body
	}
	maps.Copy(p.Literals, lowered.Literals)
	for name, t := range lowered.Types {
		p.declare(name, t)
	}
}

// Func implements [code.Program].
func (p *Package) Func(name sym.Name) *code.Func {
	if f := p.funcs[name]; f != nil {
		return f
	}
	f, ok := p.unpacked[name]
	if !ok {
		f = p.foreignFunc(name).unpack()
		p.unpacked[name] = f
	}
	return f
}

// foreignFunc returns the fullest, and then the nearest, copy among the imports.
func (p *Package) foreignFunc(name sym.Name) FuncEntry {
	var best FuncEntry
	for _, table := range p.imports {
		entry, ok := find(table.Funcs, name)
		if ok && (best.Name == "" || entry.Body != nil && (best.Body == nil || entry.Hops < best.Hops)) {
			best = entry
		}
	}
	return best
}

// Type implements [code.Program].
func (p *Package) Type(name sym.Name) *code.Type {
	t, ok := p.types[name]
	if !ok {
		if entry, ok := p.foreignType(name); ok {
			t, _ = entry.Type.Unpack() // a damaged type is unknown, and so unproven
		} else {
			t = p.describe(name)
		}
		p.types[name] = t
	}
	return t
}

func (p *Package) foreignType(name sym.Name) (TypeEntry, bool) {
	for _, table := range p.imports {
		if entry, ok := find(table.Types, name); ok {
			return entry, true
		}
	}
	return TypeEntry{}, false
}

// describe returns nil unless the type is declared, and outside the standard library.
func (p *Package) describe(name sym.Name) *code.Type {
	path, _ := name.Split()
	if p.declared[name] == nil || name[0] != '?' && known.InStandardLibrary(path) {
		return nil
	}
	described := describeType(p.declared[name], p.Marks)
	described.FirstParty = p.firstParty && path == p.source.Types.Path()
	return described
}

// Declare makes t known to [Package.Type], and returns its ID.
func (p *Package) Declare(t types.Type) sym.TypeID {
	id := sym.IDOf(t)
	if named := sym.Named(t); named != nil {
		p.declare(id.Named(), named.Origin())
	}
	return id
}

func (p *Package) declare(name sym.Name, t types.Type) {
	if p.declared[name] != nil {
		return
	}
	p.declared[name] = t
	if p.types[name] == nil {
		delete(p.types, name) // it was unknown
	}
}
