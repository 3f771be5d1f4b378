package output

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// Traces prints the lines of each function's trace, by its full name, below the
// verdicts that the run gave it. Any quoted string in them could be a hard-coded
// secret, so it shows only if isPublic accepts it or a report would name it.
func (s *Stream) Traces(run *result.Run, traces map[string][]string, isPublic func(string) bool) error {
	named := namedIn(run)
	mask := func(quoted string) string {
		if text, err := strconv.Unquote(quoted); err == nil && (isPublic(text) || strings.Contains(named, text)) {
			return quoted
		}
		return `"…"`
	}
	var p page
	for _, name := range slices.Sorted(maps.Keys(traces)) {
		p.gap()
		for _, line := range append(verdictLines(run, name), traces[name]...) {
			p.line(span{plain, quotedString.ReplaceAllStringFunc(line, mask)})
		}
	}
	return s.write(p.String())
}

var quotedString = regexp.MustCompile(`"(?:\\.|[^"\\])*"?`)

// namedIn returns the text of the run's findings, waivers and allowances.
func namedIn(run *result.Run) string {
	var all []string
	for _, f := range run.Findings {
		all = append(all, f.Message)
	}
	for _, a := range run.Adapters {
		for _, j := range a.Judgements {
			for _, w := range j.Waivers {
				all = append(all, w.Message)
			}
			for _, allowed := range j.Allowances {
				all = append(all, allowed.Subject)
			}
		}
	}
	return strings.Join(slices.Sorted(slices.Values(all)), "\n")
}

func verdictLines(run *result.Run, name string) []string {
	i := slices.IndexFunc(run.Adapters, func(a result.Adapter) bool { return a.Name == name })
	if i < 0 {
		return []string{name + " is neither an adapter nor a bridge"}
	}
	lines := []string{name + " (" + string(run.Adapters[i].Kind) + ")"}
	for _, analyzer := range run.Analyzers {
		if judgement, ok := run.Adapters[i].Judgements[analyzer.Name]; ok {
			lines = append(lines, fmt.Sprintf("  %-12s %s", analyzer.Name, judgement.Verdict))
			for _, gap := range judgement.Gaps {
				if gap.Stack != "" {
					lines = append(lines, strings.Split(gap.Reason+"\n"+gap.Stack, "\n")...)
				}
			}
		}
	}
	return lines
}
