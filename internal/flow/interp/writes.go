package interp

import (
	"cmp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Point is a path at a site, as a [Library] or a [Policy] has it. Its methods are the
// operations on memory that others may notice. A tracker gets only its [Moment].
type Point struct {
	*interpreter
	State *State
	At    *site.Site
}

// Elsewhere returns the same path at another site.
func (p Point) Elsewhere(at *site.Site) Point { return Point{p.interpreter, p.State, at} }

// announceStore returns the value to store, with the labels that the listeners give it.
func (p Point) announceStore(s Store) *memory.Value {
	s.Moment = p.moment()
	p.events.Store.Emit(&s)
	return s.Applied(s.Value)
}

// assign runs *pointer = v.
func (p Point) assign(pointer, v *memory.Value) {
	to := InVariable
	if pointer.IsFieldAddress() {
		to = InCollection
	}
	p.store(pointer, p.announceStore(Store{Op: Assigns, Pointer: pointer, Value: p.transfer(p.State, v, to)}))
}

func (p Point) store(pointer, v *memory.Value) {
	if pointer == nil || v == nil {
		return
	}
	v = v.Labelled(p.Mem.Propagating(pointer.Labels, memory.Control))
	p.Write(pointer, Assigns, v)
	p.Modify(pointer, memory.Replace(v))
	// A library may hand back by another way what is stored in one of its values.
	p.Mem.Hold(&p.State.Heap, p.At, pointer.Filter(func(a memory.Alt) bool {
		return a.IsRef() && a.Object.Origin != nil && a.Object.Origin.Source == origin.Library
	}), v)
}

// Modify is [memory.Space.Modify] on the path. It announces nothing.
func (p Point) Modify(pointer *memory.Value, edit memory.Edit) {
	p.Mem.Modify(&p.State.Heap, p.At, pointer, edit)
}

// Grow is [memory.Space.Grow] on the path. It announces nothing.
func (p Point) Grow(pointer *memory.Value, edit memory.Edit) {
	p.Mem.Grow(&p.State.Heap, p.At, pointer, edit)
}

// Allocate returns a pointer to a new object.
func (p Point) Allocate(content *memory.Value) *memory.Value {
	return p.Mem.Allocate(&p.State.Heap, p.At, content)
}

// Write announces that the values are written through the pointer, which changes
// no memory yet. If others can see that memory, the values escape.
func (p Point) Write(pointer *memory.Value, op WriteOp, values ...*memory.Value) {
	visible := false
	for _, t := range p.Mem.Targets(pointer) {
		variable := p.variableOf(t.Object, op)
		for name := range p.Mem.Shared.In(pointer.Labels) {
			variable = cmp.Or(variable, name.Short())
		}
		isLocal := t.Object.Copied != nil || t.Object.Origin == nil && variable == ""
		if !isLocal && !writesNothing(t, op) {
			visible = true
			p.events.Write.Emit(Write{p.moment(), t, pointer.Labels, op, variable})
		}
	}
	if visible {
		p.Escape(ToOutside, values...)
	}
}

// writesNothing reports whether the target has no element for the operation to change.
func writesNothing(t memory.Target, op WriteOp) bool {
	if !t.Via.Has(memory.Empty) || op == Appends {
		return false
	}
	return op == Deletes || t.Object.Origin.Kind == sym.Slice
}

// variableOf returns the package variable that a write to obj changes, or "".
// Initialising a variable does not count as changing it.
func (p Point) variableOf(obj *memory.Object, op WriteOp) string {
	o, running := obj.Origin, p.At.Phase != site.Load
	switch {
	case o == nil && running && obj.Global:
		return obj.Site.Variable().Short()
	case o == nil:
		return ""
	case o.Source == origin.Global, running && o.Root().AtLoad, o.Root().Variable && op == Assigns:
		return o.Root().Name
	}
	return ""
}

// Append returns a new slice. Appending to the handle's own slice also writes its
// spare capacity, unless it has none.
func (p Point) Append(slice, more *memory.Value, moreKind sym.Kind) *memory.Value {
	m := p.Mem
	added := m.Elements(p.State.Heap, more)
	if moreKind == sym.String {
		added = []memory.Item{{Value: m.Unknown.Labelled(m.Taint(more, memory.Verbatim)), Many: true}}
	}
	if len(added) == 0 {
		return slice
	}
	for i := range added {
		added[i].Value = p.transferAt(added[i].Value, Appended)
	}
	p.Write(slice.Filter(func(a memory.Alt) bool {
		return !a.Has(memory.Clipped) && (a.IsHandleMemory() || a.IsFrom(origin.Alias))
	}), Appends)
	if slice.Has(func(a memory.Alt) bool { return a.IsRef() && a.Has(memory.Partial) }) {
		// s[:n] shares its elements with s, which the new ones overwrite.
		for _, it := range added {
			p.Modify(m.Address(slice.Filter(memory.Alt.IsRef), origin.EveryElement), m.Adding(it.Value))
		}
	}
	return p.Allocate(memory.ListOf(m.Widen(slices.Concat(m.Elements(p.State.Heap, slice), added))...))
}

// mapUpdate runs container[key] = v.
func (p Point) mapUpdate(container, key, v *memory.Value) {
	m := p.Mem
	names, other := key.Constants()
	if texts := key.Texts(); len(texts) == 1 && p.policy.IsOneKey(texts[0]) {
		names, other = texts, false
	}
	if len(names) == 1 && !other {
		entry := m.Address(container, origin.KeySelector(names[0]))
		p.store(entry, p.announceStore(Store{Op: Assigns, Pointer: entry, Map: container, Key: key, Value: v}))
		return
	}
	anyEntry := m.Address(container, origin.EveryElement)
	v = p.announceStore(Store{Op: Assigns, Pointer: anyEntry, Map: container, Key: key, Value: v})
	p.Write(anyEntry, Assigns, key, v)
	v = v.Labelled(m.Propagating(container.LabelsOrNil(), memory.Control))
	for _, name := range names {
		p.Modify(m.Address(container, origin.KeySelector(name)), func(old *memory.Value) *memory.Value {
			return m.Join(old.Flagged(memory.Stale, 0), v)
		})
	}
	if other {
		m.AddEntry(&p.State.Heap, p.At, container, key, v)
	}
}

// Delete runs delete(container, key).
func (p Point) Delete(container, key *memory.Value) {
	m := p.Mem
	names, other := key.Constants()
	p.Write(container, Deletes)
	p.announceStore(Store{Op: Deletes, Map: container, Key: key})
	gone := m.Zero.Labelled(m.Propagating(key.LabelsOrNil(), memory.Control))
	edit := memory.Replace(gone)
	if len(names) > 1 || other {
		edit = m.Adding(gone.Flagged(memory.Stale, 0))
	}
	for _, name := range names {
		p.Modify(m.Address(container, origin.KeySelector(name)), edit)
	}
	if other {
		m.AddEntry(&p.State.Heap, p.At, container, nil, gone)
	}
}
