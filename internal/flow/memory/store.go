package memory

import (
	"cmp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
)

// An Edit makes the new content of a cell from the old.
type Edit func(old *Value) *Value

// Replace returns the edit that stores v.
func Replace(v *Value) Edit { return func(*Value) *Value { return v } }

// Adding returns the edit after which a cell may also be v.
func (m *Space) Adding(v *Value) Edit { return func(old *Value) *Value { return m.Join(old, v) } }

// Modify applies the edit to whatever the pointer may refer to. The update is
// strong if that is one piece of memory, and otherwise weak: the old content may
// survive, and is flagged [Stale].
func (m *Space) Modify(h *Heap, at *site.Site, pointer *Value, edit Edit) {
	targets := m.Targets(pointer)
	set := m.objects.setID(targets)
	for _, t := range targets {
		old := m.Content(*h, t.Object)
		if old == nil {
			continue
		}
		u := update{space: m, at: at, object: t.Object, edit: edit, killed: set}
		u.weak = len(targets) > 1 || !t.Object.Singular()
		var steps []origin.Selector
		for p := t.Path; p != nil; p = p.Outer {
			steps = append(steps, p.Selector)
		}
		slices.Reverse(steps)
		*h = h.Set(t.Object, u.apply(old, steps))
		if r := old.Record; r != nil {
			m.Charge((len(r.Cells) + len(*h)) / 16) // both were copied
		}
		t.Object.written = true
		m.syncFoci(h, u, steps)
		if t.Object.Origin != nil {
			m.noteOverlay(t.Object)
			m.updateAliases(h, u, steps)
		}
	}
}

func (m *Space) noteOverlay(input *Object) {
	m.objects.overlaid = listset.Add(m.objects.overlaid, input)
}

// updateAliases allows for two parameters pointing to the same struct: a store to a field
// of one may replace what was stored in that field of the other.
func (m *Space) updateAliases(h *Heap, u update, steps []origin.Selector) {
	isParameter := func(obj *Object) bool { return obj.Copied == nil && obj.Origin.Source <= origin.Receiver }
	if len(steps) == 0 || steps[0].Step != origin.Field || !isParameter(u.object) {
		return
	}
	u.weak, u.killed = true, 0
	for _, other := range m.objects.overlaid {
		if r := h.Get(other).RecordOrNil(); other != u.object && isParameter(other) && r != nil && r.Type == steps[0].Owner {
			*h = h.Set(other, u.apply(h.Get(other), steps))
		}
	}
}

// Grow is [Space.Modify] for edits that only add, and so cast no doubt on the old content.
func (m *Space) Grow(h *Heap, at *site.Site, pointer *Value, edit Edit) {
	for _, t := range m.Targets(pointer) {
		m.Modify(h, at, pointer.With(t.Via), edit)
	}
}

// An update is an edit on its way down to a cell.
type update struct {
	space  *Space
	at     *site.Site
	object *Object
	edit   Edit
	weak   bool
	killed int32
}

func (u update) apply(v *Value, steps []origin.Selector) *Value {
	m := u.space
	if v == nil {
		v = m.Zero
	}
	if len(steps) == 0 {
		return u.replace(v)
	}
	s, r := steps[0], m.RecordOf(v)
	switch {
	case s.Step == origin.Field || s.Step == origin.Key:
		r = r.withCell(Cell{s, u.apply(m.projectRecord(nil, r, s), steps[1:]), u.at})
		if s.Step == origin.Field && r.Type == "" {
			r.Type, r.Made = s.Owner, cmp.Or(u.object.Site, u.at)
		}
	case s.Step == origin.Index && r.exactAt(s.Index):
		list := *r
		list.Items = slices.Clone(r.Items)
		list.Items[s.Index].Value = u.apply(r.Items[s.Index].Value, steps[1:])
		r = &list
	default:
		u.weak, u.killed = true, 0
		list := *r
		list.List, list.Items = true, slices.Clone(r.Items)
		if len(list.Items) == 0 {
			list.Items = []Item{{Value: m.projectRecord(nil, r, origin.EveryElement), Many: true}}
		}
		for i, it := range list.Items {
			list.Items[i].Value = u.apply(it.Value, steps[1:])
		}
		r = &list
	}
	return &Value{Record: r, Labels: v.Labels}
}

func (u update) replace(old *Value) *Value {
	fresh := u.edit(old)
	if !u.weak || fresh == nil {
		return fresh
	}
	survivor := old.MapValues(func(v *Value) *Value {
		return v.MapAlts(func(a Alt) (Alt, bool) {
			if !fresh.holds(a.Atom) {
				a.Flags, a.Killed = a.Flags|Stale, u.killed
			}
			return a, true
		})
	})
	return u.space.Join(survivor, fresh)
}

// holds reports whether the atom is an alternative of v or of a value inside it.
func (v *Value) holds(atom *Atom) bool {
	found := false
	v.MapValues(func(v *Value) *Value {
		found = found || v.HasAtom(atom)
		return v
	})
	return found
}

// Havoc allows for code that was not followed having stored anything at all, for
// which arbitrary stands, in the memory that the values reach.
func (m *Space) Havoc(h *Heap, arbitrary *Value, values ...*Value) {
	var objects []*Object
	m.Walk(*h, values, func(v *Value) {
		for _, a := range v.Alts {
			// A struct in an interface is a copy, which nobody can write to.
			immutable := a.Dynamic != nil && a.Dynamic.Boxed
			if a.Kind == Ref && a.Object.Origin == nil && !immutable {
				objects = append(objects, cmp.Or(a.Object.element.owner, a.Object))
			}
		}
	})
	for _, obj := range objects {
		*h = h.Set(obj, m.Join(m.Content(*h, obj), arbitrary))
		obj.written = true
		m.syncFoci(h, update{object: obj}, nil)
	}
}

// FillBlanks allows for out-parameters: it adds filler to the variables among the
// values that hold nothing yet.
func (m *Space) FillBlanks(h *Heap, filler *Value, values ...*Value) {
	for _, v := range values {
		for _, t := range m.Targets(v) {
			content := m.Content(*h, t.Object)
			if t.Object.Origin != nil || t.Object.Global || content == nil {
				continue
			}
			if part := m.At(content, t.Path); part.NonZero() == False {
				m.Modify(h, nil, v.With(t.Via), m.Adding(filler))
			} else if part.ListOrNil() != nil && t.Via.Dynamic == nil {
				m.FillBlanks(h, filler, m.Project(part, origin.EveryElement).Filter(Alt.InInterface)) // variadic arguments
			}
		}
	}
}
