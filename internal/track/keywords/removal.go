package keywords

import (
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

func (k tracker) delete(d interp.Delete) {
	// In a loop over the keys, the path knows which one it is at.
	for _, c := range d.State.Conditions {
		isTheKey := d.Key.Has(func(a memory.Alt) bool { return a.Origin == c.Origin })
		if c.IsText() && isTheKey && !k.usage.StoredNow(d.State, c.Origin) {
			k.remove(d.Point, d.Map, memory.KeySelector(c.Const.Text))
		}
	}
	names, _ := d.Key.Constants()
	for _, name := range names {
		k.remove(d.Point, d.Map, memory.KeySelector(name))
	}
}

// remove records that the selected part is taken out of container, if it is a
// keyword and that is a copy of a schema.
func (k tracker) remove(p interp.Point, container *memory.Value, s memory.Selector) {
	keyword := standard.Keyword(s.Name)
	if keyword == "" || !p.At.FirstParty() || container.Has(isOriginal) {
		return
	}
	for _, a := range k.mem.Load(p.State.Heap, k.mem.Address(container, s)).AltsOrNil() {
		if !a.IsInput() || !isKeywordEntry(a.Origin) {
			continue
		}
		// Nothing is lost if the entry is empty, was moved, or was looked into.
		entry := a.Origin
		lookedInto := entry.Step != memory.Element && len(entry.Children) > 0
		if lookedInto || p.State.Conditions.SaysEmpty(entry) || k.usage.StoredNow(p.State, entry) {
			continue
		}
		labels := k.drop(p.At, Drop{Schema: entry.Parent, Keyword: keyword, Entry: entry})
		p.Grow(container, func(old *memory.Value) *memory.Value { return old.Labelled(labels) })
	}
}

// isOriginal reports whether a is no copy, so that a removal is a write to the handle.
func isOriginal(a memory.Alt) bool {
	isHandle := a.IsInput() && a.IsHandleMemory()
	return isHandle && !a.Origin.FromCall && !a.Has(memory.Stale)
}

// isKeywordEntry tells a part of a schema from a property that happens to be called "format".
func isKeywordEntry(o *memory.Origin) bool {
	return handle.Constraint(o) != nil && !standard.HoldsNamedSchemas(standard.Keyword(o.Parent.Name))
}

// skip records the keywords for which a round of a loop over a schema stored nothing.
func (k tracker) skip(p interp.Point) {
	for _, c := range p.State.Conditions {
		key := c.Origin
		if key.Step != memory.AnyKey || !c.IsText() || !isKeywordEntry(key) {
			continue
		}
		keyword := standard.Keyword(c.Const.Text)
		if keyword != "" && p.At.FirstParty() && !k.usage.StoredPartNow(p.State, key.Parent) {
			k.drop(p.At, Drop{Schema: key.Parent, Keyword: keyword})
		}
	}
}

// skippedIn returns the labels of the skipped keywords that a copy lacks: it has
// the schema's keys, but for those that were found not to be the keyword.
func (k tracker) skippedIn(r *memory.Record) memory.Labels {
	if r == nil {
		return nil
	}
	var labels memory.Labels
	for _, a := range r.Keys.Filter(memory.Alt.IsInput).AltsOrNil() {
		for _, d := range k.Drops {
			_, restored := r.Find(d.Keyword)
			skipped := d.Entry == nil && d.Schema == a.Origin.Parent
			if skipped && !restored && k.mem.Excludes(a, memory.Exclusion{Text: d.Keyword}) {
				labels = labels.Union(k.labels.Label(d))
			}
		}
	}
	return labels
}
