package memory

import "slices"

// A Side is one of two paths that meet, with the values that it still holds.
type Side struct {
	Heap       *Heap
	Conditions Conditions
	Values     []*Value
}

// Distinguish prepares two paths to be joined. The join will lose the conditions
// that only one of them has, so these are first written into that path's values.
// That is how, after
//
//	m := h.Labels; if m != nil { m = maps.Clone(m) }
//
// m is known to be h.Labels only where that is nil, and so never shared.
//
// An alternative remembers one condition: the first that the other path
// contradicts, or that notable picks.
func (m *Space) Distinguish(a, b Side, notable func(Condition) bool) {
	if len(a.Conditions)+len(b.Conditions) > 0 {
		m.divergence(a.Conditions, b.Conditions, notable).apply(a, b)
		m.divergence(b.Conditions, a.Conditions, notable).apply(b, a)
	}
}

// A divergence is the conditions of one path that another lacks.
type divergence struct {
	space      *Space
	conditions Conditions
	when       int32
}

func (m *Space) divergence(own, other Conditions, notable func(Condition) bool) divergence {
	d := divergence{space: m}
	best := -1
	for _, c := range own {
		if slices.Contains(other, c) {
			continue
		}
		d.conditions = append(d.conditions, c)
		if best < 0 && (notable(c) || slices.ContainsFunc(other, c.contradicts)) {
			best = len(d.conditions) - 1
		}
	}
	if best >= 0 {
		d.when = m.conditions.id(d.conditions[best])
	} else if !slices.ContainsFunc(d.conditions, Condition.IsEmptiness) {
		d.conditions = nil
	}
	return d
}

func (d divergence) apply(own, peer Side) {
	if d.conditions == nil {
		return
	}
	for i := range min(len(own.Values), len(peer.Values)) {
		own.Values[i] = d.value(own.Values[i], peer.Values[i])
	}
	before := *own.Heap
	for obj, v := range d.space.Changes(*peer.Heap, before) {
		if obj.Singular() && obj.Origin == nil {
			*own.Heap = own.Heap.Set(obj, d.value(before.Get(obj), v))
		}
	}
}

// value writes the conditions into v where it differs from peer, its counterpart
// on the other path.
func (d divergence) value(v, peer *Value) *Value {
	if v == nil || peer == nil || v == peer {
		return v
	}
	if r := peer.Record; r != nil && !r.List {
		return d.fields(v, r)
	}
	return d.space.Feasible(v, d.conditions).MapAlts(func(a Alt) (Alt, bool) {
		if peer.Has(func(b Alt) bool { return compareAlts(a, b) == 0 }) {
			return a, true
		}
		if a = d.conditions.emptied(a, true); a.when == 0 {
			a.when = d.when
		}
		return a, true
	})
}

func (d divergence) fields(v *Value, peer *Record) *Value {
	m := d.space
	whole := m.RecordOf(v)
	parts := whole
	for _, c := range slices.Concat(peer.Cells, whole.Cells) {
		old := m.projectRecord(nil, parts, c.Selector)
		if c.Value = d.value(old, m.projectRecord(nil, peer, c.Selector)); c.Value != old {
			if i, ok := whole.Find(c.Name); ok {
				c.Stored = whole.Cells[i].Stored
			}
			parts = parts.withCell(c)
		}
	}
	if parts != whole {
		return &Value{Record: parts, Labels: v.Labels}
	}
	return v
}
