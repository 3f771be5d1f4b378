package library

import (
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// joinErrors is errors.Join, which is nil only if all its arguments are.
func (c *Call) joinErrors(errs *memory.Value) *memory.Value {
	t := memory.False
	for _, it := range c.elements(errs) {
		if t != memory.True && it.Value.NonZero() != memory.False {
			t = memory.Either
		}
		if !it.Many && it.Value.NonZero() == memory.True {
			t = memory.True
		}
	}
	nonEmpty := errs.All(func(a memory.Alt) bool { return a.Has(memory.NonEmpty) })
	if nonEmpty && c.Mem.AnyElement(c.State.Heap, errs).NonZero() == memory.True {
		t = memory.True
	}
	labels := c.taint(memory.Mentioned, errs)
	if t == memory.True {
		return c.failure(labels)
	}
	return c.Mem.BoolOf(t, labels)
}

// errorAs is errors.As.
func (c *Call) errorAs(err, target *memory.Value) *memory.Value {
	m := c.Mem
	var t memory.Truth
	var found *memory.Value
	for _, a := range err.AltsOrNil() {
		pointsToIt := func(to memory.Alt) bool { return to.InInterface() && to.Dynamic.ID == "*"+a.Dynamic.ID }
		switch {
		case a.NonZero() == memory.False:
			t |= memory.False
		case a.InInterface() && target.Has(pointsToIt):
			t, found = t|memory.True, m.Join(found, m.Unbox(c.State.Heap, err, a))
		default:
			// It may wrap an error of that type, which holds whatever it mentions.
			source := memory.Library
			if m.Taints.Some(err.Labels, func(t memory.Taint) bool { return t.Origin.Source == memory.Handle && t.Origin.Kind.Shares() }) {
				source = memory.Alias
			}
			wrapped := m.InputAt(c.At, c.spelling(), source, sym.Interface).Labelled(m.Taint(err, memory.Derived))
			t, found = memory.Either, m.Join(found, wrapped)
		}
	}
	if found != nil {
		c.Modify(target, memory.Replace(found))
	}
	return m.BoolOf(t, m.Taint(err, memory.Mentioned))
}
