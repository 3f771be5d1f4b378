package output

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/adaptlint/adaptlint/internal/suite/inert"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// In Markdown, all text from the checked code goes through [code] or [prose].

// These bound one item of a [sheet], so that it cannot crowd out the rest.
const (
	maxNames = 30   // in one list
	maxSteps = 24   // of one path
	maxText  = 1000 // columns of one message or name
)

func (v *view) reportMarkdown(s *sheet) {
	s.textf("# adaptlint report\n\n%s.\n", totals(&v.Run))
	if len(v.Adapters) == 0 {
		s.textf("\n%s\n", noAdapters)
	}
	if len(v.rules) > 0 {
		v.markdownVerdicts(s)
	}
	if v.checkedCredentials() {
		v.markdownCredentials(s)
	}
	v.markdownAdapters(s)
	others := s.section("\n## Other findings\n\n", "item")
	for _, g := range v.otherGrounds() {
		others.add(v.markdownGround(g))
	}
	for _, l := range v.listings() {
		v.markdownListing(s, "##", l)
	}
}

func (v *view) markdownVerdicts(s *sheet) {
	table := s.table("\n", append([]string{"Adapter"}, v.rules...))
	for _, a := range v.Adapters {
		// A pipe ends a cell even inside a code span.
		cells := []string{strings.ReplaceAll(code(v.name(a.Name)), "|", `\|`)}
		if a.Kind == result.KindBridge {
			cells[0] += " (bridge)"
		}
		passes := true
		for _, rule := range v.rules {
			text := strings.ReplaceAll(cell(a, rule), "*", `\*`)
			if kind := verdict(a, rule); kind != result.Pass && kind != result.NotApplicable {
				text, passes = "**"+text+"**", false
			}
			cells = append(cells, text)
		}
		table.items = append(table.items, item{text: tableRow(cells), minor: passes})
	}
	if v.anyPartial() {
		table.tail = "\n\\" + partialNote + "\n"
	}
}

// markdownCredentials names the adapters that did not pass, and draws their paths.
func (v *view) markdownCredentials(s *sheet) {
	sentence, groups := v.credentialSummary()
	s.textf("\n## Credentials\n\n%s\n", sentence)
	names := s.section("", "list")
	for _, g := range groups {
		names.add(fmt.Sprintf("\n**%s**: %s\n", g.verdict, codeList(g.names)))
	}
	pictures := s.section("", "diagram")
	findings := slices.DeleteFunc(slices.Clone(v.Findings), func(f result.Finding) bool { return f.Analyzer != credentialRule })
	for _, diagram := range v.diagrams(findings) {
		pictures.add("\n```mermaid\n" + diagram + "```\n")
	}
}

// markdownAdapters folds away the adapters of which there is nothing to say.
func (v *view) markdownAdapters(s *sheet) {
	if len(v.Adapters) == 0 {
		return
	}
	s.textf("\n## Adapters\n")
	notable, clean := s.section("", "item"), s.section("", "adapter")
	for _, a := range v.Adapters {
		head := fmt.Sprintf("\n### %s\n\n- %s%s\n", code(v.name(a.Name)), a.Kind, v.where(a.Position))
		for _, t := range v.traits(a) {
			head += fmt.Sprintf("- %s: %s\n", t.label, codeList(t.values))
		}
		grounds := each(v.grounds(a), v.markdownGround)
		if len(grounds) == 0 && len(a.Capabilities) == 0 {
			clean.add(head)
			continue
		}
		if len(grounds) > 0 {
			head, grounds = head+grounds[0], grounds[1:]
		}
		notable.add(head)
		for _, text := range grounds {
			notable.add(text)
		}
	}
	clean.head = fmt.Sprintf("\n<details><summary>%d with nothing to report</summary>\n", len(clean.items))
	clean.tail = "\n</details>\n"
}

func (v *view) markdownGround(g ground) string {
	text := v.markdownItem(g.rule+" "+string(g.kind), g.Position, g.sentence()) + v.markdownPath(g.finding)
	if g.kind == result.Waived {
		text += "  - reason: " + prose(g.why) + "\n"
	}
	return text
}

func (v *view) markdownItem(label string, pos result.Position, text string) string {
	return fmt.Sprintf("- **%s**%s: %s\n", label, v.where(pos), prose(text))
}

func (v *view) markdownPath(f result.Finding) string {
	var b strings.Builder
	path, more := first(steps(f), maxSteps)
	for i, s := range path {
		fmt.Fprintf(&b, "  %d. %s%s\n", i+1, prose(stepText(s)), v.where(s.Position))
	}
	if more > 0 {
		fmt.Fprintf(&b, "  - and %d more\n", more)
	}
	if names := v.alsoFrom(f); len(names) > 0 {
		fmt.Fprintf(&b, "  - also reached from %s\n", codeList(names))
	}
	return b.String()
}

func (v *view) markdownListing(s *sheet, level string, l listing) {
	sec := s.section("\n"+level+" "+l.title+"\n\n", "item")
	for _, n := range l.notes {
		line := strings.TrimSpace("- " + code(n.subject) + " " + prose(n.text))
		if n.File != "" {
			line += " (" + code(v.place(n.Position)) + ")"
		}
		sec.add(line + "\n")
	}
}

func (v *view) where(pos result.Position) string {
	if pos.File == "" {
		return ""
	}
	return " at " + code(v.place(pos))
}

// first returns the first n of all, and how many more there are.
func first[T any](all []T, n int) (some []T, more int) {
	n = min(n, len(all))
	return all[:n], len(all) - n
}

// code returns s as a code span.
func code(s string) string {
	s = cutEnd(inert.Line(s), maxText)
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
	items, more := first(items, maxNames)
	text := strings.Join(each(items, code), ", ")
	if more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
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
	words := strings.Fields(cutEnd(inert.Line(s), maxText))
	for i, word := range words {
		if stem := strings.TrimRight(word, ".,;:"); !plainWord().MatchString(stem) {
			words[i] = code(stem) + word[len(stem):]
		}
	}
	return strings.Join(words, " ")
}
