package memory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Target is a place that a pointer, map or slice may refer to.
type Target struct {
	Object *Object
	Path   *AccessPath
	Via    Alt // the alternative that refers to it
}

// Targets returns the places that v may refer to.
func (m *Space) Targets(v *Value) []Target {
	var all []Target
	for _, a := range v.AltsOrNil() {
		switch {
		case a.Kind == Ref:
			all = append(all, Target{a.Object, a.Path, a})
		case a.Kind == Input && !a.Has(IsZero):
			all = append(all, Target{m.ObjectOf(a), nil, a})
		}
	}
	return all
}

// ObjectOf returns the memory that an input refers to.
func (m *Space) ObjectOf(input Alt) *Object {
	return m.inputObject(input.Origin, input.Copied)
}

// Address returns a pointer to the selected part of what v points to.
func (m *Space) Address(v *Value, s origin.Selector) *Value {
	var alts []Alt
	for _, t := range m.Targets(v) {
		if t.Via.Has(Empty) && t.Object.Origin.Kind == sym.Slice {
			continue
		}
		if t.Object.Origin != nil && t.Path == nil {
			m.Origins.Reveal(t.Object.Origin, s.Owner)
		}
		atom := m.Atom(AtomKey{Kind: Ref, Object: t.Object, Path: m.atoms.extend(t.Path, s)})
		alts = append(alts, Alt{Atom: atom, Flags: t.Via.Flags&(Stale|OtherKey|Picked) | picked(t, s), Premises: t.Via.Premises})
	}
	if v.Has(Alt.IsUnknown) {
		alts = append(alts, m.Unknown.Alts[0])
	}
	if alts == nil {
		return nil
	}
	return &Value{Alts: Normalise(alts), Labels: v.Labels}
}

func picked(t Target, s origin.Selector) Flags {
	if s.Step == origin.Index && t.Via.isHandles() {
		return Picked
	}
	return 0
}

// Enclosing undoes [Space.Address] of a field: it returns the address of the
// struct, and the field. The address is nil if the pointer is not to a field.
func (m *Space) Enclosing(pointer *Value) (*Value, origin.Selector) {
	if !pointer.IsFieldAddress() {
		return nil, origin.Selector{}
	}
	return pointer.MapAlts(func(a Alt) (Alt, bool) {
		if a.Path == nil {
			return a, false
		}
		a.Atom = m.Atom(AtomKey{Kind: Ref, Object: a.Object, Path: a.Path.Outer})
		return a, true
	}), pointer.Alts[0].Path.Selector
}

// IsFieldAddress reports whether v points to a field of a struct.
func (v *Value) IsFieldAddress() bool {
	alts := v.AltsOrNil()
	return len(alts) > 0 && alts[0].Path != nil && alts[0].Path.Step == origin.Field
}

// setID names the set of objects that the targets are in, if a store through
// them all replaces the content of exactly one. See [Alt.Killed].
func (t *objectTable) setID(targets []Target) int32 {
	if len(targets) < 2 {
		return 0
	}
	var key strings.Builder
	for _, target := range slices.SortedFunc(slices.Values(targets), func(a, b Target) int { return a.Object.id - b.Object.id }) {
		if !target.Object.Singular() {
			return 0
		}
		fmt.Fprint(&key, target.Object.id, " ")
	}
	if t.sets[key.String()] == 0 {
		t.sets[key.String()] = int32(len(t.sets) + 1)
	}
	return t.sets[key.String()]
}

// Load returns what the pointer refers to, or the content of a map or slice.
func (m *Space) Load(h Heap, pointer *Value) *Value { return m.Read(nil, h, pointer) }

// Read is [Space.Load] on behalf of the instruction at a site, whose reading of
// inputs is announced.
func (m *Space) Read(at *site.Site, h Heap, pointer *Value) *Value {
	contents := m.Joiner()
	targets := m.Targets(pointer)
	set := m.objects.setID(targets)
	for _, t := range targets {
		v := m.selectPath(at, m.Content(h, t.Object), t.Path)
		if set != 0 {
			v = v.MapValues(func(v *Value) *Value { return v.Without(func(a Alt) bool { return a.Killed == set }) })
		}
		switch {
		case t.Object.Origin != nil:
			v = v.MapAlts(func(a Alt) (Alt, bool) {
				a.Flags |= t.Via.Flags & (Stale | Empty | Picked)
				a.Premises |= t.Via.Premises
				return a, true
			})
			if !t.Object.Origin.Source.Taints() || t.Object.Copied != nil {
				v = v.Labelled(pointer.Labels)
			}
		case t.Object.Sealed:
			v = m.unsettled(v, t.Object)
		}
		contents.Add(v)
	}
	all := contents.Result()
	if pointer.Has(Alt.IsUnknown) {
		all = m.Join(all, m.Unknown.Labelled(pointer.Labels))
	}
	if all == nil {
		return nil
	}
	return all.Labelled(m.Propagating(pointer.Labels, Control|Aliasing))
}

// unsettled allows for the linker, flags and other packages, which set
// variables that look as if they were always zero or a fixed switch.
func (m *Space) unsettled(v *Value, obj *Object) *Value {
	if !v.Has(func(a Alt) bool { return a.Kind == Zero || a.Kind == Scalar }) {
		return v
	}
	// It stands for one part, and so is not the origin of the whole variable.
	variable := obj.Site.Variable()
	return m.Join(v, m.InputAt(m.Sites.Root.Named(site.Outside, variable), variable.Short(), origin.Global, sym.Interface))
}

// IndexSelector returns the selector for list[i].
func IndexSelector(list, i *Value) origin.Selector {
	if a, ok := i.Sole(); ok && !list.HasFlag(Partial) {
		if n, ok := a.Integer(); ok && n >= 0 {
			return origin.Selector{Step: origin.Index, Index: n, Kind: sym.Interface}
		}
	}
	return origin.EveryElement
}
