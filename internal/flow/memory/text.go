package memory

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Limits on the strings that are worked out. Past them a string is a hole.
const (
	maxTexts      = 8
	maxTextLength = 400
)

// Text returns a string, in which [sym.Hole] stands for what is not known. built
// says that it was put together at run time.
func (m *Space) Text(s string, built bool) *Value {
	switch {
	case s == "":
		return m.Zero
	case s == sym.Hole || len(s) > maxTextLength:
		return m.Unknown
	}
	return m.single(AtomKey{Kind: Text, Text: strings.ReplaceAll(s, sym.Hole+sym.Hole, sym.Hole), Built: built})
}

// Concat joins strings. An operand that is one of several built strings counts
// as unknown: this widening is what stops s += x from growing in a loop.
func (m *Space) Concat(parts ...*Value) *Value {
	parts = slices.DeleteFunc(slices.Clone(parts), func(v *Value) bool { return v == nil || v == m.Zero })
	if len(parts) == 1 {
		return parts[0]
	}
	wholes := []string{""}
	var labels Labels
	for _, part := range parts {
		labels = labels.Union(m.Taint(part, Verbatim))
		texts := part.Texts()
		growing := len(texts) > 1 && part.Has(func(a Alt) bool { return a.Built })
		if growing || len(texts) == 0 || len(texts)*len(wholes) > maxTexts {
			texts = []string{sym.Hole}
		}
		var longer []string
		for _, whole := range wholes {
			for _, text := range texts {
				longer = append(longer, whole+text)
			}
		}
		wholes = longer
	}
	var result *Value
	for _, whole := range wholes {
		result = m.Join(result, m.Text(whole, true))
	}
	return result.Labelled(labels)
}

// Recode converts between a string and bytes, which copies them.
func (m *Space) Recode(h Heap, at *site.Site, v *Value) *Value {
	if v.Has(func(a Alt) bool { return a.IsInput() && h.Get(m.ObjectOf(a)) != nil }) {
		return m.Unknown.Labelled(m.DeepTaint(h, Derived, v)) // some of the bytes were changed
	}
	if v.Has(Alt.IsRef) {
		return m.Unknown.Labelled(m.DeepTaint(h, Verbatim, v))
	}
	return v.MapAlts(func(a Alt) (Alt, bool) {
		if a.Kind == Input {
			a.Atom = m.Atom(AtomKey{Kind: Input, Origin: a.Origin, Copied: at})
		}
		return a, true
	})
}
