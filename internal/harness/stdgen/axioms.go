package main

import (
	_ "embed"
	"fmt"
	"go/types"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/known/stdlib"
	"github.com/adaptlint/adaptlint/internal/sym"
)

//go:embed axioms.txt
var axiomsText string

// An axiom is what is stated about a function, and not derived from its source.
type axiom struct {
	stdlib.Behaviour                  // what it does
	complete         bool             // and it does nothing else, so its body is not analysed
	denied           stdlib.Behaviour // what its body seems to do, and does not
}

// The operators of axioms.txt.
const (
	replaces = "="
	adds     = "+="
	denies   = "-="
)

// A row is a statement about the members of some packages that match its patterns.
type row struct {
	packages, members []string
	operator          string
	stdlib.Behaviour
}

type axioms struct {
	rows    []row
	matched map[query]axiom
}

type query struct {
	name    sym.Name
	dynamic bool
}

// parseAxioms reads the format that the head of axioms.txt describes.
func parseAxioms(text string) (axioms, error) {
	a := axioms{matched: map[query]axiom{}}
	for line := range strings.Lines(strings.ReplaceAll(text, "\n\t", " ")) {
		words := strings.Fields(line)
		if len(words) == 0 || strings.HasPrefix(line, "#") {
			continue
		}
		at := slices.IndexFunc(words, func(word string) bool { return word == replaces || word == adds || word == denies })
		if at < 2 {
			return axioms{}, fmt.Errorf("axioms.txt: %q lacks a package, a member or an operator", line)
		}
		b, err := stdlib.Parse(strings.Join(words[at+1:], " "))
		if err != nil {
			return axioms{}, fmt.Errorf("axioms.txt: %q: %w", line, err)
		}
		a.rows = append(a.rows, row{strings.Split(words[0], ","), words[1:at], words[at], b})
	}
	return a, nil
}

func (a axioms) find(q query) axiom {
	found, ok := a.matched[q]
	if ok || q.name == "" {
		return found
	}
	pkg, member := q.name.Split()
	inPackage := func(pattern string) bool {
		prefix, below := strings.CutSuffix(pattern, "...")
		return pkg == pattern || below && strings.HasPrefix(pkg, prefix)
	}
	isMember := func(pattern string) bool {
		ok, _ := path.Match(pattern, member)
		return ok
	}
	stated := false
	for _, r := range a.rows {
		if r.Dynamic != q.dynamic || !slices.ContainsFunc(r.packages, inPackage) || !slices.ContainsFunc(r.members, isMember) {
			continue
		}
		if r.operator == denies {
			found.denied = found.denied.Union(r.Behaviour)
		} else if !stated {
			found.Behaviour, found.complete, stated = r.Behaviour, r.operator == replaces, true
		}
	}
	a.matched[q] = found
	return found
}

// about returns the axiom about a function, or the zero axiom.
func (a axioms) about(name sym.Name) axiom { return a.find(query{name, false}) }

// contract returns the axiom about an interface method, and whether there is
// one. Without one, the method is a getter.
func (a axioms) contract(method *types.Func) (axiom, bool) {
	if found := a.find(query{sym.NameOf(method), true}); found.complete {
		return found, true
	}
	return axiom{Behaviour: stdlib.Behaviour{Returns: sym.ParamAt(0), Dynamic: true}}, false
}

// isCache reports whether the library keeps the variable for itself.
func (a axioms) isCache(v *ssa.Global) bool {
	return v.Object() == nil || slices.Contains(a.about(sym.NameOf(v.Object())).denied.Effects, known.Globals)
}

// assume adds the consequences of a call that behaves as b.
func (f *frame) assume(b stdlib.Behaviour, sig *types.Signature, in invocation) {
	var written, kept set
	for i, param := range sym.Params(sig) {
		arg, t := in.args[i], param.Type()
		if arg.IsEmpty() {
			continue
		}
		if b.Writes.Has(i) {
			written.UnionWith(arg)
			if isUntyped(t) {
				f.write(f.everything(arg))
			}
		}
		if b.Keeps.Has(i) {
			kept.UnionWith(arg)
		}
		for r := range in.results {
			if b.Returns.Has(i) && b.Dynamic {
				in.results[r].UnionWith(f.unlessBoxed(arg))
			} else if b.Returns.Has(i) {
				in.results[r].UnionWith(f.everything(arg))
			}
		}
		if b.Calls.Has(i) {
			f.callBack(arg, t, b.Methods, in.later)
		}
		if b.Later.Has(i) {
			f.callBack(arg, t, b.Methods, true)
		}
	}
	f.write(&written)
	f.hold(f.unlessBoxed(&written), &kept)
}

// unlessBoxed returns the values for which a contract stands in. For the others
// the method itself is analysed.
func (f *frame) unlessBoxed(values *set) *set {
	out := new(set)
	for _, n := range f.members(values) {
		if n.object.kind != box {
			out.Insert(n.id)
		}
	}
	return out
}

// callBack records calls of a function, or of the methods of all that a value holds.
func (f *frame) callBack(arg *set, t types.Type, methods []string, later bool) {
	if _, isFunc := sym.Core(t).(*types.Signature); isFunc || len(methods) == 0 {
		f.postpone(arg, "", nil, invocation{later: later})
		return
	}
	held := f.everything(arg)
	for _, method := range methods {
		f.postpone(held, method, nil, invocation{later: later})
	}
}
