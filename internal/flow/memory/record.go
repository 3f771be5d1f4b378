package memory

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Record is a struct, or the content of a map, slice, array or channel.
type Record struct {
	// Base is what it started as, which is where the parts that were never
	// stored to come from: the zero value, or the input that it is a copy of.
	Base  *Value
	Cells []Cell // fields, or entries under constant keys; sorted by name
	Keys  *Value // the keys that are not constant
	Rest  *Value // and what is stored under them
	Items []Item // the elements of a list
	List  bool
	Type  sym.TypeID // of a struct
	Made  *site.Site
}

// A Cell is a field, or an entry under a constant key.
type Cell struct {
	origin.Selector
	Value  *Value
	Stored *site.Site // the last store
}

// An Item is one element of a list or, if Many is set, any number of them.
type Item struct {
	Key, Value *Value
	Many       bool
}

// ListOf returns the content of a slice or array.
func ListOf(items ...Item) *Value {
	items = slices.DeleteFunc(slices.Clone(items), func(it Item) bool { return it.Value == nil })
	return &Value{Record: &Record{List: true, Items: items}}
}

// Tuple returns the values, any of which may be nil, as one.
func Tuple(values []*Value) *Value {
	r := &Record{}
	for i, v := range values {
		r = r.withCell(Cell{Selector: BindingAt(i), Value: v})
	}
	return &Value{Record: r}
}

// Untuple undoes [Tuple] for n values.
func (m *Space) Untuple(tuple *Value, n int) []*Value {
	values := make([]*Value, n)
	for i := range values {
		values[i] = m.Project(tuple, BindingAt(i))
	}
	return values
}

// Find returns the index of the cell with that name, or where it would be.
func (r *Record) Find(name string) (int, bool) {
	return slices.BinarySearchFunc(r.Cells, name, func(c Cell, name string) int { return strings.Compare(c.Name, name) })
}

func (r *Record) withCell(c Cell) *Record {
	changed := *r
	if i, ok := r.Find(c.Name); ok {
		changed.Cells = slices.Clone(r.Cells)
		changed.Cells[i] = c
	} else {
		changed.Cells = slices.Insert(slices.Clip(r.Cells), i, c)
	}
	return &changed
}

// added returns what the cell holds beyond the entry that the base brought
// along, which is no more used than the base's other entries are.
func (r *Record) added(c Cell) *Value {
	inherited := func(a Alt) bool {
		if a.Kind != Input || a.Origin.Step != origin.Key || a.Origin.Name != c.Name {
			return false
		}
		return r.Base.Has(func(b Alt) bool {
			isParent := b.Kind == Input && (b.Origin == a.Origin.Parent || b.Origin.Folded == a.Origin.Parent)
			return isParent && b.Copied == a.Copied
		})
	}
	if c.Step != origin.Key || !c.Value.Has(inherited) {
		return c.Value
	}
	return &Value{slices.DeleteFunc(slices.Clone(c.Value.Alts), inherited), c.Value.Record, c.Value.Labels}
}

// exactAt reports whether the ith item is the element at index i.
func (r *Record) exactAt(i int) bool {
	return i < len(r.Items) && !slices.ContainsFunc(r.Items[:i+1], func(it Item) bool { return it.Many })
}

// RecordOf returns v, which must not be nil, as one record.
func (m *Space) RecordOf(v *Value) *Record {
	if len(v.Alts) == 0 && v.Record != nil {
		return v.Record
	}
	return m.joinRecords(v.Record, &Record{Base: &Value{Alts: v.Alts, Labels: m.Propagating(v.Labels, Aliasing|Content)}})
}

// Project returns the part of v that the selector picks.
func (m *Space) Project(v *Value, s origin.Selector) *Value { return m.Select(nil, v, s) }

