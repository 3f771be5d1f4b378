package memory

import (
	"cmp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file keeps what tests have shown about inputs: on a path as its path
// condition and, once paths have met, on the alternatives that only one of them had.

// A Condition says that an input, or its length, is or is not a constant.
type Condition struct {
	Origin *origin.Origin
	Const  *Atom
	Equal  bool
	Length bool
	// Loose is set if it holds of a value that may be the input, or of one of the
	// many that the origin stands for. It then cannot decide a test.
	Loose bool
}

// IsEmptiness reports whether c says that the input is zero or has no elements.
func (c Condition) IsEmptiness() bool { return c.Equal && c.Const.Kind == Zero }

// IsText reports whether c says that the input is a certain string.
func (c Condition) IsText() bool { return c.Equal && c.Const.Kind == Text }

func (c Condition) contradicts(d Condition) bool {
	comparable := c.Origin == d.Origin && c.Length == d.Length
	switch {
	case !comparable, c.Loose, d.Loose:
		return false
	case c.Const == d.Const:
		return c.Equal != d.Equal
	}
	return c.Equal && d.Equal
}

// NamesKey reports whether c says which key a loop over an input may be at, as it does in
// the body of if key == "format". Such a condition is always loose.
func (c Condition) NamesKey() bool { return c.IsText() && c.Origin.Step == origin.AnyKey }

// Conditions is a path condition: all of it holds. It is never changed in place.
type Conditions []Condition

// maxConditions bounds what one path remembers. The oldest go first, which only
// makes more paths look feasible.
const maxConditions = 64

// And returns the conditions with c added.
func (cs Conditions) And(c Condition) Conditions {
	return append(slices.Clip(cs[max(0, len(cs)-maxConditions+1):]), c)
}

// SaysEmpty reports whether the input was found to be zero or to have no elements.
func (cs Conditions) SaysEmpty(o *origin.Origin) bool {
	return slices.ContainsFunc(cs, func(c Condition) bool { return c.Origin == o && c.IsEmptiness() })
}

// Equals says whether a is the constant.
func (cs Conditions) Equals(a Alt, constant *Atom) Truth {
	switch {
	case constant.Kind == Zero && a.NonZero() != Either:
		return a.NonZero().Not()
	case constant.Kind != Zero && a.NonZero() == False:
		return False
	case a.Kind == Scalar || a.IsWholeText():
		return TruthOf(a.Text == constant.Text)
	case !a.IsExactInput():
		return Either
	}
	for _, c := range cs {
		switch {
		case c.Origin != a.Origin || c.Loose || c.Length:
		case c.Const == constant && c.Equal:
			return True
		case c.Const == constant || c.Equal:
			return False
		}
	}
	return Either
}

// Join returns what holds on both of two paths. If each knows which key a loop is
// at, as after case "a", "b":, it may be at any of those.
func (cs Conditions) Join(other Conditions) Conditions {
	either := func(c Condition, peers Conditions) bool {
		return c.NamesKey() && slices.ContainsFunc(peers, func(d Condition) bool { return d.Origin == c.Origin && d.NamesKey() })
	}
	if !slices.ContainsFunc(cs, func(c Condition) bool { return either(c, other) }) {
		return listset.Intersect(cs, other)
	}
	joined := slices.DeleteFunc(slices.Clone(cs), func(c Condition) bool { return !slices.Contains(other, c) && !either(c, other) })
	for _, c := range other {
		if either(c, cs) {
			joined = listset.Add(joined, c)
		}
	}
	return joined
}

// emptied flags a if the conditions say that it is nil or has no elements.
func (cs Conditions) emptied(a Alt, looseToo bool) Alt {
	if a.Kind != Input || a.Has(Altered|NonZero) && !looseToo {
		return a
	}
	for _, c := range cs {
		switch {
		case c.Origin != a.Origin, !c.IsEmptiness(), c.Loose && !looseToo:
		case c.Length:
			a.Flags |= Empty
		case !a.Has(NonZero) && a.Dynamic == nil:
			a.Flags |= IsZero
		}
	}
	return a
}

type conditionTable struct {
	list       []Condition
	exclusions []Exclusion
}

// id returns what stands for c in [Alt.when].
func (t *conditionTable) id(c Condition) int32 {
	t.list = listset.Add(t.list, c)
	return int32(slices.Index(t.list, c) + 1)
}

// When returns a as an alternative that arises only where c holds.
func (m *Space) When(a Alt, c Condition) Alt {
	a.when = m.conditions.id(c)
	return a
}

// ConditionOf returns what holds wherever a arises, if anything is known to.
func (m *Space) ConditionOf(a Alt) (Condition, bool) {
	if a.when == 0 {
		return Condition{}, false
	}
	return m.conditions.list[a.when-1], true
}

// CommonCondition returns the condition that all alternatives of v share, if any.
func (m *Space) CommonCondition(v *Value) (Condition, bool) {
	if v.Record != nil || len(v.Alts) == 0 {
		return Condition{}, false
	}
	c, ok := m.ConditionOf(v.Alts[0])
	return c, ok && v.All(func(a Alt) bool { return a.when == v.Alts[0].when })
}

// HasConditions reports whether any alternative depends on a condition yet.
func (m *Space) HasConditions() bool { return len(m.conditions.list) > 0 }

// Feasible drops the alternatives of v that arose on paths which cs rules out.
func (m *Space) Feasible(v *Value, cs Conditions) *Value {
	return cmp.Or(v.Without(func(a Alt) bool {
		c, ok := m.ConditionOf(a)
		return ok && slices.ContainsFunc(cs, c.contradicts)
	}), v)
}

// Refine returns v with what cs says of the inputs in it.
func (m *Space) Refine(v *Value, cs Conditions) *Value {
	if len(cs) == 0 {
		return v
	}
	return m.Feasible(v, cs).MapAlts(func(a Alt) (Alt, bool) { return cs.emptied(a, false), true })
}

// An Exclusion is a type that an input turned out not to have, or a text that
// a key turned out not to be.
type Exclusion struct {
	Type sym.TypeID
	Text string
}

// maxExclusions is the size of [Alt.excluded]. Further ones are not remembered,
// which only makes more paths look feasible.
const maxExclusions = 32

// Exclude returns a with the exclusion noted.
func (m *Space) Exclude(a Alt, e Exclusion) Alt {
	if t := &m.conditions; len(t.exclusions) < maxExclusions {
		t.exclusions = listset.Add(t.exclusions, e)
	}
	a.excluded |= m.conditions.bit(e)
	return a
}

// Excludes reports whether the exclusion was noted on a.
func (m *Space) Excludes(a Alt, e Exclusion) bool {
	return a.excluded != 0 && a.excluded&m.conditions.bit(e) != 0
}

func (t *conditionTable) bit(e Exclusion) uint32 {
	if i := slices.Index(t.exclusions, e); i >= 0 {
		return 1 << i
	}
	return 0
}
