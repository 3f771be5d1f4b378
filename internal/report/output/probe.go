package output

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// ProbeClosingLine sums up a probe. There is no final newline.
func ProbeClosingLine(run *result.Run) string { return "adaptlint: " + probeTotals(run) }

func probeTotals(run *result.Run) string {
	return fmt.Sprintf("%s, %s probed, %d skipped: %s%s", plural(run.Packages, "package"),
		plural(len(converters(run, false)), "converter"), len(converters(run, true)), plural(len(run.Findings), "finding"), waivedCount(run))
}

// witnessLines returns the lines that show a witness, each as a label and a text.
func witnessLines(w *result.Witness) (lines [][2]string) {
	if w == nil {
		return nil
	}
	lines = [][2]string{{"in:  ", w.Input}}
	if w.Output != "" {
		lines = append(lines, [2]string{"out: ", w.Output})
	}
	if w.Effect != "" {
		lines = append(lines, [2]string{"", w.Effect})
	}
	if len(w.All) > 4 { // which the message cuts short
		lines = append(lines, [2]string{"all: ", strings.Join(w.All, ", ")})
	}
	return lines
}

// witness writes JSON unwrapped, so that it can be copied.
func (p *page) witness(w *result.Witness, margin int) {
	for _, line := range witnessLines(w) {
		p.line(span{faint, padding("", margin) + line[0]}, span{plain, line[1]})
	}
}

// worstOutcome returns a converter's cell for a group. It is red if it makes a finding,
// and a dash if the source could hold no sample of the group.
func worstOutcome(c result.Converter, group string) span {
	worst, severity := span{faint, "-"}, -1
	for _, r := range c.Results {
		if r.Inherited { // it shows in the first group, and would hide what is particular to this one
			r = result.SampleResult{Group: r.Group, Outcome: "kept"}
		}
		if r.Group != group || r.Severity <= severity {
			continue
		}
		worst, severity = span{green, r.Outcome}, r.Severity
		if r.Wrong {
			worst.style = red
		} else if r.Severity > 0 {
			worst.style = cyan
		}
	}
	return worst
}

const probeLegend = "Each cell has the worst outcome among its samples. A fault of the plain sample shows only under basics, and - means that none could be tried."

// converterName labels a converter's row in the table of outcomes.
func converterName(c result.Converter) string {
	name := result.BareName(c.Name)
	if len(c.HelperOf) > 0 {
		name += ", for " + result.BareName(c.HelperOf[0])
	}
	if c.Host != "" {
		name += " (" + c.Host + ")"
	}
	return name
}

func converters(run *result.Run, skipped bool) []result.Converter {
	return slices.DeleteFunc(slices.Clone(run.Probe.Converters), func(c result.Converter) bool { return (c.Skipped != "") != skipped })
}

// A damage is the user's tools that one converter fails in one way.
type damage struct {
	outcome, why string
	tools        []string
}

// deliveries says how many of the user's tools arrive whole, and lists the others with
// the commonest damage first. It returns "" if there are no such tools.
func deliveries(c result.Converter) (summary string, damages []damage) {
	whole, total := 0, 0
	byCause := map[[2]string][]string{}
	for _, r := range c.Results {
		if r.Group != "" {
			continue
		}
		if total++; r.Severity == 0 {
			whole++
		} else {
			cause := [2]string{r.Outcome, r.Why}
			byCause[cause] = append(byCause[cause], strings.TrimPrefix(r.Sample, "tool "))
		}
	}
	if total == 0 {
		return "", nil
	}
	for cause, tools := range byCause {
		damages = append(damages, damage{cause[0], cause[1], tools})
	}
	slices.SortFunc(damages, func(a, b damage) int {
		return cmp.Or(len(b.tools)-len(a.tools), cmp.Compare(a.outcome, b.outcome), cmp.Compare(a.why, b.why))
	})
	return fmt.Sprintf("%d of %s whole", whole, Count(total, "tool arrives", "tools arrive")), damages
}

func (v *view) probeText(p *page) {
	for _, f := range v.Findings {
		p.gap()
		p.headline(v, f)
		p.witness(f.Witness, indent)
	}
	skipped := each(converters(&v.Run, true), func(c result.Converter) note { return note{c.Position, result.BareName(c.Name) + ":", c.Skipped} })
	p.listing(v, listing{"Skipped", skipped})
	if len(v.Probe.SetAside) > 0 {
		p.heading("Tools set aside")
		for _, tool := range v.Probe.SetAside {
			p.wrap(2, indent, span{plain, tool.Name + ": " + tool.Reason}, span{faint, "(" + v.relative(tool.File) + ")"})
		}
	}
	p.outcomeTable(v)
	for _, c := range converters(&v.Run, false) {
		summary, damages := deliveries(c)
		if summary == "" {
			continue
		}
		p.gap()
		p.wrap(0, indent, span{bold, result.ShortName(c.Name) + ":"}, span{plain, summary})
		for _, d := range damages {
			p.wrap(2, indent, span{yellow, d.outcome + ":"}, span{plain, d.why}, span{faint, "(" + strings.Join(d.tools, ", ") + ")"})
		}
	}
}