// Select is [Space.Project] on behalf of the instruction at a site, whose reading
// of inputs is announced.
func (m *Space) Select(at *site.Site, v *Value, s origin.Selector) *Value {
	if v == nil {
		return nil
	}
	parts := m.Joiner()
	inherited := m.Propagating(v.Labels, Control|Aliasing)
	for _, a := range v.Alts {
		switch a.Kind {
		case Zero:
			if s.Step != origin.Element && s.Step != origin.AnyKey {
				parts.Add(m.Zero.Flagged(a.Flags&Stale, 0))
			}
		case Input:
			if a.Has(Empty) && s.Step != origin.Getter || a.Origin.Hides(s) {
				continue
			}
			parts.Add(Just(m.partOfInput(at, a, s)))
			if !a.Origin.Source.Taints() || a.Copied != nil {
				inherited = v.Labels // they alone say what it was made from
			}
		case Unknown:
			parts.Add(m.Unknown)
			inherited = v.Labels
		}
	}
	if v.Record != nil {
		parts.Add(m.projectRecord(at, v.Record, s))
	}
	return parts.Result().Labelled(inherited)
}

func (m *Space) partOfInput(at *site.Site, a Alt, s origin.Selector) Alt {
	child := m.Origins.Child(a.Origin, s)
	if at != nil && s.Step != origin.Element && s.Step != origin.AnyKey {
		if child.Selected == nil && at.FirstParty() {
			child.Selected = at.Path()
		}
		if m.OnSelect != nil {
			m.OnSelect(Selection{at, child, s})
		}
	}
	copied := a.Copied
	if only := m.copies[copied].only; only != nil && s.Step == origin.Field && !slices.Contains(only, s.Name) {
		copied = nil
	}
	atom := m.Atom(AtomKey{Kind: Input, Origin: child, Copied: copied})
	return Alt{Atom: atom, Flags: a.Flags & (Stale | OtherKey | Picked), Premises: a.Premises, Killed: a.Killed, when: a.when}
}

func (m *Space) projectRecord(at *site.Site, r *Record, s origin.Selector) *Value {
	var part *Value
	switch s.Step {
	case origin.Field, origin.Key:
		if i, ok := r.Find(s.Name); ok {
			return r.Cells[i].Value
		}
		if r.Rest != nil && m.MayBeKey(r.Keys, s.Name) {
			part = m.under(at, r.Keys, r.Rest, s)
		}
		return m.Join(m.Select(at, r.Base, s), part)
	case origin.AnyKey:
		for _, c := range r.Cells {
			part = m.Join(part, m.Text(c.Name, false))
		}
		return m.Join(m.Join(part, r.Keys), m.Project(r.Base, s))
	case origin.Index:
		if r.exactAt(s.Index) {
			return r.Items[s.Index].Value
		}
	}
	for _, c := range r.Cells {
		part = m.Join(part, c.Value)
	}
	for _, it := range r.Items {
		part = m.Join(part, it.Value)
	}
	return m.Join(m.Join(part, r.Rest), m.Project(r.Base, origin.EveryElement))
}

// under returns what v, which is stored under one of the keys, may be under a constant one. After
//
//	for k, v := range input { m[k] = v }
//
// m["a"] is input["a"], and no other entry of the input.
func (m *Space) under(at *site.Site, keys, v *Value, s origin.Selector) *Value {
	if !v.Has(Alt.IsInput) {
		return v.Flagged(OtherKey, 0)
	}
	var alts []Alt
	for _, a := range v.Alts {
		n := len(alts)
		for _, key := range keys.AltsOrNil() {
			if a.IsInput() && key.IsInput() && a.Origin.IsEntryAt(key.Origin) {
				whole := Alt{Atom: m.Atom(AtomKey{Kind: Input, Origin: key.Origin.Parent, Copied: a.Copied})}
				entry := a
				entry.Atom, entry.Flags = m.partOfInput(at, whole, s).Atom, a.Flags&^NonZero
				alts = append(alts, entry)
			}
		}
		if a.Flags |= OtherKey; len(alts) == n {
			alts = append(alts, a)
		}
	}
	return &Value{Normalise(alts), v.Record, v.Labels}
}

// At returns the part of v at the path.
func (m *Space) At(v *Value, path *AccessPath) *Value { return m.selectPath(nil, v, path) }

func (m *Space) selectPath(at *site.Site, v *Value, path *AccessPath) *Value {
	if path == nil {
		return v
	}
	return m.Select(at, m.selectPath(at, v, path.Outer), path.Selector)
}
