package flow

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// A record is a struct, or the content of a map, slice, array or channel.
type record struct {
	// base is what it started as, which is where the parts that were never
	// stored to come from: the zero value, or the input that it is a copy of.
	base  *value
	cells []cell // fields, or entries under constant keys; sorted by name
	keys  *value // the keys that are not constant
	rest  *value // and what is stored under them
	items []item // the elements of a list
	list  bool
	typ   sym.TypeID
	made  *site
}

type cell struct {
	selector
	val *value
	at  *site // the last store
}

// An item is one element of a list or, if many is set, any number of them.
type item struct {
	key, val *value
	many     bool
}

// maxItems bounds the lists whose elements are told apart.
const maxItems = 48

func (r *record) find(name string) (int, bool) {
	return slices.BinarySearchFunc(r.cells, name, func(c cell, name string) int { return strings.Compare(c.name, name) })
}

func (r *record) withCell(c cell) *record {
	changed := *r
	if i, ok := r.find(c.name); ok {
		changed.cells = slices.Clone(r.cells)
		changed.cells[i] = c
	} else {
		changed.cells = slices.Insert(slices.Clip(r.cells), i, c)
	}
	return &changed
}

// added returns what the cell holds beyond the entry that the base brought
// along, which is no more used than the base's other entries are.
func (r *record) added(c cell) *value {
	inherited := func(a alt) bool {
		return a.kind == input && a.origin.Step == Key && a.origin.Name == c.name && r.base.has(func(b alt) bool {
			return b.kind == input && b.mirror == a.mirror && (b.origin == a.origin.Parent || b.origin.Folded == a.origin.Parent)
		})
	}
	if c.step != Key || !c.val.has(inherited) {
		return c.val
	}
	return &value{slices.DeleteFunc(slices.Clone(c.val.alts), inherited), c.val.rec, c.val.marks}
}

func listOf(items ...item) *value { return &value{rec: &record{list: true, items: compact(items)}} }

// project returns the part of v that the selector picks.
func (m *machine) project(v *value, s selector) *value {
	if v == nil {
		return nil
	}
	var part *value
	inherited := m.only(v.marks, chosen|defaulted|shallow)
	for _, a := range v.alts {
		switch a.kind {
		case zero:
			if s.step != Element && s.step != AnyKey {
				part = m.join(part, m.zero.flagged(a.flags&doubtful, 0))
			}
		case input:
			if a.flags&empty != 0 && s.step != Getter {
				continue
			}
			child := m.child(a.origin, s)
			m.noteSelection(child, s)
			atom := m.atom(atomKey{kind: input, origin: child, mirror: a.mirror})
			part = m.join(part, &value{alts: []alt{{atom: atom, flags: a.flags & (doubtful | stray), unless: a.unless, shadow: a.shadow, when: a.when}}})
			if a.origin.Source > Answer || a.mirror != nil {
				inherited = v.marks
			}
		case unknown:
			part, inherited = m.join(part, m.unknown), v.marks
		}
	}
	if v.rec != nil {
		part = m.join(part, m.projectRecord(v.rec, s))
	}
	return part.marked(inherited)
}

func (m *machine) projectRecord(r *record, s selector) *value {
	var part *value
	switch s.step {
	case Field, Key:
		if i, ok := r.find(s.name); ok {
			return r.cells[i].val
		}
		if r.rest != nil && m.mayBeKey(r.keys, s.name) {
			part = r.rest.flagged(stray, 0)
		}
		return m.join(m.project(r.base, s), part)
	case AnyKey:
		for _, c := range r.cells {
			part = m.join(part, m.text(c.name, false))
		}
		return m.join(m.join(part, r.keys), m.project(r.base, s))
	case index:
		if r.exactAt(s.index) {
			return r.items[s.index].val
		}
	}
	for _, c := range r.cells {
		part = m.join(part, c.val)
	}
	for _, it := range r.items {
		part = m.join(part, it.val)
	}
	return m.join(m.join(part, r.rest), m.project(r.base, anyElement))
}

// exactAt reports whether the ith item is the element at index i.
func (r *record) exactAt(i int) bool {
	return i < len(r.items) && !slices.ContainsFunc(r.items[:i+1], func(it item) bool { return it.many })
}

// recordOf returns v as one record.
func (m *machine) recordOf(v *value) *record {
	if len(v.alts) == 0 && v.rec != nil {
		return v.rec
	}
	return m.joinRecords(v.rec, &record{base: &value{alts: v.alts, marks: m.only(v.marks, shallow|ofOrigin|dropsKeyword)}})
}

// itemsOf returns the elements of v, the content of a slice or array.
func (m *machine) itemsOf(v *value) []item {
	if v == nil {
		return nil
	}
	r := m.recordOf(v)
	if r.list && r.base == nil {
		return r.items
	}
	all := m.projectRecord(r, anyElement).marked(m.only(v.marks, shallow))
	if all == nil {
		return nil
	}
	if !r.list && len(v.alts) == 1 && v.alts[0].kind == input && v.alts[0].origin.collection {
		// Nothing is owed for no handles, so take there to be one.
		return []item{{val: all}, {val: all, many: true}}
	}
	return []item{{val: all, many: true}}
}

