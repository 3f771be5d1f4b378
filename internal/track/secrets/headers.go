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
	names := pointsto.Spellings(cell)
	for _, name := range names {
		if setters := stepsTo(cell, name); f.Names.IsCredentialHeader(name) && setters != nil {
			leaks = append(leaks, Leak{Secret: "the name of the " + name + " header", Certain: true, Steps: setters})
		}
	}
	return leaks, len(names) > 0 && !slices.ContainsFunc(names, isOpenEnded)
}

// stepsTo returns the first store or call that gives a cell a name, if there is one.
func stepsTo(cell *pointsto.Cell, name string) []Step {
	for _, edge := range settingEdges(cell) {
		if slices.Contains(pointsto.Spellings(edge.From), name) {
			return []Step{{pathTo(edge.Place), "names the header " + name}}
		}
	}
	return nil
}

// isOpenEnded reports whether the end of a name, which says what it stands for, is not known.
func isOpenEnded(name string) bool { return name != "" && name[len(name)-1:] == sym.Hole }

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
