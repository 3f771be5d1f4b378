package secrets

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/pointsto"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file judges the inputs that name a header, or that are headers.

// headerNames judges an input that names a header.
func (f *Finder) headerNames(cell *pointsto.Cell) (leaks []Leak, evident bool) {
	names, setters := pointsto.Spellings(cell), settingEdges(cell)
	for _, name := range names {
		i := slices.IndexFunc(setters, func(e pointsto.Edge) bool { return slices.Contains(pointsto.Spellings(e.From), name) })
		if i >= 0 && f.Names.IsCredentialHeader(name) {
			step := Step{pathTo(setters[i].Place), "names the header " + name}
			leaks = append(leaks, Leak{Secret: "the name of the " + name + " header", Certain: true, Steps: []Step{step}})
		}
	}
	return leaks, len(names) > 0 && !slices.ContainsFunc(names, isOpenEnded)
}

// isOpenEnded reports whether the end of a name, which says what it stands for, is not known.
func isOpenEnded(name string) bool { return strings.HasSuffix(name, sym.Hole) }

// examineHeaders is one step of the search for the headers of an inbound request, which a
// middleware may have kept whole. A copy from which Authorization is deleted is clean.
func (s *search) examineHeaders(v *visit) {
	isStripped := func(c *pointsto.Cell) bool {
		return c != nil && slices.ContainsFunc(c.Deleted, func(name string) bool { return strings.EqualFold(name, "Authorization") })
	}
	if isStripped(v.cell) {
		return
	}
	for _, t := range v.cell.Own {
		if t.Kind == pointsto.Address || t.Kind == pointsto.Boxed {
			s.push(position{cell: t.Cell, unsure: v.unsure}, pointsto.Edge{}, v)
		} else if t.Outside && t.Cell.Name == "Header" && t.Cell.Owner == "net/http:Request" && !isStripped(t.Referent()) {
			s.found = append(s.found, sighting{v, "the credentials of an inbound request", !v.unsure})
		}
	}
	for _, edge := range v.cell.In {
		if edge.Kind == pointsto.Copies {
			s.push(position{cell: edge.From, unsure: v.unsure || !edge.Certain()}, edge, v)
		}
	}
}
