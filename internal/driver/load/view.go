package load

import (
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/facts"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A view is the [facts.Imports] of one package: it takes each question to the
// library of the package that the name belongs to. Names come only from the
// package's own code and from earlier answers, so that package is always among
// its imports, direct or not, and its key covers the answer.
type view struct {
	*walk
	from  *node
	index facts.Index
	// err is the first failure of a library. The answer was then nil, so whatever
	// was made of the answers must be thrown away.
	err error

	near       map[*Package]bool       // whose bodies it gets; nil until it asks for one
	localTypes map[sym.Name]*code.Type // those of the functions handed out
}

func (v *view) Index() facts.Index { return v.index }

func (v *view) IsFirstParty(name sym.Name) bool {
	n := v.home(name)
	return n != nil && n.FirstParty()
}

func (v *view) Summary(name sym.Name) *code.Summary {
	return ask(v, name, func(a *answers) map[sym.Name]*code.Summary { return a.Summaries }, func(n *node) (*code.Summary, error) {
		pkg, err := v.open(n)
		if err != nil {
			return nil, err
		}
		return pkg.Summary(name), nil
	})
}

func (v *view) Func(name sym.Name) *code.Func {
	fn := ask(v, name, func(a *answers) map[sym.Name]*function { return a.Funcs }, func(n *node) (*function, error) {
		pkg, err := v.open(n)
		if err != nil || pkg.Func(name) == nil {
			return nil, err
		}
		return &function{pkg.Func(name), pkg.LocalTypes(name)}, nil
	})
	if fn == nil {
		return nil
	}
	if v.near == nil {
		v.near, v.localTypes = near(v.from.Package), make(map[sym.Name]*code.Type)
	}
	// Under go vet a body travels only a few imports up. It is withheld here at the same
	// distance, so that verdicts do not depend on the driver.
	// A literal has no summary of its own, so it goes where its parent goes.
	if !v.near[v.home(name).Package] && !name.IsLiteral() {
		bodiless := *fn.Code
		bodiless.Body = nil
		return &bodiless
	}
	for _, t := range fn.LocalTypes {
		if v.localTypes[t.Name] == nil {
			v.localTypes[t.Name] = t
		}
	}
	return fn.Code
}

func (v *view) Type(name sym.Name) *code.Type {
	if t := v.localTypes[name]; t != nil {
		return t
	}
	return ask(v, name, func(a *answers) map[sym.Name]*code.Type { return a.Types }, func(n *node) (*code.Type, error) {
		rec, err := n.record()
		if err != nil {
			return nil, err
		}
		api, err := n.types()
		if err != nil {
			return nil, err
		}
		_, member := name.Split()
		if obj := api.Scope().Lookup(member); obj != nil && (n.seesSketch || v.sketches(n)) && (holes{}).in(obj.Type()) {
			return nil, v.giveUpSketches()
		}
		if t := facts.TypeIn(api, rec.Index, n.FirstParty(), name); t != nil {
			return t, nil
		}
		pkg, err := v.open(n) // for a type that the outline leaves out
		if err != nil {
			return nil, err
		}
		return facts.TypeIn(pkg.Types(), rec.Index, n.FirstParty(), name), nil
	})
}

func (v *view) note(err error) {
	if err != nil && v.err == nil {
		v.err = importError{Cause(err)}
	}
}

// home returns the package of a name, or nil if it has none or is in the standard library.
func (v *view) home(name sym.Name) *node {
	path, _ := name.Split()
	if p := v.graph.ByPath[path]; p != nil && p.Module != nil {
		return v.nodes[p]
	}
	return nil
}

// near returns the direct imports of start, and those within [facts.MaxHops] of them.
func near(start *Package) map[*Package]bool {
	found, ring := make(map[*Package]bool), []*Package{start}
	for range facts.MaxHops + 1 {
		var next []*Package
		for _, p := range ring {
			for _, imported := range p.imports {
				if !found[imported] && imported.Module != nil {
					found[imported], next = true, append(next, imported)
				}
			}
		}
		ring = next
	}
	return found
}
