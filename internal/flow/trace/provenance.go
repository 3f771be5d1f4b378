package trace

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file says where a value came from.

// An Input is a value from outside that a [Value] may be.
type Input struct {
	*origin.Origin
	Altered bool // it was trimmed, or its case was changed
	// OtherKey is set if it was stored under an unknown key, which need not be this one.
	OtherKey bool
	// Picked is set if it is from the handle at one constant index of a list.
	Picked bool
	// Premises holds wherever the value is this input.
	Premises memory.Premises
}

// scalars returns the alternatives of v and of what it points to.
func (v Value) scalars() []memory.Alt {
	alts := v.v.AltsOrNil()
	if v.v.Has(memory.Alt.IsRef) {
		alts = slices.Concat(alts, v.content().AltsOrNil())
	}
	return alts
}

// Inputs returns the values from outside that v may be, or point to.
func (v Value) Inputs() []Input {
	var inputs []Input
	for _, a := range v.scalars() {
		if a.IsInput() {
			inputs = append(inputs, Input{a.Origin, a.Has(memory.Altered), a.Has(memory.OtherKey), a.Has(memory.Picked), a.Premises})
		}
	}
	return inputs
}

// Reaches returns every input that v holds, at any depth.
func (v Value) Reaches() []Input {
	var inputs []Input
	v.mem().Walk(v.heap, []*memory.Value{v.v}, func(inner *memory.Value) {
		inputs = append(inputs, v.with(inner.Filter(memory.Alt.IsInput)).Inputs()...)
	})
	return inputs
}

// Text returns the one constant string that v is.
func (v Value) Text() (string, bool) {
	if c := v.v.Constant(); c != nil && c.Kind == memory.Text {
		return c.Text, true
	}
	return "", false
}

// Texts returns the constant strings that v may be.
func (v Value) Texts() []string {
	var texts []string
	for _, a := range v.scalars() {
		if a.IsWholeText() && !a.Has(memory.OtherKey) {
			texts = listset.Add(texts, a.Text)
		}
	}
	return texts
}

// Computed reports whether v may be a string or number made at run time.
func (v Value) Computed() bool {
	return slices.ContainsFunc(v.scalars(), func(a memory.Alt) bool {
		computed := a.IsUnknown() || a.Kind == memory.Scalar || a.IsText() && !a.IsWholeText()
		return computed && !a.Has(memory.OtherKey)
	})
}

// MadeFrom returns the inputs whose content a computed value carries.
func (v Value) MadeFrom() (inputs []Input) {
	for t := range v.mem().Taints.In(v.Labels()) {
		if t.How.Carries() {
			inputs = append(inputs, Input{Origin: t.Origin, Altered: true, Premises: t.Premises})
		}
	}
	return inputs
}

// Quotes returns the inputs that a computed string contains unchanged.
func (v Value) Quotes() []*origin.Origin { return v.tainting(memory.Verbatim) }

// Derives returns the inputs that v is computed from in any other way.
func (v Value) Derives() []*origin.Origin { return v.tainting(memory.Derived) }

func (v Value) tainting(how memory.Dependence) []*origin.Origin {
	var origins []*origin.Origin
	for t := range v.mem().Taints.In(v.Labels()) {
		if t.How == how {
			origins = append(origins, t.Origin)
		}
	}
	return origins
}

// Variable returns the package variable that v was read from or points into, or "".
func (v Value) Variable() sym.Name {
	for _, a := range v.v.AltsOrNil() {
		if a.IsGlobalRef() {
			return a.Object.Site.Variable()
		}
	}
	return ""
}

// Lasting spells the receiver's field, captured variable or package variable that v refers
// to, if it does. The next call finds the same memory there. An entry of a cache does not count.
func (v Value) Lasting() string {
	for _, a := range v.v.AltsOrNil() {
		switch {
		case a.IsGlobalRef() && a.Object.Site != nil && a.Object.Singular() && !a.Path.HasElement():
			return a.Object.Site.Variable().Short()
		case a.IsFrom(origin.Receiver) && a.Copied == nil && !a.Origin.Many && a.Origin.Kind != sym.Struct && !a.Has(memory.OtherKey|memory.IsZero):
			return a.Origin.String()
		}
	}
	return ""
}

// Unfollowed returns what made or wrote v, if that was code that was not followed.
func (v Value) Unfollowed() *origin.Origin {
	content := v.content()
	alts := content.AltsOrNil()
	if r := content.RecordOrNil(); r != nil {
		alts = slices.Concat(alts, r.Base.AltsOrNil())
	}
	for _, a := range alts {
		if a.IsInput() && a.Origin.Root().Outsider {
			continue
		}
		// A copy of a template that has been filled in is the function's own work.
		if a.IsFrom(origin.Global) && content.Record == nil || a.IsInput() && a.Origin.FromCall && !a.IsFrom(origin.Handle) {
			return a.Origin.Root()
		}
	}
	return nil
}
