package facts

import (
	"go/types"
	"maps"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Type implements [code.Program].
func (p *Package) Type(name sym.Name) *code.Type {
	if t := p.types[name]; t != nil {
		return t
	}
	if name == "" || name[0] != '?' && known.InStandardLibrary(name.Package()) {
		return nil
	}
	var t *code.Type
	if !p.owns(name) {
		t = p.imports.Type(name)
	}
	// A directive on an alias marks a type whose own package knows nothing of it.
	if t == nil || p.marks(name) {
		if declared := p.lookup(name); declared != nil {
			firstParty := p.source.FirstParty && p.owns(name) || t != nil && t.FirstParty
			t = describeType(declared, firstParty, p.Marks, p.constants)
		}
	}
	p.types[name] = t
	return t
}

// marks reports whether the type has a mark.
func (p *Package) marks(name sym.Name) bool {
	for mark := range p.Marks {
		if mark.Type == name {
			return true
		}
	}
	return false
}

// lookup returns the type of that name, if this package can see it.
func (p *Package) lookup(name sym.Name) types.Type {
	if t := p.declared[name]; t != nil {
		return t
	}
	if p.visible == nil {
		p.visible = map[string]*types.Package{}
		p.addVisible(p.source.Types)
	}
	return typeIn(p.visible[name.Package()], name)
}

func (p *Package) addVisible(pkg *types.Package) {
	if p.visible[pkg.Path()] == nil {
		p.visible[pkg.Path()] = pkg
		for _, imported := range pkg.Imports() {
			p.addVisible(imported)
		}
	}
}

// typeIn returns the type that home, which may be nil, declares at its top level.
func typeIn(home *types.Package, name sym.Name) types.Type {
	if _, member := name.Split(); home != nil {
		if obj, ok := home.Scope().Lookup(member).(*types.TypeName); ok && !obj.IsAlias() {
			return obj.Type()
		}
	}
	return nil
}

// TypeIn describes a type that home declares at its top level, or returns nil.
// It needs only home's declarations to have been checked.
func TypeIn(home *types.Package, index Index, firstParty bool, name sym.Name) *code.Type {
	declared := typeIn(home, name)
	if declared == nil {
		return nil
	}
	return describeType(declared, firstParty, index.marks(), constantIndex{})
}

// LocalTypes returns the types in one of the package's own functions that no
// package can be asked for by name: unnamed structs, and those declared in a body.
func (p *Package) LocalTypes(fn sym.Name) (local []*code.Type) {
	if !p.Declares(fn) || p.Body(fn) == nil {
		return nil
	}
	mentioned := p.unitOf(fn).lowered.Types
	for _, name := range slices.Sorted(maps.Keys(mentioned)) {
		named, ok := mentioned[name].(*types.Named)
		if ok && (named.Obj().Pkg() == nil || typeIn(named.Obj().Pkg(), name) != nil) {
			continue
		}
		local = append(local, describeType(mentioned[name], p.source.FirstParty && p.owns(name), p.Marks, p.constants))
	}
	return local
}

// Declare makes t known to [Package.Type], and returns its ID.
func (p *Package) Declare(t types.Type) sym.TypeID {
	id := sym.IDOf(t)
	if named := sym.Named(t); named != nil {
		p.declared[id.Named()] = named.Origin()
	}
	return id
}
