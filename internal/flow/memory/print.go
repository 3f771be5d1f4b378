package memory

import (
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// maxPrintDepth bounds how many pointers and parts [Space.Sprint] goes through.
const maxPrintDepth = 5

// Sprint spells v, and what it reaches in h, on one line:
//
//	&mcp.Tool{Meta: map{"id": h.ID}, Name: "x" | ?<quotes h.Name>}
//
// A bar separates alternatives, ? is a scalar that is not known, 0 is the zero
// value, ... follows an element of unknown number, and labels are in angle brackets.
func (m *Space) Sprint(h Heap, v *Value) string {
	p := printer{space: m, heap: h, open: map[*Atom]bool{}}
	return p.value(v, 0)
}

type printer struct {
	space *Space
	heap  Heap
	open  map[*Atom]bool // the pointers that are being printed
}

func (p printer) value(v *Value, depth int) string {
	if v == nil {
		return "⊥"
	}
	var parts []string
	for _, a := range v.Alts {
		parts = append(parts, p.alt(a, depth))
	}
	if v.Record != nil {
		parts = append(parts, p.record(v.Record, depth))
	}
	return strings.Join(parts, " | ") + p.labels(v.Labels)
}

func (p printer) labels(labels Labels) string {
	var names []string
	for _, id := range p.space.Literals.Without(labels) {
		l := p.space.table[id]
		names = append(names, strings.TrimSpace(l.family.name+" "+l.family.describe(l.index)))
	}
	if names == nil {
		return ""
	}
	return "<" + strings.Join(names, ", ") + ">"
}

func (p printer) alt(a Alt, depth int) string {
	switch a.Kind {
	case Zero:
		return "0"
	case Unknown:
		return "?"
	case Text:
		return strconv.Quote(strings.ReplaceAll(a.Text, sym.Hole, "…"))
	case Scalar:
		return a.Text
	case Function:
		return "func " + a.Func.Name.Short()
	case Input:
		if a.Copied != nil {
			return "copy(" + a.Origin.String() + ")"
		}
		return a.Origin.String()
	}
	if p.open[a.Atom] || depth >= maxPrintDepth {
		return "&…"
	}
	p.open[a.Atom] = true
	defer delete(p.open, a.Atom)
	content := p.space.At(p.space.Content(p.heap, a.Object), a.Path)
	isReference := a.Path == nil && (a.Object.IsMap || content.ListOrNil() != nil)
	if isReference || a.Dynamic != nil && a.Dynamic.Boxed {
		return p.value(content, depth+1)
	}
	return "&" + p.value(content, depth+1)
}

func (p printer) record(r *Record, depth int) string {
	var parts []string
	if r.Base != nil && r.Base.NonZero() != False {
		parts = append(parts, p.value(r.Base, depth)+"...")
	}
	for _, c := range r.Cells {
		name := c.Name
		if c.Step == origin.Key {
			name = strconv.Quote(strings.ReplaceAll(name, sym.Hole, "…"))
		}
		parts = append(parts, name+": "+p.value(c.Value, depth))
	}
	if r.Rest != nil {
		parts = append(parts, "["+p.value(r.Keys, depth)+"]: "+p.value(r.Rest, depth))
	}
	for _, it := range r.Items {
		text := p.value(it.Value, depth)
		if it.Many {
			text += "..."
		}
		parts = append(parts, text)
	}
	switch list := strings.Join(parts, ", "); {
	case r.List:
		return "[" + list + "]"
	case r.Type != "":
		return r.Type.Named().Short() + "{" + list + "}"
	default:
		return "map{" + list + "}"
	}
}
