package main

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// A summary is the part of a frame that concerns its callers.
type summary struct {
	holders       []*node // the places that outlive the call, and hold something
	written, kept set
	omitted       set // objects that callers know only as opaque
	pending       []*pendingCall
	effects       effectSet
	opens         sym.ParamSet
	size          int // grows whenever the summary does
}

func (f *frame) summarise() {
	s := &summary{}
	f.summary = s
	denied := f.axiom.denied
	s.effects = f.effects&^effectsOf(denied.Effects) | effectsOf(f.axiom.Effects)
	s.opens = f.opens&^denied.Opens | f.axiom.Opens
	// allowed reports whether the node is one that no axiom rules out.
	allowed := func(n *node, params sym.ParamSet) bool {
		return n.object.kind != parameter || !params.Has(n.object.param)
	}
	var visible set
	for _, n := range f.nodes {
		if n.parent == nil && n.object.kind == parameter && allowed(n, denied.Writes) {
			visible.Insert(n.id)
		}
	}
	for _, n := range f.members(&f.written) {
		if allowed(n, denied.Writes) {
			s.written.Insert(n.id)
		}
	}
	for _, n := range f.members(f.reach(&f.kept)) {
		if n.object.kind == parameter && allowed(n, denied.Keeps) {
			s.kept.Insert(n.id)
		}
	}
	s.size = int(s.effects) + int(s.opens) + s.written.Len() + s.kept.Len()
	for i := range f.results {
		visible.UnionWith(&f.results[i])
		s.size += f.results[i].Len()
	}
	for _, p := range f.pending {
		if p.target.object.kind == parameter && allowed(p.target, denied.Calls) {
			s.pending = append(s.pending, p)
			s.size++
			for _, arg := range p.args {
				visible.UnionWith(arg)
				s.size += arg.Len()
			}
		}
	}
	for _, n := range f.members(f.reach(&visible)) {
		if !n.holds.IsEmpty() && allowed(n, denied.Writes) {
			s.holders = append(s.holders, n)
			s.size += n.holds.Len()
		}
	}
	if len(s.holders) > maxHolders {
		f.omitUnrelated()
	}
}

// Beyond these sizes, the objects that a function makes are merged.
const (
	maxHolders = 20
	maxObjects = 64
)

// omitUnrelated leaves out of the summary the new objects that do not lead to
// the caller's memory, such as the hundreds that make up a syntax tree.
func (f *frame) omitUnrelated() {
	related := map[*object]bool{}
	isRelated := func(n *node) bool { return n.external() || related[n.object] }
	for before := -1; before != len(related); {
		before = len(related)
		for _, n := range f.summary.holders {
			if !isRelated(n) && slices.ContainsFunc(f.members(&n.holds), isRelated) {
				related[n.object] = true
			}
		}
	}
	for _, n := range f.nodes {
		if !isRelated(n) && n.object.kind != closure {
			f.summary.omitted.Insert(n.id)
		}
	}
	f.summary.holders = slices.DeleteFunc(f.summary.holders, func(n *node) bool { return !isRelated(n) })
}
