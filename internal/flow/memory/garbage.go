package memory

import (
	"cmp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/site"
)

// IgnoreGarbage prepares two paths of a frame, which began with the heap base, to
// be joined. An object that one of them can no longer reach takes its content from
// the other, or else
//
//	if c { t = other } else { t.Name = name }
//
// would leave a t without a name that no path returns.
func (m *Space) IgnoreGarbage(a, b Side, frame *site.Site, base Heap) {
	var contested []*Object
	parted := false
	for obj, v := range m.Changes(*b.Heap, *a.Heap) {
		if old := a.Heap.Get(obj); old != nil {
			parted = parted || dropsReference(old, v, *b.Heap) || dropsReference(v, old, *a.Heap)
			if obj.isLocalTo(frame) {
				contested = append(contested, obj)
			}
		}
	}
	if contested == nil {
		return
	}
	for i := 0; i < min(len(a.Values), len(b.Values)) && !parted; i++ {
		parted = dropsReference(a.Values[i], b.Values[i], *b.Heap) || dropsReference(b.Values[i], a.Values[i], *a.Heap)
	}
	if !parted {
		return
	}
	inA, inB := m.reachable(a, frame, base), m.reachable(b, frame, base)
	for _, obj := range contested {
		switch {
		case inB[obj] && !inA[obj]:
			*a.Heap = a.Heap.Set(obj, b.Heap.Get(obj))
		case inA[obj] && !inB[obj]:
			*b.Heap = b.Heap.Set(obj, a.Heap.Get(obj))
		}
	}
}

// dropsReference reports whether v refers to an object that exists in h, and
// that peer does not refer to.
func dropsReference(v, peer *Value, h Heap) bool {
	if v == peer {
		return false
	}
	var kept []*Object
	peer.eachReference(func(obj *Object) { kept = append(kept, obj) })
	dropped := false
	v.eachReference(func(obj *Object) { dropped = dropped || h.Get(obj) != nil && !slices.Contains(kept, obj) })
	return dropped
}

func (v *Value) eachReference(visit func(*Object)) {
	v.MapValues(func(v *Value) *Value {
		for _, a := range v.Alts {
			if a.Object != nil {
				visit(a.Object)
			}
		}
		return v
	})
}

// reachable returns the objects of the frame that the side can still get at. The
// frame's callers can know them only through memory.
func (m *Space) reachable(s Side, frame *site.Site, base Heap) map[*Object]bool {
	live := map[*Object]bool{}
	var visit func(*Object)
	visit = func(obj *Object) {
		obj = cmp.Or(obj.element.owner, obj)
		if !live[obj] && obj.isLocalTo(frame) {
			m.Charge(1)
			live[obj] = true
			s.Heap.Get(obj).eachReference(visit)
		}
	}
	for _, v := range s.Values {
		v.eachReference(visit)
	}
	for obj, v := range m.Changes(*s.Heap, base) {
		if !obj.isLocalTo(frame) {
			v.eachReference(visit)
		}
	}
	return live
}

// Sweep returns h without the single allocations that neither the roots nor any other
// memory reaches.
func (m *Space) Sweep(h Heap, roots ...*Value) Heap {
	live := map[*Object]bool{}
	w := Walker{Space: m, Heap: h, Bindings: true, Holdings: true, Visit: func(v *Value) {
		for _, a := range v.Alts {
			live[a.Object] = true
		}
	}}
	w.Walk(roots...)
	for obj, content := range m.Changes(h, nil) {
		if !obj.isLocalTo(nil) {
			w.Walk(content)
		}
	}
	for obj := range m.Changes(h, nil) {
		if obj.isLocalTo(nil) && !live[obj] {
			h = h.Set(obj, nil)
		}
	}
	return h
}
