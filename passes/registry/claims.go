package registry

import (
	"cmp"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A claim is an ID that is taken, in a registry that the whole program shares,
// whenever a package is linked in.
type claim struct {
	Registry sym.Name // the function, or the variable whose method is called
	ID       string
	Package  string
	Place    string // file:line:column, without the folder

	// These are known only in the package being checked.
	pos token.Pos
	by  *code.Func
}

func (c claim) clashes(other claim) bool {
	return c.Registry == other.Registry && c.ID == other.ID && (c.Package != other.Package || c.Place != other.Place)
}

// claims is the package fact: the claims of a package and of all that it imports.
type claims struct{ List []claim }

func (*claims) AFact() {}

func (c *claims) String() string { return fmt.Sprintf("%d IDs", len(c.List)) }

func (r *registration) appendClaim(p *rule.Pass, list []claim) []claim {
	c := claim{Registry: r.Callee, ID: r.id, Package: p.Pkg.Path(), pos: p.Anchor(r.Path[:1])}
	if r.isMethod() {
		c.Registry = r.Args[0].Variable()
	}
	if c.ID == "" || c.Registry == "" || len(r.faults) > 0 && r.faults[0].About == r.id+" twice" {
		return list
	}
	// One function may register an ID in either of two branches.
	if slices.ContainsFunc(list, func(other claim) bool { return other.ID == c.ID && other.by == r.Path[0].Func }) {
		return list
	}
	at := p.Fset.Position(c.pos)
	c.Place, c.by = fmt.Sprintf("%s:%d:%d", filepath.Base(at.Filename), at.Line, at.Column), r.Path[0].Func
	return append(list, c)
}

// checkClaims reports the IDs that are taken twice in this package and not yet
// in any one that it imports.
func checkClaims(p *rule.Pass, own []claim) {
	var all []claim
	var imported [][]claim
	for _, file := range p.Set.Code.Files {
		for _, spec := range file.Imports {
			var fact claims
			if name := p.TypesInfo.PkgNameOf(spec); name != nil && p.ImportPackageFact(name.Imported(), &fact) {
				imported = append(imported, fact.List)
				for _, c := range fact.List {
					c.pos = spec.Pos()
					all = append(all, c)
				}
			}
		}
	}
	var fact claims
	for _, c := range append(all, own...) {
		pos := c.pos
		if c.pos, c.by = token.NoPos, nil; slices.Contains(fact.List, c) {
			continue
		}
		for _, other := range fact.List {
			known := func(list []claim) bool { return slices.Contains(list, c) && slices.Contains(list, other) }
			if c.clashes(other) && !slices.ContainsFunc(imported, known) {
				p.Complain(pos, c.ID+" twice", fmt.Sprintf("%q is registered twice, by %s (%s) and by %s (%s); give each plug-in an ID of its own",
					c.ID, other.Package, other.Place, c.Package, c.Place))
			}
		}
		fact.List = append(fact.List, c)
	}
	if len(fact.List) > 0 {
		slices.SortFunc(fact.List, func(a, b claim) int { return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Place, b.Place)) })
		p.ExportPackageFact(&fact)
	}
}
