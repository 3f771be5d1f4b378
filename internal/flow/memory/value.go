package memory

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Value is what a register or a cell may hold. Values are never changed in
// place, and nil, the bottom of the lattice, is the value of code that cannot be
// reached. The methods accept nil unless they say otherwise.
type Value struct {
	Alts   []Alt   // sorted
	Record *Record // if it may be a struct, or is the content of a map or slice
	Labels Labels
}

// smallValue is the size up to which working on a value again, or one alternative at a
// time, is cheaper than avoiding that.
const smallValue = 8

// Just returns the value that is a alone.
func Just(a Alt) *Value { return &Value{Alts: []Alt{a}} }

// With returns the value that is the alternative a, with the labels of v, which
// must not be nil.
func (v *Value) With(a Alt) *Value { return &Value{Alts: []Alt{a}, Labels: v.Labels} }

// AltsOrNil returns the alternatives.
func (v *Value) AltsOrNil() []Alt {
	if v == nil {
		return nil
	}
	return v.Alts
}

// Inputs returns the alternatives that came from outside.
func (v *Value) Inputs() []Alt {
	return listset.Without(v.AltsOrNil(), func(a Alt) bool { return !a.IsInput() })
}

// Origins returns where those came from.
func (v *Value) Origins() (origins []*origin.Origin) {
	for _, a := range v.Inputs() {
		origins = listset.Add(origins, a.Origin)
	}
	return origins
}

// LabelsOrNil returns the labels.
func (v *Value) LabelsOrNil() Labels {
	if v == nil {
		return nil
	}
	return v.Labels
}

// RecordOrNil returns the record.
func (v *Value) RecordOrNil() *Record {
	if v == nil {
		return nil
	}
	return v.Record
}

// ListOrNil returns v if it is the content of a slice or array.
func (v *Value) ListOrNil() *Value {
	if r := v.RecordOrNil(); r == nil || !r.List {
		return nil
	}
	return v
}

// Labelled returns v with the labels added.
func (v *Value) Labelled(labels Labels) *Value {
	if v == nil || v.Labels.Contains(labels) {
		return v
	}
	return v.Relabelled(v.Labels.Union(labels))
}

// Unlabelled returns v without the labels.
func (v *Value) Unlabelled(labels Labels) *Value {
	if v == nil || len(labels) == 0 {
		return v
	}
	return v.Relabelled(v.Labels.keep(func(id int32) bool { return !slices.Contains(labels, id) }))
}

// Relabelled returns v, which must not be nil, with the labels in place of its own.
func (v *Value) Relabelled(labels Labels) *Value { return &Value{v.Alts, v.Record, labels} }

// MapAlts returns v with each alternative replaced, or left out if f returns
// false. The result is nil if nothing remains.
func (v *Value) MapAlts(f func(Alt) (Alt, bool)) *Value {
	if v == nil {
		return nil
	}
	var alts []Alt
	same := true
	for i, a := range v.Alts {
		b, ok := f(a)
		if same && (!ok || b != a) {
			same, alts = false, append(make([]Alt, 0, len(v.Alts)), v.Alts[:i]...)
		}
		if !same && ok {
			alts = append(alts, b)
		}
	}
	switch {
	case same:
		return v
	case len(alts) == 0 && v.Record == nil:
		return nil
	}
	return &Value{Normalise(alts), v.Record, v.Labels}
}

// Filter returns v with only the alternatives that satisfy ok.
func (v *Value) Filter(ok func(Alt) bool) *Value {
	return v.MapAlts(func(a Alt) (Alt, bool) { return a, ok(a) })
}

// Without returns v without the alternatives that satisfy unwanted.
func (v *Value) Without(unwanted func(Alt) bool) *Value {
	return v.MapAlts(func(a Alt) (Alt, bool) { return a, !unwanted(a) })
}

// Flagged returns v with flags set and unset on every alternative.
func (v *Value) Flagged(set, unset Flags) *Value {
	return v.MapAlts(func(a Alt) (Alt, bool) {
		a.Flags = a.Flags&^unset | set
		return a, true
	})
}

