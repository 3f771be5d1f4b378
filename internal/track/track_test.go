package track_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/prereq"
	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
)

// However early the budget ends a trace, it must not look as if nothing was there.
func TestEveryBudgetFindsTheWriteOrLeavesAGap(t *testing.T) {
	pass, _, err := tracetest.LoadWith(t, config.Config{}, `
func walk(s *Schema) { for _, p := range s.Properties { walk(p); p.Format = "" } }
func ToHostTool(h *ToolHandle) *Tool { walk(h.InputSchema); return new(Tool) }`+tracetest.Prelude)
	if err != nil {
		t.Fatal(err)
	}
	for steps := 1; ; steps++ {
		finder := subject.NewAnalyzerWithin(config.Config{}, steps)
		for _, a := range prereq.Closure([]*analysis.Analyzer{finder}) {
			if pass.ResultOf[a], err = a.Run(pass); err != nil {
				t.Fatal(err)
			}
		}
		trace := pass.ResultOf[finder].(*subject.Set).Subjects[0].Trace
		if !trace.Incomplete {
			if steps == 1 || len(trace.Writes.All) == 0 {
				t.Errorf("a whole trace of %d steps has %d writes", steps, len(trace.Writes.All))
			}
			return
		}
		if !slices.ContainsFunc(trace.Gaps, func(g gaps.Gap) bool {
			return g.Aspects == gaps.OfEverything && strings.Contains(g.Reason, "budget")
		}) {
			t.Errorf("with %d steps no gap names the budget", steps)
		}
	}
}
