package facts

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/lower"
	"github.com/adaptlint/adaptlint/internal/front/summary"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Summary returns the summary of a function of any package, or nil.
func (p *Package) Summary(name sym.Name) *code.Summary {
	if p.owns(name) {
		if !p.Declares(name) {
			return nil
		}
		return &p.summarise(p.unitOf(name)).Summary
	}
	s, ok := p.summaries[name]
	if !ok {
		s = p.imports.Summary(name)
		p.summaries[name] = s
	}
	return s
}

// summarise returns the unit's summary, having made those that it depends on.
func (p *Package) summarise(u *unit) *summary.Func {
	if u.summary == nil {
		p.visit(u)
	}
	return u.summary
}

// visit is Tarjan's search for strongly connected components, over the calls
// that summarising a unit asks about. Functions that call each other are
// summarised together and in source order, so that it does not matter which of
// them was asked for.
func (p *Package) visit(u *unit) {
	if fn, ok := p.source.Info.Defs[u.Decl.Name].(*types.Func); ok {
		u.Sets = p.writers.namesSetBy(fn) // which loads its body
	}
	p.visiting = append(p.visiting, u)
	u.place, u.lowest = len(p.visiting), len(p.visiting)
	outside := func(name sym.Name) *code.Summary { return p.calleeSummary(u, name) }
	summaries := p.summariser.Summarise([]lower.Unit{u.Unit}, outside)
	if u.lowest < u.place {
		return // it is in a cycle with an earlier one, which will finish it
	}
	cycle := slices.Clone(p.visiting[u.place-1:])
	p.visiting = p.visiting[:u.place-1]
	if len(cycle) > 1 {
		slices.SortFunc(cycle, func(a, b *unit) int { return cmp.Compare(a.order, b.order) })
		units := make([]lower.Unit, len(cycle))
		for i, member := range cycle {
			units[i] = member.Unit
		}
		summaries = p.summariser.Summarise(units, outside)
	}
	for _, member := range cycle {
		member.summary, member.place = summaries[member.Name], 0
	}
}

// calleeSummary returns the summary of a function that caller names, or nil if that is
// not known or is in a cycle that is still being visited.
func (p *Package) calleeSummary(caller *unit, name sym.Name) *code.Summary {
	callee := p.unitOf(name)
	if callee == nil || callee.Name != name {
		return p.Summary(name)
	}
	if callee.summary == nil && callee.place == 0 {
		p.visit(callee)
	}
	if callee.summary == nil {
		caller.lowest = min(caller.lowest, callee.lowest)
		return nil
	}
	return &callee.summary.Summary
}
