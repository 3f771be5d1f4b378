package output

import (
	"fmt"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// crowdedRun has n adapters that pass and then n that share some faulty helpers,
// by a long path.
func crowdedRun(r repo, n, helpers int) *result.Run {
	run, pos := emptyRun(r), r.at("mcp/tool.go", "config.Load")
	shared := result.Finding{Position: pos, Analyzer: "nocreds", Message: "ToBad0Tool reads $KEY"}
	for i := range n {
		good, bad := fmt.Sprintf("x/a.ToGood%dTool", i), fmt.Sprintf("x/a.ToBad%dTool", i)
		shared.Adapters = append(shared.Adapters, bad)
		shared.Path = append(shared.Path, result.Step{Position: pos, Func: fmt.Sprint("helper", i)})
		run.Adapters = append(run.Adapters,
			result.Adapter{Position: result.Position{File: pos.File}, Name: good, Kind: result.KindAdapter, Judgements: judge(result.Pass, nil)},
			result.Adapter{Position: pos, Name: bad, Kind: result.KindAdapter, Judgements: judge(result.Fail, nil)})
	}
	for i := range helpers {
		shared.Subject = fmt.Sprint("$KEY", i)
		run.Findings = append(run.Findings, shared)
	}
	run.Excluded = []string{"x/legacy"}
	return run
}

func TestMarkdownFitsGitHub(t *testing.T) {
	out := mode{print: (*Stream).Report, format: "markdown"}.render(t, crowdedRun(newRepo(t), 600, 40))
	if len(out) > maxMarkdown || len(out) < maxMarkdown*3/4 {
		t.Errorf("the report has %d bytes; want it to fill most of %d", len(out), maxMarkdown)
	}
	for _, want := range []string{"Left out to fit GitHub's limit: ", "| `a.ToBad0Tool` |", "and 570 more", "591 more adapters", "</details>", "`x/legacy`"} {
		if !strings.Contains(out, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	if strings.Contains(out, "| `a.ToGood") {
		t.Error("a row that passes took the place of one that fails")
	}
	for _, rest := range strings.Split(out, "```mermaid")[1:] {
		diagram, _, closed := strings.Cut(rest, "```")
		if edges := strings.Count(diagram, "->"); !closed || edges > 500 || len(diagram) > 50000 {
			t.Errorf("a diagram has %d edges and %d bytes (closed: %t)", edges, len(diagram), closed)
		}
	}
}

func TestReviewFitsGitHub(t *testing.T) {
	out := mode{print: printReview, format: "markdown"}.render(t, crowdedRun(newRepo(t), 40, 600))
	if len(out) > maxMarkdown || !strings.Contains(out, "Left out to fit") || !strings.Contains(out, "`x/legacy`") {
		t.Errorf("a review of %d bytes ends with:\n%s", len(out), out[len(out)-500:])
	}
}

func TestSharedFindingGrowsLinearly(t *testing.T) {
	for _, m := range modes() {
		size := func(n int) float64 { return float64(len(m.render(t, crowdedRun(newRepo(t), n, 1)))) }
		if growth := size(600) / size(60); growth > 12 {
			t.Errorf("%s: ten times the adapters print %.0f times as much", m.name, growth)
		}
	}
}
