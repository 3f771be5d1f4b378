package output

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A markdown is a report in GitHub's Markdown. All text from the checked code
// goes through [code] or [prose].
type markdown struct {
	bytes.Buffer
	*view
}

func reportMarkdown(v *view) *bytes.Buffer {
	m := &markdown{view: v}
	m.linef("# adaptlint report\n\n%s.", totals(&v.Run))
	if !hasAdapter(&v.Run) {
		m.linef("\n%s", noAdapters)
	}
	if len(v.rules) > 0 {
		m.verdicts()
	}
	if v.checkedCredentials() {
		m.credentials()
	}
	m.details()
	if others := v.otherGrounds(); len(others) > 0 {
		m.linef("\n## Other findings\n")
		m.list(others)
	}
	if len(v.Excluded) > 0 {
		m.linef("\n## Excluded by the settings\n")
		for _, name := range v.Excluded {
			m.linef("- %s", code(name))
		}
	}
	return &m.Buffer
}

func (m *markdown) linef(format string, args ...any) { fmt.Fprintf(&m.Buffer, format+"\n", args...) }

func (m *markdown) verdicts() {
	m.linef("\n| Adapter | %s |", strings.Join(m.rules, " | "))
	m.linef("|---%s|", strings.Repeat("|---", len(m.rules)))
	for _, a := range m.Adapters {
		// A pipe ends a cell even inside a code span.
		cells := []string{strings.ReplaceAll(code(m.name(a.Name)), "|", `\|`)}
		if a.Kind == result.KindBridge {
			cells[0] += " (bridge)"
		}
		for _, rule := range m.rules {
			text := strings.ReplaceAll(cell(a, rule), "*", `\*`)
			if kind := verdict(a, rule); kind != result.Pass && kind != result.NotApplicable {
				text = "**" + text + "**"
			}
			cells = append(cells, text)
		}
		m.linef("| %s |", strings.Join(cells, " | "))
	}
	if m.anyPartial() {
		m.linef("\n\\%s", partialNote)
	}
}

// credentials names the adapters that did not pass, and draws their paths.
func (m *markdown) credentials() {
	sentence, groups := m.credentialSummary()
	m.linef("\n## Credentials\n\n%s", sentence)
	for _, g := range groups {
		m.linef("\n**%s**: %s", g.verdict, codeList(g.names))
	}
	findings := slices.DeleteFunc(slices.Clone(m.Findings), func(f result.Finding) bool { return f.Analyzer != credentialRule })
	for chunk := range slices.Chunk(findings, findingsPerDiagram) {
		m.linef("\n```mermaid\n%s```", m.diagram(chunk))
	}
}

// details folds away the adapters of which there is nothing to say.
func (m *markdown) details() {
	if len(m.Adapters) == 0 {
		return
	}
	m.linef("\n## Adapters")
	var clean []result.Adapter
	for _, a := range m.Adapters {
		if len(m.grounds(a)) == 0 && len(a.Capabilities) == 0 {
			clean = append(clean, a)
		} else {
			m.adapter(a)
		}
	}
	if len(clean) > 0 {
		m.linef("\n<details><summary>%d with nothing to report</summary>", len(clean))
		for _, a := range clean {
			m.adapter(a)
		}
		m.linef("\n</details>")
	}
}

func (m *markdown) adapter(a result.Adapter) {
	m.linef("\n### %s\n", code(m.name(a.Name)))
	m.linef("- %s%s", a.Kind, m.where(a.Position))
	for _, t := range traits(a) {
		m.linef("- %s: %s", t.label, codeList(t.values))
	}
	m.list(m.grounds(a))
}

func (m *markdown) list(all []grounds) {
	for _, g := range all {
		for _, f := range g.findings {
			m.finding(f)
		}
		for _, gap := range g.gaps {
			m.ground(g.rule, result.Unproven, gap.Reason, gap.Position)
		}
		for _, w := range g.waivers {
			m.ground(g.rule, result.Waived, w.Message, w.Position)
			m.linef("  - reason: %s", prose(w.Reason))
		}
	}
}

func (m *markdown) finding(f result.Finding) {
	m.ground(f.Analyzer, result.Fail, f.Message, f.Position)
	for i, s := range steps(f) {
		m.linef("  %d. %s%s", i+1, prose(stepText(s)), m.where(s.Position))
	}
	if names := m.alsoFrom(f); len(names) > 0 {
		m.linef("  - also reached from %s", codeList(names))
	}
}

func (m *markdown) ground(rule string, kind result.Verdict, text string, pos result.Position) {
	m.linef("- **%s %s**%s: %s", rule, kind, m.where(pos), prose(text))
}

func (m *markdown) where(pos result.Position) string {
	if pos.File == "" {
		return ""
	}
	return " at " + code(m.place(pos))
}

// code returns s as a code span.
func code(s string) string {
	s = printable(s)
	fence := "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		s = " " + s + " "
	}
	return fence + s + fence
}

func codeList(items []string) string {
	spans := make([]string, len(items))
	for i, s := range items {
		spans[i] = code(s)
	}
	return strings.Join(spans, ", ")
}

// plainWord matches what means nothing to Markdown or to GitHub.
var plainWord = lazyRegexp(`^(|→|["(]*[\pL\pN][\pL\pN'-]*[")]*)$`)

// lazyRegexp spares go vet, which starts a process for each package, the cost of
// compiling Unicode classes.
func lazyRegexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// prose returns s with every word that is not plain in a code span. That suits
// the Go expressions in a message, and unlike backslashes it also keeps GitHub
// from making links, mentions, emoji and formulas.
func prose(s string) string {
	words := strings.Fields(printable(s))
	for i, word := range words {
		if stem := strings.TrimRight(word, ".,;:"); !plainWord().MatchString(stem) {
			words[i] = code(stem) + word[len(stem):]
		}
	}
	return strings.Join(words, " ")
}
