package flow

import (
	"go/token"
	"iter"
	"slices"
)

// An object is a variable, map, slice or closure: one that was allocated at a
// site, or the memory that an input refers to.
type object struct {
	objectKey
	id     int
	global bool // it is, or was made to initialise, a package variable
	isMap  bool
	foci   []focus // on its elements
}

type objectKey struct {
	site    *site
	summary bool // it stands for all but the latest allocation at the site
	origin  *Origin
	mirror  *site
	element element
}

func (m *machine) object(key objectKey) *object {
	obj := m.objectIndex[key]
	if obj == nil {
		obj = &object{objectKey: key, id: len(m.objects), global: key.site != nil && key.site.phase == Load}
		m.objects = append(m.objects, obj)
		m.objectIndex[key] = obj
	}
	return obj
}

// singular reports whether the object is one piece of memory, so that a store
// replaces what was there.
func (obj *object) singular() bool { return !obj.summary && (obj.origin == nil || !obj.origin.many) }

// allocate returns a pointer to a new object.
func (m *machine) allocate(st *state, at *site, content *value) *value {
	obj := m.object(objectKey{site: at})
	st.heap = st.heap.set(obj.id, content)
	return m.refTo(obj)
}

// allocateMap is allocate for a map.
func (m *machine) allocateMap(st *state, at *site, content *value) *value {
	v := m.allocate(st, at, content)
	v.alts[0].obj.isMap = true
	return v
}

// A heap maps objects to their content. It is persistent: states share the
// chunks in which they agree.
type heap []*chunk

const chunkSize = 32

type chunk [chunkSize]*value

func (h heap) chunk(i int) *chunk {
	if i < len(h) {
		return h[i]
	}
	return nil
}

func (h heap) get(id int) *value {
	if c := h.chunk(id / chunkSize); c != nil {
		return c[id%chunkSize]
	}
	return nil
}

func (h heap) set(id int, v *value) heap {
	if h.get(id) == v {
		return h
	}
	var c chunk
	if old := h.chunk(id / chunkSize); old != nil {
		c = *old
	}
	c[id%chunkSize] = v
	changed := make(heap, max(len(h), id/chunkSize+1))
	copy(changed, h)
	changed[id/chunkSize] = &c
	return changed
}

// since returns the objects of h whose content is not what it is in base.
func (h heap) since(base heap) iter.Seq2[int, *value] {
	return func(yield func(int, *value) bool) {
		for i, c := range h {
			if c == nil || c == base.chunk(i) {
				continue
			}
			for j, v := range c {
				if id := i*chunkSize + j; v != nil && v != base.get(id) && !yield(id, v) {
					return
				}
			}
		}
	}
}

// content returns what the object holds.
func (m *machine) content(h heap, obj *object) *value {
	if v := h.get(obj.id); v != nil {
		return v
	}
	if obj.origin != nil {
		return m.single(atomKey{kind: input, origin: obj.origin, mirror: obj.mirror})
	}
	if owner := obj.element.owner; owner != nil && !obj.summary {
		if v := m.anyElementOf(h, owner); v != nil {
			return v
		}
		return m.zero
	}
	return m.static.get(obj.id)
}

// joinHeaps reports whether b added anything to a.
func (m *machine) joinHeaps(a, b heap) (joined heap, changed bool) {
	joined = a
	merge := func(id int, v *value) {
		old := m.content(joined, m.objects[id])
		if m.objects[id].element.owner != nil {
			old = m.content(a, m.objects[id]) // before its owner is merged
		}
		if v = m.join(old, v); v != old {
			joined, changed = joined.set(id, v), true
		}
	}
	for id, v := range b.since(a) {
		merge(id, v)
	}
	for id := range a.since(b) {
		if b.get(id) == nil {
			merge(id, m.content(b, m.objects[id]))
		}
	}
	return joined, changed
}

// age turns the objects that were allocated within a site since base into
// summaries, so that the site can allocate again. It drops those that neither
// the roots nor older objects reach, renames the rest in the heap and in the
// roots, and returns them.
func (m *machine) age(st *state, base heap, within *site, roots ...[]*value) []*object {
	young := map[*object]bool{} // true once it is found to be live
	var older []int
	for id := range st.heap.since(base) {
		if obj := m.objects[id]; obj.site != nil && !obj.summary && !obj.global && obj.site.within(within) {
			young[obj] = false
		} else {
			older = append(older, id)
		}
	}
	if len(young) == 0 {
		return nil
	}
	var live []*object
	rename := func(v *value) *value {
		return v.mapAlts(func(a alt) (alt, bool) {
			if isLive, ok := young[a.obj]; ok {
				if !isLive {
					young[a.obj] = true
					live = append(live, a.obj)
				}
				key := a.atomKey
				key.obj = m.summaryOf(a.obj)
				a.atom = m.atom(key)
			}
			return a, true
		})
	}
	for _, values := range roots {
		for i, v := range values {
			values[i] = v.mapValues(rename)
		}
	}
	before := st.heap
	for _, id := range older {
		st.heap = st.heap.set(id, before.get(id).mapValues(rename))
	}
	for i := 0; i < len(live); i++ {
		id := m.summaryOf(live[i]).id
		st.heap = st.heap.set(id, m.join(st.heap.get(id), before.get(live[i].id).mapValues(rename)))
	}
	for obj := range young {
		st.heap = st.heap.set(obj.id, nil)
	}
	return live
}

func (m *machine) summaryOf(obj *object) *object {
	summary := m.object(objectKey{site: obj.site, summary: true})
	summary.isMap = obj.isMap
	return summary
}

// A walker visits every value that some values reach.
type walker struct {
	*machine
	heap     heap
	visit    func(*value)
	bindings bool // it also enters what functions have captured
	decoding bool // it goes only where a decoder does: not into maps or unexported fields
	private  bool // it is below an unexported field
	seen     map[*atom]bool
}

func (m *machine) walk(h heap, roots []*value, visit func(*value)) {
	w := walker{machine: m, heap: h, visit: visit}
	w.all(roots)
}

func (w *walker) all(roots []*value) {
	for _, v := range roots {
		w.value(v)
	}
}

func (w *walker) value(v *value) {
	if v == nil {
		return
	}
	w.steps += 1 + (len(v.alts)+len(v.marks))/4
	w.visit(v)
	for _, a := range v.alts {
		if a.kind < input || w.seen[a.atom] || a.kind == function && (!w.bindings || a.obj == nil) || w.decoding && a.kind == ref && a.obj.isMap {
			continue
		}
		if w.seen == nil {
			w.seen = map[*atom]bool{}
		}
		w.seen[a.atom] = true
		if a.kind != input {
			w.value(w.at(w.content(w.heap, a.obj), a.path))
			continue
		}
		for _, obj := range slices.Clone(w.overlaid) {
			if obj.mirror == a.mirror && obj.origin.Below(a.origin) {
				w.value(w.heap.get(obj.id))
			}
		}
	}
	if r := v.rec; r != nil {
		w.all([]*value{r.base, r.keys, r.rest})
		outer := w.private
		for _, c := range r.cells {
			w.private = outer || c.step == Field && !token.IsExported(c.name)
			if !w.private || !w.decoding {
				w.value(r.added(c))
			}
		}
		w.private = outer
		for _, it := range r.items {
			w.value(it.val)
		}
	}
}
