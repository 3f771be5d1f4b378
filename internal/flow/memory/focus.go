package memory

import (
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
)

// A store to out[i] may change any element of out, yet the next out[i] is the
// one just stored, and a loop over every i replaces them all. This file tracks
// that element as an object of its own, beside the list or map that it is in.
// While the object holds nothing, it reads as any element of its owner.

// An element names the part of owner that a register selects in one frame.
type element struct {
	owner *Object
	frame *site.Site
	key   code.Reg
}

// A Focus is an element in use.
type Focus struct {
	Current *Object
	// visited gathers what Current held at the end of each round of the loop
	// whose key selects it. It is nil unless that loop visits all of the owner.
	visited *Object
}

// Owner returns the list or map that the element is in.
func (f Focus) Owner() *Object { return f.Current.element.owner }

// Key returns the register that selects the element.
func (f Focus) Key() code.Reg { return f.Current.element.key }

// CanFocus reports whether a is a whole list or map that is known to be one
// piece of local memory.
func (a Alt) CanFocus() bool {
	whole := a.Kind == Ref && a.Path == nil && !a.Has(Partial)
	return whole && a.Object.isLocalTo(nil)
}

// ElementOf returns the object for owner[key] in a frame.
func (m *Space) ElementOf(owner *Object, frame *site.Site, key code.Reg) *Object {
	return m.objects.intern(objectKey{element: element{owner, frame, key}})
}

// FocusOn starts to keep an element in step with its owner. visitsAll says that
// its key will take every value.
func (m *Space) FocusOn(current *Object, visitsAll bool) Focus {
	f := Focus{Current: current}
	if visitsAll {
		f.visited = m.objects.intern(objectKey{element: current.element, Summary: true})
	}
	f.Owner().foci = listset.Add(f.Owner().foci, f)
	return f
}

// RoundID returns a value for [Alt.Killed] that stands for the key of a loop.
// What one round stores under its key, no later round finds under its own.
func (m *Space) RoundID(frame *site.Site, key code.Reg) int32 {
	return -int32(m.ElementOf(nil, frame, key).id)
}

func (m *Space) anyElementOf(h Heap, owner *Object) *Value {
	return m.Project(m.Content(h, owner), origin.EveryElement)
}

// syncFoci keeps an object and its elements in step after an update.
func (m *Space) syncFoci(h *Heap, u update, steps []origin.Selector) {
	owner := u.object
	if u.object.element.owner != nil {
		owner = u.object.element.owner
		if old := m.Content(*h, owner); old != nil {
			u.weak, u.killed = true, 0
			*h = h.Set(owner, u.apply(old, append([]origin.Selector{origin.EveryElement}, steps...)))
			owner.written = true
		}
	}
	for _, f := range owner.foci {
		if f.Current == u.object {
			continue
		}
		*h = h.Set(f.Current, nil)
		if f.visited != nil && m.Running(f.Current.element.frame) {
			*h = h.Set(f.visited, m.Join(h.Get(f.visited), m.anyElementOf(*h, owner)))
		}
	}
}

// SetElement records that an update of the owner, made since before, stored v in
// the element. It therefore says nothing about the elements of earlier rounds.
func (m *Space) SetElement(h *Heap, before Heap, current *Object, v *Value) {
	for _, f := range current.element.owner.foci {
		if f.Current == current && f.visited != nil {
			*h = h.Set(f.visited, before.Get(f.visited))
		}
	}
	*h = h.Set(current, v)
}

// Advance forgets the element, as its key is about to change.
func (m *Space) Advance(h *Heap, f Focus) {
	if f.visited != nil {
		*h = h.Set(f.visited, m.Join(h.Get(f.visited), m.Content(*h, f.Current)))
	}
	*h = h.Set(f.Current, nil)
}

// Exhaust notes that the key has taken every value, so that the owner holds only
// what the loop left in it.
func (m *Space) Exhaust(h *Heap, f Focus) {
	old := h.Get(f.Owner())
	if f.visited == nil || old == nil {
		return
	}
	r, visited := *m.RecordOf(old), h.Get(f.visited)
	if f.Owner().IsMap {
		r.Keys, r.Base, r.Rest = m.Join(r.Keys, m.Project(r.Base, origin.EveryKey)), m.Zero, visited
	} else {
		r = *ListOf(Item{Value: visited, Many: true}).Record
	}
	*h = h.Set(f.Owner(), &Value{Record: &r, Labels: old.Labels}).Set(f.visited, nil)
}

// Release forgets the element for good.
func (f Focus) Release(h *Heap) {
	*h = h.Set(f.Current, nil)
	if f.visited != nil {
		*h = h.Set(f.visited, nil)
	}
}