// outcomeTable sets the converters, grouped by file, against the groups of samples.
func (p *page) outcomeTable(v *view) {
	var rows []row
	probed := converters(&v.Run, false)
	for i, c := range probed {
		if i == 0 || c.File != probed[i-1].File {
			rows = append(rows, row{label: v.relative(c.File)})
		}
		cells := each(v.Probe.Groups, func(group string) span { return worstOutcome(c, group) })
		rows = append(rows, row{"  " + converterName(c), cells})
	}
	if len(rows) > 0 {
		p.gap()
		p.table(v.Probe.Groups, rows)
	}
}

func (v *view) probeMarkdown(s *sheet) {
	s.textf("# adaptlint probe\n\n%s.\n", probeTotals(&v.Run))
	findings := s.section("\n## Findings\n\n", "finding")
	for _, f := range v.Findings {
		text := v.markdownItem(f.Analyzer, f.Position, f.Message)
		for _, line := range witnessLines(f.Witness) {
			text += "  - " + strings.TrimLeft(strings.TrimSpace(line[0])+" ", " ") + code(line[1]) + "\n"
		}
		findings.add(text)
	}
	skipped := s.section("\n## Skipped\n\n", "converter")
	for _, c := range converters(&v.Run, true) {
		skipped.add(fmt.Sprintf("- %s%s: %s\n", code(result.ShortName(c.Name)), v.where(c.Position), prose(c.Skipped)))
	}
	setAside := s.section("\n## Tools set aside\n\n", "tool")
	for _, tool := range v.Probe.SetAside {
		setAside.add(fmt.Sprintf("- %s in %s: %s\n", code(tool.Name), code(v.relative(tool.File)), prose(tool.Reason)))
	}

	table := s.table("\n## Converters\n\n", append([]string{"Converter", "Host"}, v.Probe.Groups...))
	table.tail = "\n" + probeLegend + "\n"
	tools := s.section("\n## Your tools\n\n", "item")
	for _, c := range converters(&v.Run, false) {
		cells := []string{code(result.ShortName(c.Name)), cmp.Or(c.Host, "unknown")}
		for _, group := range v.Probe.Groups {
			worst := worstOutcome(c, group)
			if worst.style == red {
				worst.text = "**" + worst.text + "**"
			}
			cells = append(cells, worst.text)
		}
		table.add(tableRow(cells))
		if summary, damages := deliveries(c); summary != "" {
			tools.add(fmt.Sprintf("- %s: %s\n", code(result.ShortName(c.Name)), summary))
			for _, d := range damages {
				tools.items = append(tools.items, item{text: fmt.Sprintf("  - %s: %s (%s)\n", d.outcome, prose(d.why), codeList(d.tools)), minor: true})
			}
		}
	}
}

// A probeDocument is the JSON form of a probe. Users rely on its keys.
type probeDocument struct {
	Version    int             `json:"version"`
	Findings   []jsonFinding   `json:"findings"`
	Converters []jsonConverter `json:"converters"`
	SetAside   []jsonSetAside  `json:"setAside"`
	Waivers    []jsonGround    `json:"waivers"`
	Unchecked  jsonUnchecked   `json:"unchecked"`
}

type jsonWitness struct {
	Sample string          `json:"sample"`
	Input  json.RawMessage `json:"input"`
	Output json.RawMessage `json:"output"`
	Effect string          `json:"effect,omitempty"`
	All    []string        `json:"all,omitempty"`
}

type jsonConverter struct {
	Name string `json:"name"`
	jsonPlace
	Host     string       `json:"host"`
	Skipped  string       `json:"skipped"`
	HelperOf []string     `json:"helperOf,omitempty"`
	Results  []jsonResult `json:"results"`
}

type jsonResult struct {
	Sample  string `json:"sample"`
	Outcome string `json:"outcome"`
	Why     string `json:"why,omitempty"`
}

type jsonSetAside struct {
	File   string `json:"file"`
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

func newJSONWitness(w *result.Witness) *jsonWitness {
	if w == nil {
		return nil
	}
	return &jsonWitness{w.Sample, json.RawMessage(w.Input), json.RawMessage(cmp.Or(w.Output, "null")), w.Effect, w.All}
}

func (v *view) probeDocument() any {
	converters := each(v.Probe.Converters, func(c result.Converter) jsonConverter {
		results := each(c.Results, func(r result.SampleResult) jsonResult { return jsonResult{r.Sample, r.Outcome, r.Why} })
		return jsonConverter{c.Name, v.jsonPlace(c.Position), c.Host, c.Skipped, c.HelperOf, results}
	})
	setAside := each(v.Probe.SetAside, func(t result.InvalidTool) jsonSetAside { return jsonSetAside{v.relative(t.File), t.Name, t.Reason} })
	return probeDocument{1, v.jsonFindings(), converters, setAside, v.jsonWaivers(v.otherGrounds()), v.jsonUnchecked()}
}
