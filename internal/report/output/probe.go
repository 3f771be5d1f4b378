package output

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// ProbeFormats are the formats of a probe. The first is the default.
var ProbeFormats = []string{"text", "markdown", "json", "sarif", "github"}

// Probe writes a run that has a [result.Probe] in one of the [ProbeFormats].
func (s *Stream) Probe(format string, run *result.Run) error {
	switch v := newView(run); format {
	case "text":
		return s.write(probeText(v, s.opts))
	case "markdown":
		return s.write(probeMarkdown(v))
	case "json":
		return writeJSON(s, newProbeDocument(v))
	}
	return s.Check(format, run)
}

// ProbeClosingLine sums up a probe. There is no final newline.
func ProbeClosingLine(run *result.Run) string { return "adaptlint: " + probeTotals(run) }

func probeTotals(run *result.Run) string {
	var probed, skipped, waived int
	for _, c := range run.Probe.Converters {
		if c.Skipped == "" {
			probed++
		} else {
			skipped++
		}
	}
	for _, waivers := range run.Waivers {
		waived += len(waivers)
	}
	text := fmt.Sprintf("%s, %s probed, %d skipped: %s", plural(run.Packages, "package"), plural(probed, "converter"), skipped, plural(len(run.Findings), "finding"))
	if waived > 0 {
		text += fmt.Sprintf(", %d waived", waived)
	}
	return text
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

// worst returns the worst result in a group, and false if the source could hold no sample of it.
func worst(c result.Converter, group string) (r result.SampleResult, tried bool) {
	for _, other := range c.Results {
		if other.Inherited { // it shows in the first group, and would hide what is particular to this one
			other = result.SampleResult{Group: other.Group, Outcome: "kept"}
		}
		if other.Group == group && (!tried || other.Severity > r.Severity) {
			r, tried = other, true
		}
	}
	return r, tried
}

const probeLegend = "Each cell has the worst outcome among its samples. A fault of the plain sample shows only under basics, and - means that none could be tried."

// converterName tells apart converters of one name by their files.
func (v *view) converterName(c result.Converter) string {
	name := bareName(c.Name)
	if len(c.HelperOf) > 0 {
		name += ", for " + bareName(c.HelperOf[0])
	}
	if c.Host != "" {
		name += " (" + c.Host + ")"
	}
	return name
}

func (v *view) converters(skipped bool) []result.Converter {
	return slices.DeleteFunc(slices.Clone(v.Probe.Converters), func(c result.Converter) bool { return (c.Skipped != "") != skipped })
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
	for cause := range maps.Keys(byCause) {
		damages = append(damages, damage{cause[0], cause[1], byCause[cause]})
	}
	slices.SortFunc(damages, func(a, b damage) int {
		return cmp.Or(len(b.tools)-len(a.tools), cmp.Compare(a.outcome, b.outcome), cmp.Compare(a.why, b.why))
	})
	return fmt.Sprintf("%d of %s %s whole", whole, plural(total, "tool"), arrive(total)), damages
}

func arrive(tools int) string {
	if tools == 1 {
		return "arrives"
	}
	return "arrive"
}

func probeText(v *view, opts Options) *bytes.Buffer {
	p := &page{Options: opts}
	for _, f := range v.Findings {
		p.gap()
		p.headline(v, f)
		p.witness(f.Witness, indent)
	}
	if skipped := v.converters(true); len(skipped) > 0 {
		p.gap()
		p.line(span{bold, "Skipped"})
		for _, c := range skipped {
			p.wrap(2, indent, span{plain, bareName(c.Name) + ": " + c.Skipped}, span{faint, v.at(c.Position)})
		}
	}
	if len(v.Probe.SetAside) > 0 {
		p.gap()
		p.line(span{bold, "Tools set aside"})
		for _, tool := range v.Probe.SetAside {
			p.wrap(2, indent, span{plain, tool.Name + ": " + tool.Reason}, span{faint, "(" + v.relative(tool.File) + ")"})
		}
	}
	p.outcomeTable(v)
	for _, c := range v.converters(false) {
		summary, damages := deliveries(c)
		if summary == "" {
			continue
		}
		p.gap()
		p.wrap(0, indent, span{bold, shortName(c.Name) + ":"}, span{plain, summary})
		for _, d := range damages {
			p.wrap(2, indent, span{yellow, d.outcome + ":"}, span{plain, d.why}, span{faint, "(" + strings.Join(d.tools, ", ") + ")"})
		}
	}
	return &p.Buffer
}

// outcomeTable sets the converters, grouped by file, against the groups of samples.
func (p *page) outcomeTable(v *view) {
	var rows []row
	probed := v.converters(false)
	for i, c := range probed {
		if i == 0 || c.File != probed[i-1].File {
			rows = append(rows, row{label: v.relative(c.File)})
		}
		r := row{label: "  " + v.converterName(c)}
		for _, group := range v.Probe.Groups {
			switch worst, tried := worst(c, group); {
			case !tried:
				r.cells = append(r.cells, span{faint, "-"})
			case worst.Wrong:
				r.cells = append(r.cells, span{red, worst.Outcome})
			case worst.Severity > 0:
				r.cells = append(r.cells, span{cyan, worst.Outcome})
			default:
				r.cells = append(r.cells, span{green, worst.Outcome})
			}
		}
		rows = append(rows, r)
	}
	if len(rows) > 0 {
		p.gap()
		p.table(v.Probe.Groups, rows)
	}
}

func probeMarkdown(v *view) *bytes.Buffer {
	s := &sheet{whole: "The text and JSON formats have everything."}
	s.textf("# adaptlint probe\n\n%s.\n", probeTotals(&v.Run))
	findings := s.section("\n## Findings\n\n", "finding")
	for _, f := range v.Findings {
		text := fmt.Sprintf("- **%s**%s: %s\n", f.Analyzer, v.where(f.Position), prose(f.Message))
		for _, line := range witnessLines(f.Witness) {
			text += "  - " + strings.TrimLeft(strings.TrimSpace(line[0])+" ", " ") + code(line[1]) + "\n"
		}
		findings.add(text)
	}
	skipped := s.section("\n## Skipped\n\n", "converter")
	for _, c := range v.converters(true) {
		skipped.add(fmt.Sprintf("- %s%s: %s\n", code(shortName(c.Name)), v.where(c.Position), prose(c.Skipped)))
	}
	setAside := s.section("\n## Tools set aside\n\n", "tool")
	for _, tool := range v.Probe.SetAside {
		setAside.add(fmt.Sprintf("- %s in %s: %s\n", code(tool.Name), code(v.relative(tool.File)), prose(tool.Reason)))
	}

	groups := v.Probe.Groups
	table := s.section(fmt.Sprintf("\n## Converters\n\n| Converter | Host | %s |\n|---|---%s|\n", strings.Join(groups, " | "), strings.Repeat("|---", len(groups))), "row")
	table.tail = "\n" + probeLegend + "\n"
	tools := s.section("\n## Your tools\n\n", "item")
	for _, c := range v.converters(false) {
		cells := []string{code(shortName(c.Name)), cmp.Or(c.Host, "unknown")}
		for _, group := range groups {
			if worst, _ := worst(c, group); worst.Wrong {
				cells = append(cells, "**"+worst.Outcome+"**")
			} else {
				cells = append(cells, cmp.Or(worst.Outcome, "-"))
			}
		}
		table.add("| " + strings.Join(cells, " | ") + " |\n")
		if summary, damages := deliveries(c); summary != "" {
			tools.add(fmt.Sprintf("- %s: %s\n", code(shortName(c.Name)), summary))
			for _, d := range damages {
				tools.items = append(tools.items, item{text: fmt.Sprintf("  - %s: %s (%s)\n", d.outcome, prose(d.why), codeList(d.tools)), minor: true})
			}
		}
	}
	return s.render()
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

func newProbeDocument(v *view) probeDocument {
	doc := probeDocument{Version: 1, Findings: v.jsonFindings(), Converters: []jsonConverter{}, SetAside: []jsonSetAside{}, Unchecked: v.jsonUnchecked()}
	_, doc.Waivers = v.jsonGrounds(v.otherGrounds())
	for _, c := range v.Probe.Converters {
		converter := jsonConverter{c.Name, v.jsonPlace(c.Position), c.Host, c.Skipped, c.HelperOf, []jsonResult{}}
		for _, r := range c.Results {
			converter.Results = append(converter.Results, jsonResult{r.Sample, r.Outcome, r.Why})
		}
		doc.Converters = append(doc.Converters, converter)
	}
	for _, tool := range v.Probe.SetAside {
		doc.SetAside = append(doc.SetAside, jsonSetAside{v.relative(tool.File), tool.Name, tool.Reason})
	}
	return doc
}
