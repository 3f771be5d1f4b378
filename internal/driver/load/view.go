package load

import (
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/facts"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A view is the [facts.Imports] of one package: it takes each question to the
// library of the package that the name belongs to.
type view struct {
	*walk
	from  *node
	index facts.Index
	// err is the first failure of a library. The answer was then nil, so whatever
	// was made of the answers must be thrown away.
	err error

	hops       map[*Package]int        // how many packages lie between a direct import and each
	localTypes map[sym.Name]*code.Type // those of the functions handed out
}

func (v *view) Index() facts.Index { return v.index }

func (v *view) Summary(name sym.Name) *code.Summary {
	n, _ := v.home(name)
	if n == nil {
		return nil
	}
	summary, err := v.summaryIn(n, name)
	v.note(err)
	return summary
}

func (v *view) Func(name sym.Name) *code.Func {
	n, hops := v.home(name)
	if n == nil {
		return nil
	}
	fn, err := v.functionIn(n, name)
	if v.note(err); fn == nil {
		return nil
	}
	// Facts carry a body only so far, and verdicts must not depend on the driver.
	// A literal has no summary of its own, so it goes where its parent goes.
	if hops > facts.MaxHops && !name.IsLiteral() {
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
	n, _ := v.home(name)
	if n == nil {
		return nil
	}
	t, err := v.typeIn(n, name)
	v.note(err)
	return t
}

func (v *view) note(err error) {
	if err != nil && v.err == nil {
		v.err = importError{Cause(err)}
	}
}

// home returns the package of a name, or nil if it is in the standard library or
// not among the imports, which are all that the key of a result covers.
func (v *view) home(name sym.Name) (n *node, hops int) {
	if v.hops == nil {
		v.hops, v.localTypes = hopsFrom(v.from.Package), make(map[sym.Name]*code.Type)
	}
	path, _ := name.Split()
	p := v.graph.byPath[path]
	if hops, ok := v.hops[p]; ok {
		return v.nodes[p], hops
	}
	return nil, 0
}

// hopsFrom searches the imports outside the standard library, breadth first.
func hopsFrom(start *Package) map[*Package]int {
	hops := map[*Package]int{start: -1}
	for queue := []*Package{start}; len(queue) > 0; queue = queue[1:] {
		for _, imported := range queue[0].imports {
			if _, seen := hops[imported]; !seen && imported.Module != nil {
				hops[imported], queue = hops[queue[0]]+1, append(queue, imported)
			}
		}
	}
	delete(hops, start)
	return hops
}
