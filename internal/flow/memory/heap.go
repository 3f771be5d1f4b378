package memory

import (
	"cmp"
	"iter"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
)

// An Object is a variable, map, slice or closure: one that was allocated at a
// site, or the memory that an input refers to.
type Object struct {
	objectKey
	Global bool // it is, or was made to initialise, a package variable
	IsMap  bool
	// Sealed is set on a global object once its initialiser has ended.
	Sealed bool

	id      int
	foci    []Focus // on its elements
	written bool    // on some path
}

type objectKey struct {
	Site    *site.Site
	Summary bool       // it stands for many
	agedBy  *site.Site // if those are of earlier rounds, the site of the round
	Origin  *origin.Origin
	Copied  *site.Site
	element element
	holds   bool // it keeps the holdings of the site's objects, or of the origin
}

// Singular reports whether the object is one piece of memory, so that a store
// is a strong update: it replaces what was there.
func (obj *Object) Singular() bool { return !obj.Summary && (obj.Origin == nil || !obj.Origin.Many) }

// Written reports whether the object has been stored to, on any path.
func (obj *Object) Written() bool { return obj.written }

// isLocalTo reports whether obj is a single allocation within the site or, if that
// is nil, anywhere but in an initialiser.
func (obj *Object) isLocalTo(within *site.Site) bool {
	single := obj.Site != nil && !obj.Summary && !obj.Global
	return single && (within == nil || obj.Site.Within(within))
}

type objectTable struct {
	all      []*Object
	byKey    map[objectKey]*Object
	sets     map[string]int32
	overlaid []*Object // the inputs that have been written to
}

func newObjectTable() objectTable {
	return objectTable{byKey: map[objectKey]*Object{}, sets: map[string]int32{}}
}

func (t *objectTable) intern(key objectKey) *Object {
	obj := t.byKey[key]
	if obj == nil {
		obj = &Object{objectKey: key, id: len(t.all), Global: key.Site != nil && key.Site.Phase == site.Load}
		t.all = append(t.all, obj)
		t.byKey[key] = obj
	}
	return obj
}

// ObjectAt returns the latest object that is allocated at a site.
func (m *Space) ObjectAt(at *site.Site) *Object { return m.objects.intern(objectKey{Site: at}) }

// SummaryAt returns an object that gathers values for a site, which allocates nothing.
func (m *Space) SummaryAt(at *site.Site) *Object {
	return m.objects.intern(objectKey{Site: at, Summary: true})
}

// Allocate returns a pointer to a new object.
func (m *Space) Allocate(h *Heap, at *site.Site, content *Value) *Value {
	obj := m.ObjectAt(at)
	*h = h.Set(obj, content)
	return m.RefTo(obj)
}

// AllocateMap is [Space.Allocate] for a map.
func (m *Space) AllocateMap(h *Heap, at *site.Site, content *Value) *Value {
	m.ObjectAt(at).IsMap = true
	return m.Allocate(h, at, content)
}

// A Heap maps objects to their content. It is persistent: heaps share the
// chunks in which they agree.
type Heap []*chunk

const chunkSize = 32

type chunk [chunkSize]*Value

func (h Heap) chunk(i int) *chunk {
	if i < len(h) {
		return h[i]
	}
	return nil
}

// Get returns what has been stored in obj, or nil. See also [Space.Content].
func (h Heap) Get(obj *Object) *Value {
	if c := h.chunk(obj.id / chunkSize); c != nil {
		return c[obj.id%chunkSize]
	}
	return nil
}

// Set returns the heap in which obj holds v.
func (h Heap) Set(obj *Object, v *Value) Heap {
	if h.Get(obj) == v {
		return h
	}
	i := obj.id / chunkSize
	var c chunk
	if old := h.chunk(i); old != nil {
		c = *old
	}
	c[obj.id%chunkSize] = v
	changed := make(Heap, max(len(h), i+1))
	copy(changed, h)
	changed[i] = &c
	return changed
}

// Changes returns the objects of h whose content is not what it is in base.
func (m *Space) Changes(h, base Heap) iter.Seq2[*Object, *Value] {
	return func(yield func(*Object, *Value) bool) {
		for i, c := range h {
			old := base.chunk(i)
			if c == nil || c == old {
				continue
			}
			for j, v := range c {
				if v == nil || old != nil && old[j] == v {
					continue
				}
				if !yield(m.objects.all[i*chunkSize+j], v) {
					return
				}
			}
		}
	}
}

// MapHeap applies f to every value in the objects of h that differ from base.
func (m *Space) MapHeap(h *Heap, base Heap, f func(*Value) *Value) {
	for obj, v := range m.Changes(*h, base) {
		*h = h.Set(obj, v.MapValues(f))
	}
}

// Content returns what the object holds.
func (m *Space) Content(h Heap, obj *Object) *Value {
	if v := h.Get(obj); v != nil {
		return v
	}
	if obj.Origin != nil && !obj.holds {
		return m.single(AtomKey{Kind: Input, Origin: obj.Origin, Copied: obj.Copied})
	}
	if owner := obj.element.owner; owner != nil && !obj.Summary {
		return cmp.Or(m.anyElementOf(h, owner), m.Zero)
	}
	return m.Static.Get(obj)
}
