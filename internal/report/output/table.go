package output

import (
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/inert"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// gutter is the space between the columns of a table.
const gutter = 2

// A row is a label and its cells, or without cells a heading.
type row struct {
	label string
	cells []span
}

// verdictTable sets the adapters, grouped by file, against the rules.
func (p *page) verdictTable(v *view) {
	var rows []row
	for i, a := range v.Adapters {
		if i == 0 || a.File != v.Adapters[i-1].File {
			rows = append(rows, row{label: v.relative(a.File)})
		}
		r := row{label: "  " + result.BareName(a.Name)}
		if a.Kind == result.KindBridge {
			r.label += " (bridge)"
		}
		for _, rule := range v.rules {
			r.cells = append(r.cells, span{verdictStyles[verdict(a, rule)], cell(a, rule)})
		}
		rows = append(rows, r)
	}
	p.table(v.rules, rows)
	if v.anyPartial() {
		p.wrap(0, 2, span{faint, partialNote})
	}
}

// totalsTable counts each rule's verdicts.
func (p *page) totalsTable(v *view) {
	header := each(verdictOrder, func(kind result.Verdict) string { return string(kind) })
	var rows []row
	for _, rule := range v.rules {
		r, groups := row{label: rule}, v.tally(rule)
		for _, kind := range verdictOrder {
			count := span{verdictStyles[kind], strconv.Itoa(len(groups[kind]))}
			if len(groups[kind]) == 0 {
				count.style = faint
			}
			r.cells = append(r.cells, count)
		}
		rows = append(rows, r)
	}
	p.table(header, rows)
}

// table aligns the rows under the header. To fit the page it first gives each
// title a line of its own, so that a column need only be as wide as its cells,
// and then does the same for long labels. It never abbreviates.
func (p *page) table(header []string, rows []row) {
	labels := 0
	narrow := make([]int, len(header))
	for _, r := range rows {
		for i, c := range r.cells {
			labels = max(labels, columns(inert.Line(r.label)))
			narrow[i] = max(narrow[i], columns(c.text))
		}
	}
	widths := slices.Clone(narrow)
	var titles []span
	for i, title := range header {
		widths[i] = max(widths[i], len(title))
		titles = append(titles, span{bold, title})
	}

	if p.fits(labels + extent(widths, header)) {
		p.cells("", labels, widths, titles)
	} else {
		widths = narrow
		labels = max(min(labels, p.Width-extent(widths, header)), 0)
		for i, title := range titles {
			p.cells("", labels, widths, append(slices.Repeat([]span{{faint, "│"}}, i), title))
		}
	}
	for _, r := range rows {
		switch label := inert.Line(r.label); {
		case len(r.cells) == 0:
			p.line(span{faint, label})
		case columns(label) > labels:
			p.line(span{plain, label})
			p.cells("", labels, widths, r.cells)
		default:
			p.cells(label, labels, widths, r.cells)
		}
	}
}

// extent returns how wide the columns are together, with any title that
// overhangs them.
func extent(widths []int, header []string) int {
	start, end := 0, 0
	for i, w := range widths {
		end = max(end, start+gutter+max(w, len(header[i])))
		start += gutter + w
	}
	return end
}

// cells writes one line of a table.
func (p *page) cells(label string, labels int, widths []int, cells []span) {
	spans := []span{{plain, label}}
	fill := padding(label, labels)
	for i, c := range cells {
		spans = append(spans, span{plain, fill + strings.Repeat(" ", gutter)}, c)
		fill = padding(c.text, widths[i])
	}
	p.line(spans...)
}
