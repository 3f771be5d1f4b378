package interp

import (
	"cmp"

	"github.com/adaptlint/adaptlint/internal/flow/site"
)

// A Lattice says how a tracker's own path state, of type T, behaves where paths
// meet. Every path starts with the zero T, and a T is never changed in place.
type Lattice[T any] struct {
	// Join returns the state of a path that may be either, and whether that differs
	// from a. It must reach a fixed point.
	Join func(a, b T) (joined T, changed bool)
	// Apart, if it is set, asks for paths to be kept apart rather than joined. That
	// is granted up to a limit.
	Apart func(a, b T) bool
	// Resume, if it is set, returns the state after a recursive call, which was run
	// from the zero T and ended with callee. By default the two are joined.
	Resume func(caller, callee T, call *site.Site) T
}

// A Slot is a tracker's path state that calls and returns pass along.
type Slot[T any] struct {
	index   int
	lattice *Lattice[T]
}

// NewSlot registers a slot.
func NewSlot[T any](o *Observer, lattice Lattice[T]) Slot[T] {
	o.slots++
	return Slot[T]{o.slots - 1, &lattice}
}

// Get returns the slot's value on a path.
func (s Slot[T]) Get(e *Env) T { return valueOf[T](e.slots.at(s.index)) }

// Set sets the slot's value on a path.
func (s Slot[T]) Set(e *Env, v T) { e.slots = e.slots.with(s.index, &typedSlot[T]{s.lattice, v}) }

// A FrameSlot is a tracker's path state that each frame has for itself.
type FrameSlot[T any] struct{ slot Slot[T] }

// NewFrameSlot registers a slot. Only the lattice's Join is used.
func NewFrameSlot[T any](o *Observer, lattice Lattice[T]) FrameSlot[T] {
	return FrameSlot[T]{NewSlot(o, lattice)}
}

// Get returns the slot's value on a path.
func (s FrameSlot[T]) Get(st *State) T { return valueOf[T](st.local.at(s.slot.index)) }

// Set sets the slot's value on a path.
func (s FrameSlot[T]) Set(st *State, v T) {
	st.local = st.local.with(s.slot.index, &typedSlot[T]{s.slot.lattice, v})
}

// slots holds the values of the slots, by index. It is never changed in place.
type slots []slotValue

// A slotValue is the value of a slot of any type, or nil for its zero value. The
// receiver only selects the lattice, since either operand may be nil.
type slotValue interface {
	join(a, b slotValue) (slotValue, bool)
	apart(a, b slotValue) bool
	resume(caller, callee slotValue, call *site.Site) slotValue
}

type typedSlot[T any] struct {
	lattice *Lattice[T]
	value   T
}

func valueOf[T any](v slotValue) (value T) {
	if v != nil {
		value = v.(*typedSlot[T]).value
	}
	return value
}

func (s *typedSlot[T]) join(a, b slotValue) (slotValue, bool) {
	joined, changed := s.lattice.Join(valueOf[T](a), valueOf[T](b))
	return &typedSlot[T]{s.lattice, joined}, changed
}

func (s *typedSlot[T]) apart(a, b slotValue) bool {
	return s.lattice.Apart != nil && s.lattice.Apart(valueOf[T](a), valueOf[T](b))
}

func (s *typedSlot[T]) resume(caller, callee slotValue, call *site.Site) slotValue {
	if s.lattice.Resume == nil {
		joined, _ := s.join(caller, callee)
		return joined
	}
	return &typedSlot[T]{s.lattice, s.lattice.Resume(valueOf[T](caller), valueOf[T](callee), call)}
}

func (s slots) at(i int) slotValue {
	if i < len(s) {
		return s[i]
	}
	return nil
}

func (s slots) with(i int, v slotValue) slots {
	changed := make(slots, max(len(s), i+1))
	copy(changed, s)
	changed[i] = v
	return changed
}

func (s slots) join(other slots) (joined slots, changed bool) {
	joined = s
	for i := range max(len(s), len(other)) {
		if a, b := s.at(i), other.at(i); a != b {
			if v, differs := cmp.Or(a, b).join(a, b); differs {
				joined, changed = joined.with(i, v), true
			}
		}
	}
	return joined, changed
}

func (s slots) apart(other slots) bool {
	for i := range max(len(s), len(other)) {
		if a, b := s.at(i), other.at(i); a != b && cmp.Or(a, b).apart(a, b) {
			return true
		}
	}
	return false
}

func (s slots) resume(callee slots, call *site.Site) slots {
	for i, v := range callee {
		if v != nil {
			s = s.with(i, v.resume(s.at(i), v, call))
		}
	}
	return s
}
