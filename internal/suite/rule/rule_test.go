package rule_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
)

const adapter = "example.com/p.ToHostTool"

// noEffects is a rule against every effect.
func noEffects(j *rule.Judge) {
	for _, e := range j.Trace.Effects.All {
		j.Fail(rule.Fault{Path: e.Path, What: "has an effect", Remedy: "do without"})
	}
	j.DoubtGaps(gaps.OfEffects)
}

func TestVerdict(t *testing.T) {
	locked, proof := config.Config{Locked: []string{"test"}}, config.Config{RequireProof: []string{"test"}}
	for _, test := range []struct {
		name, doc, body string
		cfg             config.Config
		want            result.Verdict
		findings, gaps  int
	}{
		{name: "clean", want: result.Pass},
		{name: "fault", body: "effect()", want: result.Fail, findings: 1},
		{name: "gap", body: "hook()", want: result.Unproven, gaps: 1},
		{name: "a gap hides no fault", body: "hook()\neffect()", want: result.Fail, findings: 1, gaps: 1},
		{name: "proof required", body: "hook()", cfg: proof, want: result.Unproven, findings: 1, gaps: 1},
		{name: "waived", doc: "//adaptlint:ignore test why", body: "effect()", want: result.Waived},
		{name: "a waiver hides no gap", doc: "//adaptlint:ignore test why", body: "hook()\neffect()", want: result.Waived, gaps: 1},
		{name: "waived on its line", body: `os.Remove("f") //adaptlint:ignore test why`, want: result.Waived},
		{name: "waived above another directive", body: "//adaptlint:ignore test why\n//adaptlint:ignore other why\nos.Remove(`f`)", want: result.Waived},
		{name: "waiver after the line above", body: "_ = h //adaptlint:ignore test why\nos.Remove(`f`)", want: result.Fail, findings: 1},
		{name: "waiver without a reason", doc: "//adaptlint:ignore test", body: "effect()", want: result.Fail, findings: 1},
		{name: "waiver of another rule", doc: "//adaptlint:ignore other why", body: "effect()", want: result.Fail, findings: 1},
		{name: "locked", doc: "//adaptlint:ignore test why", body: "effect()", cfg: locked, want: result.Fail, findings: 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			res := tracetest.Judge(t, test.cfg, fmt.Sprintf(`import "os"
func effect() { os.Remove("f") }
%s
func ToHostTool(h *ToolHandle, hook func()) *Tool {
%s
	return new(Tool)
}`, test.doc, test.body), noEffects)
			got := res.Judgements[adapter]
			if got.Verdict != test.want || len(res.Findings) != test.findings || len(got.Gaps) != test.gaps {
				t.Errorf("got %s with %d findings and %d gaps, want %s with %d and %d",
					got.Verdict, len(res.Findings), len(got.Gaps), test.want, test.findings, test.gaps)
			}
		})
	}
}

func TestAdaptersShareAFinding(t *testing.T) {
	res := tracetest.Judge(t, config.Config{}, `import "os"
func inner() { os.Remove("f") }
func outer() { func() { inner() }() }
func ToHostTool(*ToolHandle) *Tool { outer(); return new(Tool) }
func ToHostAgent(*ToolHandle) *Tool { inner(); return new(Tool) }`, noEffects)
	if len(res.Findings) != 1 {
		t.Fatalf("got %d findings, want 1", len(res.Findings))
	}
	got := res.Findings[0]
	if want := "ToHostTool has an effect via outer → inner; do without"; got.Line != 2 || got.Message != want {
		t.Errorf("got %q at line %d, want %q at line 2", got.Message, got.Line, want)
	}
	if want := []string{"example.com/p.ToHostAgent", adapter}; !slices.Equal(got.Adapters, want) {
		t.Errorf("it belongs to %q, want %q", got.Adapters, want)
	}
}

const idle = "func ToHostTool(*ToolHandle) *Tool { return new(Tool) }"

func crash(*rule.Judge) { panic("oops") }

func TestPanicIsAGapWithAStack(t *testing.T) {
	got := tracetest.Judge(t, config.Config{}, idle, crash).Judgements[adapter]
	if got.Verdict != result.Unproven || len(got.Gaps) != 1 {
		t.Fatalf("got %s with %d gaps, want unproven with 1", got.Verdict, len(got.Gaps))
	}
	if gap := got.Gaps[0]; !strings.Contains(gap.Reason, "oops") || !strings.Contains(gap.Stack, "rule_test.crash") {
		t.Errorf("the gap does not tell of the panic: %s\n%s", gap.Reason, gap.Stack)
	}
}

func TestFitKeepsTheWholeListInTheSteps(t *testing.T) {
	words := slices.Repeat([]string{strings.Repeat("k", 40)}, 9)
	got := tracetest.Judge(t, config.Config{}, idle, func(j *rule.Judge) {
		j.Fail(j.Fit(nil, func(listed int) rule.Fault {
			return rule.Fault{What: "drops " + rule.List(words, listed), Remedy: "keep them"}
		}))
	}).Findings[0]
	if want := "ToHostTool drops " + strings.Join(words[:3], ", ") + " and 6 more; keep them"; got.Message != want {
		t.Errorf("got %q, want %q", got.Message, want)
	}
	if n := strings.Count(got.Path[0].Note, words[0]); n != len(words) {
		t.Errorf("the step lists %d words, want %d", n, len(words))
	}
}
