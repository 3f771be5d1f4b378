package memory

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Box puts v, of the given type, in an interface with the given methods. A struct
// moves to the heap, so that no value ever holds structs of two types.
func (m *Space) Box(h *Heap, at *site.Site, v *Value, id sym.TypeID, methods []string) *Value {
	if v == nil {
		return nil
	}
	typeIsKnown := !id.IsTypeParam() && id != "any"
	boxed := (&Value{Alts: v.Alts, Labels: v.Labels}).MapAlts(func(a Alt) (Alt, bool) {
		if a.Kind == Input && id != "" {
			if m.Origins.Reveal(a.Origin, id); a.Copied == nil {
				a.Origin.Boxed = listset.Add(a.Origin.Boxed, id)
			}
		}
		if a.Dynamic == nil && typeIsKnown {
			a.Dynamic = m.atoms.dynamic(id, methods, false)
		}
		return a, true
	})
	if v.Record != nil {
		a := m.Allocate(h, at, &Value{Record: v.Record, Labels: v.Labels}).Alts[0]
		a.Dynamic = m.atoms.dynamic(id, methods, true)
		boxed = m.Join(boxed, v.With(a))
	}
	if slices.Equal(methods, []string{"Error"}) {
		boxed = boxed.Labelled(m.Failure)
	}
	return boxed
}

// Unbox returns the concrete value that a, an alternative of v, holds.
func (m *Space) Unbox(h Heap, v *Value, a Alt) *Value {
	boxed := a.Dynamic != nil && a.Dynamic.Boxed
	if a.Dynamic != nil || a.Kind == Input {
		a.Flags &^= NonZero // the interface was not nil, but what it holds may be
	}
	a.Dynamic = nil
	if boxed {
		return m.Load(h, v.With(a)).Labelled(v.Labels)
	}
	return v.With(a)
}

// Matches says whether an interface that is a holds the type want, which is
// itself an interface if toInterface is set.
func (m *Space) Matches(a Alt, want sym.TypeID, toInterface bool) Truth {
	switch {
	case a.NonZero() == False, m.Excludes(a, Exclusion{Type: want}):
		return False
	case a.Dynamic == nil, toInterface:
		return Either
	}
	have := a.Dynamic.ID
	switch {
	case have == want && want.Exact():
		return True
	case have == want, !want.Exact() && !have.Exact(), want.IsGeneric(), have.IsGeneric():
		return Either
	}
	return False
}