// joinRecords returns a itself if b adds nothing to it.
func (m *machine) joinRecords(a, b *record) *record {
	if a == b || b == nil {
		return a
	}
	if a == nil {
		return b
	}
	// Loops and loads join the same records over and over.
	joined := m.joins[[2]*record{a, b}]
	if joined == nil {
		joined = m.mergeRecords(a, b)
		m.joins[[2]*record{a, b}] = joined
	}
	return joined
}

func (m *machine) mergeRecords(a, b *record) *record {
	r := *a
	r.base, r.keys, r.rest = m.join(a.base, b.base), m.join(a.keys, b.keys), m.join(a.rest, b.rest)
	r.list = a.list || b.list
	if r.typ == "" {
		r.typ, r.made = b.typ, b.made
	}
	items, changed := m.joinItems(a.items, b.items)
	r.items = items
	joined := &r
	for _, c := range a.cells {
		if val := m.join(c.val, m.projectRecord(b, c.selector)); val != c.val {
			c.val = val
			joined, changed = joined.withCell(c), true
		}
	}
	for _, c := range b.cells {
		if _, ok := a.find(c.name); !ok {
			c.val = m.join(m.projectRecord(a, c.selector), c.val)
			joined, changed = joined.withCell(c), true
		}
	}
	if !changed && r.base == a.base && r.keys == a.keys && r.rest == a.rest && r.list == a.list && r.typ == a.typ {
		return a
	}
	return joined
}

// joinItems lines two lists up at both ends, so that an option which is added
// on one path does not cast doubt on those before and after it.
func (m *machine) joinItems(a, b []item) (items []item, changed bool) {
	alike := func(x, y item) bool {
		return !x.many && !y.many && x.val != nil && y.val != nil &&
			slices.EqualFunc(x.val.alts, y.val.alts, func(p, q alt) bool { return p.atom == q.atom })
	}
	pair := func(x, y item) item { return item{val: m.join(x.val, y.val), many: x.many || y.many} }
	if len(a) == len(b) {
		for i := range a {
			items = append(items, pair(a[i], b[i]))
		}
	} else {
		x, y := a, b
		var tail []item
		for ; len(x) > 0 && len(y) > 0 && alike(x[0], y[0]); x, y = x[1:], y[1:] {
			items = append(items, pair(x[0], y[0]))
		}
		for ; len(x) > 0 && len(y) > 0 && alike(x[len(x)-1], y[len(y)-1]); x, y = x[:len(x)-1], y[:len(y)-1] {
			tail = append(tail, pair(x[len(x)-1], y[len(y)-1]))
		}
		slices.Reverse(tail)
		items = append(append(items, m.blur(slices.Concat(x, y))...), tail...)
	}
	items = m.mergeRuns(items)
	if slices.Equal(items, a) {
		return a, false
	}
	return items, true
}

// blur returns the items as one, of any number.
func (m *machine) blur(items []item) []item {
	if len(items) == 0 {
		return nil
	}
	all := item{many: true}
	for _, it := range items {
		all.key, all.val = m.join(all.key, it.key), m.join(all.val, it.val)
	}
	return []item{all}
}

// mergeRuns merges neighbours of unknown number, so that lists stay short.
func (m *machine) mergeRuns(items []item) []item {
	if len(items) > maxItems {
		return m.blur(items)
	}
	var merged []item
	for _, it := range items {
		if n := len(merged); n > 0 && it.many && merged[n-1].many {
			merged[n-1].val = m.join(merged[n-1].val, it.val)
		} else {
			merged = append(merged, it)
		}
	}
	return merged
}

func compact(items []item) []item {
	return slices.DeleteFunc(slices.Clone(items), func(it item) bool { return it.val == nil })
}

// mapValues returns v with f applied to it and to every value inside it. It
// returns v itself if f changes nothing.
func (v *value) mapValues(f func(*value) *value) *value {
	if v == nil {
		return nil
	}
	if v.rec == nil {
		return f(v)
	}
	r := *v.rec
	r.base, r.keys, r.rest = r.base.mapValues(f), r.keys.mapValues(f), r.rest.mapValues(f)
	changed := r.base != v.rec.base || r.keys != v.rec.keys || r.rest != v.rec.rest
	for i, c := range v.rec.cells {
		if val := c.val.mapValues(f); val != c.val {
			if &r.cells[0] == &v.rec.cells[0] {
				r.cells = slices.Clone(r.cells)
			}
			r.cells[i].val, changed = val, true
		}
	}
	for i, it := range v.rec.items {
		if val := it.val.mapValues(f); val != it.val {
			if &r.items[0] == &v.rec.items[0] {
				r.items = slices.Clone(r.items)
			}
			r.items[i].val, changed = val, true
		}
	}
	if changed {
		v = &value{v.alts, &r, v.marks}
	}
	return f(v)
}
