package output

import (
	"fmt"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/inert"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// indent sets off what belongs to the line above.
const indent = 4

// checkText lists the findings, each with its source line and its path.
func (v *view) checkText(p *page) { p.findings(v, v.Findings) }

func (p *page) findings(v *view, findings []result.Finding) {
	for i, f := range findings {
		if i > 0 {
			p.gap()
		}
		p.headline(v, f)
		if at, ok := v.sources.find(f.Position); ok {
			before, after := at.excerpt(at.masked(f.Message))
			p.excerpt(f.Line, before, after)
		}
		p.path(v, f, indent)
	}
}

// headline writes f in the form that editors and compilers share.
func (p *page) headline(v *view, f result.Finding) {
	p.wrap(0, indent,
		span{bold, fmt.Sprintf("%s:%d:%d:", v.relative(f.File), f.Line, f.Column)},
		span{plain, f.Message},
		span{red, "(" + f.Analyzer + ")"})
}

// excerpt writes a source line with a marker between its two halves.
func (p *page) excerpt(line int, before, after string) {
	tidy := func(s string) string { return inert.Line(strings.ReplaceAll(s, "\t", " ")) }
	before, after = tidy(strings.TrimLeft(before, " \t")), tidy(after)
	number := fmt.Sprintf("%*s%d", indent, "", line)
	const bar = " | "
	if room := p.Width - len(number+bar); p.Width > 0 {
		before = cutStart(before, max(room/2, room-columns(after)))
		after = cutEnd(after, room-columns(before))
	}
	p.line(span{faint, number + bar}, span{plain, before + after})
	p.line(span{faint, padding("", len(number)) + bar}, span{red, padding("", columns(before)) + "^"})
}

// path writes the steps that lead to f.
func (p *page) path(v *view, f result.Finding, margin int) {
	for i, s := range steps(f) {
		p.wrap(margin, margin+len("1. "),
			span{faint, fmt.Sprintf("%d.", i+1)},
			span{plain, stepText(s)},
			span{faint, v.at(s.Position)})
	}
	if names := v.alsoFrom(f); len(names) > 0 {
		p.wrap(margin, margin+len("1. "), span{plain, "also reached from " + strings.Join(names, ", ")})
	}
}

// at returns the place of pos in parentheses, or nothing if it has none.
func (v *view) at(pos result.Position) string {
	if pos.File == "" {
		return ""
	}
	return "(" + v.place(pos) + ")"
}
