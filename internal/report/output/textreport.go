package output

import (
	"fmt"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// reportText writes the table of verdicts, the grounds for them, what was left
// out and, last since that is what stays on the screen, who touches credentials
// and each rule's totals.
func (v *view) reportText(p *page) {
	if len(v.Adapters) == 0 {
		p.line(span{plain, "No adapter or bridge was found."})
	} else {
		p.verdictTable(v)
	}
	for _, a := range v.Adapters {
		p.adapter(v, a)
	}
	if others := v.otherGrounds(); len(others) > 0 {
		p.heading("Other findings")
		p.grounds(v, others)
	}
	for _, l := range v.listings() {
		p.listing(v, l)
	}
	if v.checkedCredentials() {
		p.credentials(v)
	}
	if len(v.rules) > 0 {
		p.gap()
		p.totalsTable(v)
	}
}

// credentials lists the adapters that did not pass, one a line.
func (p *page) credentials(v *view) {
	sentence, groups := v.credentialSummary()
	p.gap()
	p.wrap(0, indent, span{bold, "Credentials:"}, span{plain, sentence})
	for _, g := range groups {
		label := string(g.verdict)
		for _, name := range g.names {
			p.line(span{verdictStyles[g.verdict], "  " + label}, span{plain, padding(label, len(result.Unproven)+gutter) + name})
		}
	}
}

// adapter writes what is known of a.
func (p *page) adapter(v *view, a result.Adapter) {
	p.gap()
	p.wrap(0, indent, span{bold, v.name(a.Name)}, span{faint, fmt.Sprintf("(%s, %s)", a.Kind, v.place(a.Position))})
	for _, t := range v.traits(a) {
		p.wrap(2, indent, span{faint, t.label + ":"}, span{plain, strings.Join(t.values, ", ")})
	}
	p.grounds(v, v.grounds(a))
}

func (p *page) grounds(v *view, all []ground) {
	for _, g := range all {
		p.ground(v, span{verdictStyles[g.kind], fmt.Sprintf("%s %s:", g.rule, g.kind)}, g.sentence(), g.Position)
		p.path(v, g.finding, indent)
		if g.kind == result.Waived {
			p.wrap(indent, indent+2, span{faint, "reason:"}, span{plain, g.why})
		}
	}
}

func (p *page) ground(v *view, label span, text string, pos result.Position) {
	p.wrap(2, indent, label, span{plain, text}, span{faint, v.at(pos)})
}

func (p *page) listing(v *view, l listing) {
	if len(l.notes) == 0 {
		return
	}
	p.heading(l.title)
	for _, n := range l.notes {
		p.note(v, n)
	}
}

func (p *page) note(v *view, n note) { p.ground(v, span{plain, n.subject}, n.text, n.Position) }
