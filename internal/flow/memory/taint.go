package memory

import (
	"iter"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
)

// A Taint says that a value is made from an input, and how much of it remains.
type Taint struct {
	Origin *origin.Origin
	How    Dependence
	// Premises holds wherever the value is made from it in this way.
	Premises Premises
}

func (t Taint) String() string { return t.How.String() + " " + t.Origin.String() }

// A Dependence is a way to be made from an input. Each keeps less than the one before.
type Dependence uint8

// The dependences, with examples for an input s.
const (
	Verbatim  Dependence = iota // it contains the input unchanged: "x" + s
	Derived                     // it is computed from the input: strings.ToLower(s)
	Compared                    // it says whether the input is some value or of some type: s == "x"
	Mentioned                   // it says whether the input is empty, or tells of it: len(s), an error
)

func (d Dependence) String() string {
	return [...]string{"quotes", "derives", "compares", "mentions"}[d]
}

// Carries reports whether the input's content is in the value, rather than just
// something about it.
func (d Dependence) Carries() bool { return d <= Derived }

// Taint returns the labels for something that is made from v alone, in the given
// way. A dependence only ever weakens.
func (m *Space) Taint(v *Value, how Dependence) Labels {
	if v == nil {
		return nil
	}
	size := len(v.Labels) + len(v.Alts)
	m.Charge(size / 8)
	var buffer [32]int32
	set := slices.Grow(buffer[:0], size)
	for _, id := range v.Labels {
		family := m.table[id].family
		switch t, isTaint := m.Taints.get(id); {
		case isTaint && t.How < how:
			set = append(set, m.Taints.Label(Taint{t.Origin, how, t.Premises})...)
		case family.propagation&(Aliasing|Transient) != 0:
		case family != &m.Literals.family || how.Carries():
			set = append(set, id)
		}
	}
	for _, a := range v.Alts {
		switch {
		case a.Kind == Input && a.Origin.Source.Taints():
			t := Taint{a.Origin, how, a.Premises}
			if a.Has(Altered) {
				t.How = max(how, Derived)
			}
			set = append(set, m.Taints.Label(t)...)
		case a.Kind == Text && !a.Built && how.Carries():
			set = append(set, m.Literals.Label(a.Text)...)
		}
	}
	slices.Sort(set)
	return append(Labels(nil), slices.Compact(set)...)
}

// DeepTaint is [Space.Taint] for all that the values reach.
func (m *Space) DeepTaint(h Heap, how Dependence, values ...*Value) Labels {
	var set Labels
	m.Walk(h, values, func(v *Value) { set = set.Union(m.Taint(v, how)) })
	return set
}

// Weaken returns the labels as they are on something made from their value.
func (m *Space) Weaken(labels Labels, how Dependence) Labels {
	return m.Taint(&Value{Labels: labels}, how)
}

// Tainting returns the inputs that the labels depend on at least as closely as how.
func (l *Labeler) Tainting(labels Labels, how Dependence) iter.Seq[*origin.Origin] {
	return func(yield func(*origin.Origin) bool) {
		for t := range l.Taints.In(labels) {
			if t.How <= how && !yield(t.Origin) {
				return
			}
		}
	}
}

// OneOf returns the labels of a bool that says whether key, if it is any key of an
// input, is among the constants.
func (l *Labeler) OneOf(key, constants *Value) Labels {
	var labels Labels
	for _, a := range key.AltsOrNil() {
		if a.Kind != Input || a.Origin.Step != origin.AnyKey {
			continue
		}
		for _, c := range constants.AltsOrNil() {
			if c.IsWholeText() {
				labels = labels.Union(l.KeyTests.Label(KeyTest{a.Origin, c.Text}))
			}
		}
	}
	return labels
}
