package output

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// WriteTraces prints the lines of each function's trace, by its full name, below
// the verdicts that the run gave it.
func WriteTraces(w io.Writer, run *result.Run, traces map[string][]string) error {
	var text strings.Builder
	for i, name := range slices.Sorted(maps.Keys(traces)) {
		if i > 0 {
			text.WriteString("\n")
		}
		for _, line := range append(verdictLines(run, name), traces[name]...) {
			text.WriteString(printable(line) + "\n")
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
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
