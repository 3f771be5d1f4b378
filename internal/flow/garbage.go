package flow

import "slices"

// A side is one of two paths that meet, with the values that it still holds.
type side struct {
	*world
	roots []*value
}

// ignoreGarbage prepares two paths of a frame to be merged. An object that one
// of them can no longer reach takes its content from the other, or else
//
//	if c { t = other } else { t.Name = slug }
//
// would leave a t without a name that no path returns.
func (fr *frame) ignoreGarbage(a, b side) {
	var contested []int
	parted := false
	for id, v := range b.heap.since(a.heap) {
		if old := a.heap.get(id); old != nil {
			parted = parted || dropsReference(old, v, b.heap) || dropsReference(v, old, a.heap)
			if fr.owns(fr.objects[id]) {
				contested = append(contested, id)
			}
		}
	}
	if contested == nil {
		return
	}
	for i := 0; i < min(len(a.roots), len(b.roots)) && !parted; i++ {
		parted = dropsReference(a.roots[i], b.roots[i], b.heap) || dropsReference(b.roots[i], a.roots[i], a.heap)
	}
	if !parted {
		return
	}
	inA, inB := fr.reachable(a), fr.reachable(b)
	for _, id := range contested {
		switch obj := fr.objects[id]; {
		case inB[obj] && !inA[obj]:
			a.heap = a.heap.set(id, b.heap.get(id))
		case inA[obj] && !inB[obj]:
			b.heap = b.heap.set(id, a.heap.get(id))
		}
	}
}

// owns reports whether the frame's callers can know obj only through memory.
func (fr *frame) owns(obj *object) bool {
	return obj.site != nil && !obj.summary && !obj.global && obj.site.within(fr.entry)
}

// dropsReference reports whether v refers to an object that exists in h, and
// that peer does not refer to.
func dropsReference(v, peer *value, h heap) bool {
	if v == peer {
		return false
	}
	var kept []*object
	peer.eachReference(func(obj *object) { kept = append(kept, obj) })
	dropped := false
	v.eachReference(func(obj *object) { dropped = dropped || h.get(obj.id) != nil && !slices.Contains(kept, obj) })
	return dropped
}

func (v *value) eachReference(visit func(*object)) {
	v.mapValues(func(v *value) *value {
		for _, a := range v.alts {
			if a.obj != nil {
				visit(a.obj)
			}
		}
		return v
	})
}

// reachable returns the objects of the frame that the side can still get at.
func (fr *frame) reachable(s side) map[*object]bool {
	live := map[*object]bool{}
	var visit func(*object)
	visit = func(obj *object) {
		if owner := obj.element.owner; owner != nil {
			obj = owner
		}
		if !live[obj] && fr.owns(obj) {
			fr.steps++
			live[obj] = true
			s.heap.get(obj.id).eachReference(visit)
		}
	}
	for _, v := range s.roots {
		v.eachReference(visit)
	}
	for id, v := range s.heap.since(fr.base) {
		if !fr.owns(fr.objects[id]) {
			v.eachReference(visit)
		}
	}
	return live
}
