package library

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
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

// wrap returns err as an error that holds those among the values, or in a list among
// them, whose types are known.
func (c *Call) wrap(err *memory.Value, values ...*memory.Value) *memory.Value {
	m := c.Mem
	var causes *memory.Value
	for _, v := range values {
		causes = m.Join(causes, m.Join(v, m.AnyElement(c.State.Heap, v.Filter(memory.Alt.IsRef))).Filter(func(a memory.Alt) bool {
			if !a.InInterface() {
				return a.IsInput() && a.Origin.Kind == sym.Error && m.HeldBy(c.State.Heap, a) != nil
			}
			t := m.TypeOf(a.Dynamic.ID)
			return t != nil && slices.ContainsFunc(t.Methods, func(method code.Method) bool { return method.Name == "Error" })
		}))
	}
	if len(causes.AltsOrNil()) == 0 || err.NonZero() == memory.False {
		return err
	}
	wrapper := m.InputAt(c.At, c.spelling(), origin.Library, sym.Error).Flagged(err.Alts[0].Flags, 0).Labelled(err.Labels)
	m.Hold(&c.State.Heap, c.At, wrapper, &memory.Value{Alts: causes.Alts})
	return wrapper
}

// errorAs is errors.As.
func (c *Call) errorAs(err, target *memory.Value) *memory.Value {
	m := c.Mem
	var t memory.Truth
	var found *memory.Value
	isTarget := func(a memory.Alt) bool {
		return a.InInterface() && target.Has(func(to memory.Alt) bool { return to.InInterface() && to.Dynamic.ID == "*"+a.Dynamic.ID })
	}
	for _, a := range err.AltsOrNil() {
		switch {
		case a.NonZero() == memory.False:
			t |= memory.False
		case isTarget(a):
			t, found = t|memory.True, m.Join(found, m.Unbox(c.State.Heap, err, a))
		default:
			// It may wrap an error of that type: one that it is known to hold, or another.
			wrapper := m.InputAt(c.At, c.spelling(), origin.Library, sym.Interface).Labelled(m.Taint(err, memory.Derived))
			m.Hold(&c.State.Heap, c.At, wrapper, err.With(a))
			t, found = memory.Either, m.Join(found, wrapper)
			w := memory.Walker{Space: m, Heap: c.State.Heap, Holdings: true, Visit: func(v *memory.Value) {
				for _, cause := range v.Filter(isTarget).AltsOrNil() {
					found = m.Join(found, m.Unbox(c.State.Heap, v, cause))
				}
			}}
			w.Walk(err.With(a))
		}
	}
	if found != nil {
		c.Modify(target, memory.Replace(found))
	}
	return m.BoolOf(t, m.Taint(err, memory.Mentioned))
}
