package memory

import (
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
)

// The fields of a library's values are not tracked, yet a context, a list or a
// wrapped error hands back what was put in it. So each such value has holdings: the
// set of what it was given, kept in an object beside it. Holdings only grow.

// holder returns the object for the holdings of what a refers to, or nil. If create
// is not set, it returns only one that exists.
func (m *Space) holder(a Alt, create bool) *Object {
	key := objectKey{Summary: true, holds: true}
	switch {
	case a.Kind == Input:
		key.Origin = a.Origin.Root()
	case a.Kind == Ref && a.Object.Origin != nil:
		key.Origin = a.Object.Origin.Root()
	case a.Kind == Ref && a.Object.Site != nil:
		key.Site = a.Object.Site
	default:
		return nil
	}
	if key.Origin != nil && key.Origin.Source == origin.Handle {
		return nil // a store into the handle is announced, which is all that matters of it
	}
	if create {
		return m.objects.intern(key)
	}
	return m.objects.byKey[key]
}

// Hold adds the values to the holdings of owner. Scalars are left out, since labels
// say enough of them.
func (m *Space) Hold(h *Heap, at *site.Site, owner *Value, values ...*Value) {
	if len(owner.AltsOrNil()) == 0 {
		return
	}
	var held *Value
	for i, v := range values {
		if v.RecordOrNil() != nil {
			held = m.Join(held, m.Allocate(h, at.Variant(site.Escaped, i), v))
		}
		worthKeeping := v.Filter(func(a Alt) bool { return a.Kind >= Input || a.Kind == Text || a.InInterface() })
		if alts := worthKeeping.AltsOrNil(); len(alts) > 0 {
			held = m.Join(held, &Value{Alts: alts})
		}
	}
	if held == nil {
		return
	}
	for _, a := range owner.AltsOrNil() {
		if obj := m.holder(a, true); obj != nil {
			*h = h.Set(obj, m.Join(m.Content(*h, obj), held))
		}
	}
}

// HeldBy returns the holdings of a, or nil.
func (m *Space) HeldBy(h Heap, a Alt) *Value {
	if obj := m.holder(a, false); obj != nil {
		return m.Content(h, obj)
	}
	return nil
}

// Held returns what v holds, what that holds, and so on, with the elements of the
// lists among those.
func (m *Space) Held(h Heap, v *Value) *Value {
	var all *Value
	for next := v; next != nil; {
		before := all
		for _, a := range next.Alts {
			held := m.HeldBy(h, a)
			lists := m.Load(h, held.Filter(func(a Alt) bool { return a.IsRef() && !a.InInterface() })).ListOrNil()
			all = m.Join(all, m.Join(held, m.Project(lists, origin.EveryElement)))
		}
		if next = all; all == before {
			break
		}
	}
	return all
}

// IsHolder reports whether obj keeps the holdings of another.
func (obj *Object) IsHolder() bool { return obj.holds }
