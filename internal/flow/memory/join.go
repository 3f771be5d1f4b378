package memory

import "slices"

// Join returns the value that may be a or b. It returns a itself if b adds
// nothing to it, which is how loops know that they are done. Lists of different
// lengths may take a few joins to settle, since they are lined up anew each time.
func (m *Space) Join(a, b *Value) *Value {
	if a == b || b == nil {
		return a
	}
	if a == nil {
		return b
	}
	m.Charge((len(a.Alts) + len(b.Alts) + (len(a.Labels)+len(b.Labels))/4) / 8)
	alts, changed := unionAlts(a.Alts, b.Alts)
	record, labels := m.joinRecords(a.Record, b.Record), a.Labels.Union(b.Labels)
	if !changed && record == a.Record && len(labels) == len(a.Labels) {
		return a
	}
	return &Value{alts, record, labels}
}

// A Joiner joins many values. Those that are a single alternative are sorted in at the
// end, since adding them one by one would take quadratic time.
type Joiner struct {
	space  *Space
	joined *Value
	alts   []Alt
}

// Joiner returns one that holds nothing yet.
func (m *Space) Joiner() Joiner { return Joiner{space: m} }

// Add joins v to the rest.
func (j *Joiner) Add(v *Value) {
	if a, ok := v.Sole(); ok && v.Record == nil && len(j.joined.AltsOrNil()) >= smallValue {
		j.joined, j.alts = j.joined.Labelled(v.Labels), append(j.alts, a)
	} else {
		j.joined = j.space.Join(j.joined, v)
	}
}

// Result returns the join of all that was added.
func (j *Joiner) Result() *Value {
	if j.alts == nil {
		return j.joined
	}
	j.space.Charge(len(j.alts) / 2)
	return j.space.Join(j.joined, &Value{Alts: Normalise(j.alts)})
}

// JoinAll joins each value of other into its counterpart, and reports whether any changed.
func (m *Space) JoinAll(into, other []*Value) (changed bool) {
	m.Charge(len(into) / 16)
	for i, v := range other {
		if joined := m.Join(into[i], v); joined != into[i] {
			into[i], changed = joined, true
		}
	}
	return changed
}

// unionAlts returns a itself if b adds nothing to it.
func unionAlts(a, b []Alt) (alts []Alt, changed bool) {
	i := 0
	for _, x := range b {
		for i < len(a) && compareAlts(a[i], x) < 0 {
			i++
		}
		if i == len(a) || compareAlts(a[i], x) != 0 || a[i].merge(x) != a[i] {
			return Normalise(slices.Concat(a, b)), true
		}
	}
	return a, false
}

// joinRecords returns a itself if b adds nothing to it.
func (m *Space) joinRecords(a, b *Record) *Record {
	if a == b || b == nil {
		return a
	}
	if a == nil {
		return b
	}
	// Loops and loads join the same records over and over.
	joined := m.joins[[2]*Record{a, b}]
	if joined == nil {
		joined = m.mergeRecords(a, b)
		m.joins[[2]*Record{a, b}] = joined
	}
	return joined
}

func (m *Space) mergeRecords(a, b *Record) *Record {
	r := *a
	r.Base, r.Keys, r.Rest = m.Join(a.Base, b.Base), m.Join(a.Keys, b.Keys), m.Join(a.Rest, b.Rest)
	r.List = a.List || b.List
	if r.Type == "" {
		r.Type, r.Made = b.Type, b.Made
	}
	items, changed := m.joinItems(a.Items, b.Items)
	r.Items = items
	joined := &r
	for _, c := range a.Cells {
		if v := m.Join(c.Value, m.projectRecord(nil, b, c.Selector)); v != c.Value {
			c.Value = v
			joined, changed = joined.withCell(c), true
		}
	}
	for _, c := range b.Cells {
		if _, ok := a.Find(c.Name); !ok {
			c.Value = m.Join(m.projectRecord(nil, a, c.Selector), c.Value)
			joined, changed = joined.withCell(c), true
		}
	}
	sameValues := r.Base == a.Base && r.Keys == a.Keys && r.Rest == a.Rest
	sameType := r.List == a.List && r.Type == a.Type
	if !changed && sameValues && sameType {
		return a
	}
	return joined
}

// joinItems lines two lists up at both ends, so that an option which is added
// on one path does not cast doubt on those before and after it.
func (m *Space) joinItems(a, b []Item) (items []Item, changed bool) {
	single := func(it Item) bool { return !it.Many && it.Value != nil }
	alike := func(x, y Item) bool {
		return single(x) && single(y) && slices.EqualFunc(x.Value.Alts, y.Value.Alts, func(p, q Alt) bool { return p.Atom == q.Atom })
	}
	pair := func(x, y Item) Item { return Item{Value: m.Join(x.Value, y.Value), Many: x.Many || y.Many} }
	if len(a) == len(b) {
		for i := range a {
			items = append(items, pair(a[i], b[i]))
		}
	} else {
		x, y := a, b
		var tail []Item
		for ; len(x) > 0 && len(y) > 0 && alike(x[0], y[0]); x, y = x[1:], y[1:] {
			items = append(items, pair(x[0], y[0]))
		}
		for ; len(x) > 0 && len(y) > 0 && alike(x[len(x)-1], y[len(y)-1]); x, y = x[:len(x)-1], y[:len(y)-1] {
			tail = append(tail, pair(x[len(x)-1], y[len(y)-1]))
		}
		slices.Reverse(tail)
		items = append(append(items, m.Collapse(slices.Concat(x, y))...), tail...)
	}
	items = m.Widen(items)
	if slices.Equal(items, a) {
		return a, false
	}
	return items, true
}

// Collapse returns the items as one, of any number.
func (m *Space) Collapse(items []Item) []Item {
	if len(items) == 0 {
		return nil
	}
	all := Item{Many: true}
	for _, it := range items {
		all.Key, all.Value = m.Join(all.Key, it.Key), m.Join(all.Value, it.Value)
	}
	return []Item{all}
}

// MaxItems bounds the lists whose elements are told apart.
const MaxItems = 48

// Widen merges neighbours of unknown number, and collapses a long list, so that a
// list which a loop appends to stops growing.
func (m *Space) Widen(items []Item) []Item {
	if len(items) > MaxItems {
		return m.Collapse(items)
	}
	var merged []Item
	for _, it := range items {
		if n := len(merged); n > 0 && it.Many && merged[n-1].Many {
			merged[n-1].Value = m.Join(merged[n-1].Value, it.Value)
		} else {
			merged = append(merged, it)
		}
	}
	return merged
}

// JoinHeaps reports whether b added anything to a.
func (m *Space) JoinHeaps(a, b Heap) (joined Heap, changed bool) {
	joined = a
	merge := func(obj *Object, v *Value) {
		old := m.Content(joined, obj)
		if obj.element.owner != nil {
			old = m.Content(a, obj) // before its owner is merged
		}
		if v = m.Join(old, v); v != old {
			joined, changed = joined.Set(obj, v), true
		}
	}
	for obj, v := range m.Changes(b, a) {
		merge(obj, v)
	}
	for obj := range m.Changes(a, b) {
		if b.Get(obj) == nil {
			merge(obj, m.Content(b, obj))
		}
	}
	return joined, changed
}