// Has reports whether some alternative satisfies ok.
func (v *Value) Has(ok func(Alt) bool) bool { return v != nil && slices.ContainsFunc(v.Alts, ok) }

// HasFlag reports whether some alternative has one of the flags.
func (v *Value) HasFlag(flags Flags) bool { return v.Has(func(a Alt) bool { return a.Has(flags) }) }

// HasAtom reports whether some alternative is the atom.
func (v *Value) HasAtom(atom *Atom) bool { return v.Has(func(a Alt) bool { return a.Atom == atom }) }

// All reports whether every alternative satisfies ok.
func (v *Value) All(ok func(Alt) bool) bool { return !v.Has(func(a Alt) bool { return !ok(a) }) }

// Sole returns the one alternative of v, if it has just one.
func (v *Value) Sole() (Alt, bool) {
	if v == nil || len(v.Alts) != 1 {
		return Alt{}, false
	}
	return v.Alts[0], true
}

// Constant returns the one constant that v is, or nil.
func (v *Value) Constant() *Atom {
	a, ok := v.Sole()
	if !ok || v.Record != nil {
		return nil
	}
	if a.Kind == Zero && a.Dynamic == nil || a.Kind == Scalar || a.IsWholeText() {
		return a.Atom
	}
	return nil
}

// SoleInput returns the one input that v is, if that stands for one value, or nil.
func (v *Value) SoleInput() *origin.Origin {
	a, ok := v.Sole()
	if !ok || v.Record != nil {
		return nil
	}
	if a.Kind != Input || a.Origin.Many {
		return nil
	}
	return a.Origin
}

// NonZero says whether v is other than its type's zero value.
func (v *Value) NonZero() Truth {
	if v == nil || v.Record != nil {
		return Either
	}
	var t Truth
	for _, a := range v.Alts {
		t |= a.NonZero()
	}
	return t
}

// Texts returns the strings that v may be, with holes for what is not known.
func (v *Value) Texts() []string {
	var all []string
	for _, a := range v.AltsOrNil() {
		switch {
		case a.Kind == Text:
			all = append(all, a.Text)
		case a.Kind == Zero:
			all = append(all, "")
		case !slices.Contains(all, sym.Hole):
			all = append(all, sym.Hole)
		}
	}
	return all
}

// Constants returns the whole strings that v may be, and whether it may be
// anything else.
func (v *Value) Constants() (texts []string, other bool) {
	for _, text := range v.Texts() {
		if strings.Contains(text, sym.Hole) {
			other = true
		} else {
			texts = append(texts, text)
		}
	}
	return texts, other || v == nil || v.Record != nil
}

// MapValues returns v with f applied to it and to every value inside it. It
// returns v itself if f changes nothing.
func (v *Value) MapValues(f func(*Value) *Value) *Value {
	if v == nil {
		return nil
	}
	if v.Record == nil {
		return f(v)
	}
	old, r := v.Record, *v.Record
	r.Base, r.Keys, r.Rest = r.Base.MapValues(f), r.Keys.MapValues(f), r.Rest.MapValues(f)
	changed := r.Base != old.Base || r.Keys != old.Keys || r.Rest != old.Rest
	for i, c := range old.Cells {
		if mapped := c.Value.MapValues(f); mapped != c.Value {
			if &r.Cells[0] == &old.Cells[0] {
				r.Cells = slices.Clone(r.Cells)
			}
			r.Cells[i].Value, changed = mapped, true
		}
	}
	for i, it := range old.Items {
		if mapped := it.Value.MapValues(f); mapped != it.Value {
			if &r.Items[0] == &old.Items[0] {
				r.Items = slices.Clone(r.Items)
			}
			r.Items[i].Value, changed = mapped, true
		}
	}
	if changed {
		v = &Value{v.Alts, &r, v.Labels}
	}
	return f(v)
}
