package output

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// reportText writes the table of verdicts, the grounds for them, what was left
// out and, last since that is what stays on the screen, who touches credentials
// and each rule's totals.
func reportText(v *view, opts Options) *bytes.Buffer {
	p := &page{Options: opts}
	if len(v.Adapters) == 0 {
		p.line(span{plain, "No adapter or bridge was found."})
	} else {
		p.verdictTable(v)
	}
	for _, a := range v.Adapters {
		p.adapter(v, a)
	}
	if others := v.otherGrounds(); len(others) > 0 {
		p.gap()
		p.line(span{bold, "Other findings"})
		p.grounds(v, others)
	}
	if len(v.Excluded) > 0 {
		p.gap()
		p.line(span{bold, "Excluded by the settings"})
		for _, name := range v.Excluded {
			p.line(span{plain, "  " + name})
		}
	}
	if v.checkedCredentials() {
		p.credentials(v)
	}
	if len(v.rules) > 0 {
		p.gap()
		p.totalsTable(v)
	}
	return &p.Buffer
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
	for _, t := range traits(a) {
		p.wrap(2, indent, span{faint, t.label + ":"}, span{plain, strings.Join(t.values, ", ")})
	}
	p.grounds(v, v.grounds(a))
}

func (p *page) grounds(v *view, all []grounds) {
	for _, g := range all {
		for _, f := range g.findings {
			p.ground(v, g.rule, result.Fail, f.Message, f.Position)
			p.path(v, f, indent)
		}
		for _, gap := range g.gaps {
			p.ground(v, g.rule, result.Unproven, gap.Reason, gap.Position)
		}
		for _, w := range g.waivers {
			p.ground(v, g.rule, result.Waived, w.Message, w.Position)
			p.wrap(indent, indent+2, span{faint, "reason:"}, span{plain, w.Reason})
		}
	}
}

func (p *page) ground(v *view, rule string, kind result.Verdict, text string, pos result.Position) {
	p.wrap(2, indent,
		span{verdictStyles[kind], fmt.Sprintf("%s %s:", rule, kind)},
		span{plain, text},
		span{faint, v.at(pos)})
}
