package memory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Elements returns the items of a slice.
func (m *Space) Elements(h Heap, slice *Value) []Item {
	if slice == nil {
		return nil
	}
	items := m.itemsOf(m.Load(h, slice))
	if slice.Has(func(a Alt) bool { return a.Has(Partial) || a.Kind == Zero }) {
		items = m.Collapse(items)
	}
	inherited := m.Propagating(slice.Labels, Control|Aliasing)
	items = slices.Clone(items)
	for i := range items {
		items[i].Value = items[i].Value.Labelled(inherited)
	}
	return items
}

// AnyElement returns any element of a slice, map or channel.
func (m *Space) AnyElement(h Heap, collection *Value) *Value {
	return m.Project(m.Load(h, collection), origin.EveryElement)
}

func (a Alt) isHandles() bool { return a.Kind == Input && a.Origin.Collection }

// itemsOf returns the elements of v, the content of a slice or array.
func (m *Space) itemsOf(v *Value) []Item {
	if v == nil {
		return nil
	}
	r := m.RecordOf(v)
	if r.List && r.Base == nil {
		return r.Items
	}
	all := m.projectRecord(nil, r, origin.EveryElement).Labelled(m.Propagating(v.Labels, Aliasing))
	if all == nil {
		return nil
	}
	if a, ok := v.Sole(); ok && !r.List && a.isHandles() {
		// Without handles there is nothing to check, so take there to be one.
		return []Item{{Value: all}, {Value: all, Many: true}}
	}
	return []Item{{Value: all, Many: true}}
}

// Entries returns the items of a map, with their keys.
func (m *Space) Entries(h Heap, v *Value) []Item {
	content := m.Load(h, v)
	if content == nil {
		return nil
	}
	r := m.RecordOf(content)
	var items []Item
	others := &Value{Record: &Record{Base: r.Base, Keys: r.Keys, Rest: r.Rest}, Labels: content.Labels}
	if value := m.Project(others, origin.EveryElement); value != nil {
		key := cmp.Or(m.Project(others, origin.EveryKey), m.Unknown)
		if r.Base.Has(Alt.isHandles) {
			items = append(items, Item{Key: key, Value: value})
		}
		items = append(items, Item{Key: key, Value: value, Many: true})
	}
	for _, c := range r.Cells {
		mayBeAbsent := v.Has(Alt.IsZeroAtom) || c.Value.Has(Alt.IsZeroAtom)
		items = append(items, Item{m.Text(c.Name, false), c.Value, mayBeAbsent})
	}
	if len(items) > MaxItems {
		return m.Collapse(items)
	}
	return items
}

// AddEntry stores v under a key that is not known.
func (m *Space) AddEntry(h *Heap, at *site.Site, container, key, v *Value) {
	m.Grow(h, at, container, func(old *Value) *Value {
		r := *m.RecordOf(old)
		r.Keys, r.Rest = m.Join(r.Keys, key), m.Join(r.Rest, v)
		r.Cells = slices.Clone(r.Cells)
		for i, c := range r.Cells {
			if c.Step == origin.Key && m.MayBeKey(key, c.Name) {
				r.Cells[i].Value = m.Join(c.Value, m.under(nil, key, v, c.Selector).Flagged(OtherKey, 0))
			}
		}
		return &Value{Record: &r, Labels: old.Labels}
	})
}

// MayBeKey reports whether one of the keys that are not constant may be name.
func (m *Space) MayBeKey(keys *Value, name string) bool {
	return keys == nil || keys.Record != nil || keys.Has(func(a Alt) bool {
		if a.Kind == Text && !a.IsWholeText() {
			prefix, suffix := a.Text[:strings.Index(a.Text, sym.Hole)], a.Text[strings.LastIndex(a.Text, sym.Hole)+1:]
			return strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix) || strings.Contains(name, sym.Hole)
		}
		return !m.Excludes(a, Exclusion{Text: name})
	})
}

// IsClosed reports whether the record is a map all of whose keys are constants.
func (r *Record) IsClosed() bool { return r != nil && r.Rest == nil && r.Base.NonZero() == False }
