package output

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adaptlint/adaptlint/internal/report/review"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A repo is a copy of testdata/sources.txtar.
type repo struct {
	t    *testing.T
	root string
}

func newRepo(t *testing.T) repo {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/sources.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(t.TempDir(), "repo")
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	return repo{t, root}
}

// at returns the position of the first text in the file.
func (r repo) at(file, text string) result.Position {
	r.t.Helper()
	file = filepath.Join(r.root, "svc", file)
	data, err := os.ReadFile(file)
	if err != nil {
		r.t.Fatal(err)
	}
	before, _, ok := strings.Cut(string(data), text)
	if !ok {
		r.t.Fatalf("no %q in %s", text, file)
	}
	return result.Position{File: file, Line: 1 + strings.Count(before, "\n"), Column: len(before) - strings.LastIndex(before, "\n")}
}

var ruleNames = []string{"nocreds", "nomutate", "slugmeta", "degradation", "constraints", "precedence", "purity"}

// judge gives each rule the usual verdict, but for the exceptions.
func judge(usual result.Verdict, exceptions map[string]result.Judgement) map[string]result.Judgement {
	all := make(map[string]result.Judgement)
	for _, rule := range ruleNames {
		j, ok := exceptions[rule]
		if !ok {
			j.Verdict = usual
		}
		all[rule] = j
	}
	return all
}

// emptyRun found nothing. It ran in a directory below the repository's root.
func emptyRun(r repo) *result.Run {
	run := &result.Run{Dir: filepath.Join(r.root, "svc"), Root: r.root, Version: "v1.2.3", Packages: 1}
	for _, rule := range append(ruleNames, "directives") {
		run.Analyzers = append(run.Analyzers, result.Doc{Name: rule, Summary: "check " + rule})
	}
	run.Analyzers[0].Text = "An adapter holds no keys.\n\n# Example\n\nBad:\n\n\tos.Getenv(\"KEY\")\n"
	return run
}

// typicalRun has every verdict, a bridge, and findings of two adapters and of none.
func typicalRun(r repo) *result.Run {
	const (
		tool   = "example.com/svc/mcp.ToMCPTool"
		tools  = "example.com/svc/mcp.ToMCPTools"
		bridge = "example.com/svc/openai.convert"
	)
	dependency := result.Position{File: filepath.Join(r.root, "../go/pkg/mod/example.com/config@v1.0.0/load.go"), Line: 7, Column: 9}
	fail := result.Judgement{Verdict: result.Fail}
	hook := []result.Gap{{Position: r.at("mcp/agent.go", "b.hook"), Reason: "calls b.hook, whose target is unknown"}}

	run := emptyRun(r)
	run.Packages = 3
	run.Excluded = []string{"example.com/svc/legacy", filepath.Join(run.Dir, "mcp/old.go")}
	run.Narrowing = []result.Setting{{File: filepath.Join(run.Dir, ".adaptlint.yml"), Key: "allow-env", Value: "ACME_*"}}
	run.NearMisses = []result.NearMiss{{Position: r.at("mcp/tool.go", "func newClient"), Name: "example.com/svc/mcp.Project", Reason: "it takes resolvers, but no handle"}}
	run.Unchecked = result.Unchecked{NestedModules: []string{filepath.Join(run.Dir, "tools")}, OtherBuilds: []string{filepath.Join(run.Dir, "mcp/t_darwin.go")}}
	run.Waivers = map[string][]result.Waiver{"purity": {{
		Position: r.at("mcp/tool.go", "func newClient"), Reason: "listed in the baseline", Message: "newClient reads the clock",
	}}}
	run.Findings = []result.Finding{{
		Position: r.at("mcp/tool.go", "config.Load"), Analyzer: "nocreds", Adapters: []string{tool, tools}, Subject: "$ACME_API_KEY",
		Message: "ToMCPTool reads $ACME_API_KEY via newClient → config.Load → os.Getenv; let the host pass a resolver instead",
		Path: []result.Step{
			{Position: r.at("mcp/tool.go", "newClient"), Func: "ToMCPTool", Note: "calls newClient"},
			{Position: r.at("mcp/tool.go", "config.Load"), Func: "newClient", Note: "calls config.Load"},
			{Position: dependency, Func: "config.Load", Note: "calls os.Getenv"},
		},
	}, {
		Position: r.at("mcp/tool.go", "delete"), Analyzer: "nomutate", Adapters: []string{tool}, Subject: "h.InputSchema.Properties",
		Message: "ToMCPTool deletes from h.InputSchema.Properties[*]; copy that level first",
		Path:    []result.Step{{Position: r.at("mcp/tool.go", "delete"), Func: "ToMCPTool", Note: "deletes from h.InputSchema.Properties[*]"}},
	}, {
		Position: r.at("mcp/tool.go", "//adaptlint:ignore"), Analyzer: "directives", Subject: "ignore nomutate",
		Message: "the waiver of nomutate gives no reason; add one",
	}, {
		Position: r.at("openai/convert.go", "Strict"), Analyzer: "constraints", Adapters: []string{bridge}, Subject: "$defs",
		Message: "convert drops $defs, so each $ref dangles; pass the whole schema on",
	}}
	run.Adapters = []result.Adapter{{
		Position: r.at("mcp/tool.go", "ToMCPTool"), Name: tool, Kind: result.KindAdapter,
		Handles: []string{"*mcp.ToolHandle"}, Artifact: "*mcp.Tool", Resolvers: []string{"Invoke", "Log"}, Capabilities: []string{"timers"},
		Judgements: judge(result.Pass, map[string]result.Judgement{"nocreds": fail, "nomutate": fail}),
	}, {
		Position: r.at("mcp/tool.go", "ToMCPTools"), Name: tools, Kind: result.KindAdapter,
		Handles: []string{"*mcp.ToolHandle"}, Artifact: "[]*mcp.Tool",
		Judgements: judge(result.Pass, map[string]result.Judgement{"nocreds": {
			Verdict: result.Fail, Allowances: []result.Allowance{{Position: dependency, Setting: "allow-env", Subject: "$ACME_REGION"}},
		}}),
	}, {
		Position: r.at("mcp/agent.go", "BuildMCP"), Name: "example.com/svc/mcp.Builder.BuildMCPAgentWithAnUncommonlyLongName", Kind: result.KindAdapter,
		Handles: []string{"*mcp.AgentHandle"}, Artifact: "*mcp.Agent",
		Judgements: judge(result.Pass, map[string]result.Judgement{
			"purity": {Verdict: result.Unproven, Gaps: hook},
			"nocreds": {Verdict: result.Waived, Gaps: hook, Waivers: []result.Waiver{{
				Position: r.at("mcp/agent.go", "//adaptlint:ignore"),
				Reason:   "the legacy gateway has no resolver yet",
				Message:  "Builder.BuildMCPAgentWithAnUncommonlyLongName reads $LEGACY_TOKEN",
			}}},
		}),
	}, {
		Position: r.at("mcp/agent.go", "ToMCPProcessor"), Name: "example.com/svc/mcp.ToMCPProcessor", Kind: result.KindAdapter,
		Handles: []string{"*mcp.ProcessorHandle"}, Artifact: "*mcp.Processor",
		Judgements: judge(result.Pass, nil),
	}, {
		Position: r.at("openai/convert.go", "convert"), Name: bridge, Kind: result.KindBridge,
		Handles: []string{"mcp.Tool"}, Artifact: "openai.Function",
		Judgements: judge(result.NotApplicable, map[string]result.Judgement{
			"nomutate": {Verdict: result.Pass}, "degradation": {Verdict: result.Pass}, "constraints": fail,
		}),
	}}
	return run
}

// markup means something to each of the formats.
const markup = "a|b `c` ```\n::error::d\r%0A \x1b[2J\u009b\u202e\xff \"] <b>e</b> [f](g) @h #1 $$i$$ {0} ##[j] \\"

// markupRun has markup wherever text comes from the checked code.
func markupRun(r repo) *result.Run {
	const name = "example.com/svc/odd.ToOddTool"
	pos := r.at("odd dir,1/odd.go", "mutate")
	run := emptyRun(r)
	run.Excluded = []string{markup, "::error::first"}
	run.Narrowing = []result.Setting{{File: markup, Key: "exclude", Value: markup}}
	run.NearMisses = []result.NearMiss{{Position: pos, Name: markup, Reason: markup}}
	run.Unchecked = result.Unchecked{NestedModules: []string{markup}, OtherBuilds: []string{markup}, Failed: []result.Failure{{Package: markup, Reason: markup}}}
	run.Findings = []result.Finding{{
		Position: pos, Analyzer: "nocreds", Adapters: []string{name}, Subject: markup, Message: "ToOddTool reads " + markup,
		Path: []result.Step{{Position: r.at("odd dir,1/odd.go", "ToOddTool"), Func: markup, Note: markup}},
	}}
	run.Adapters = []result.Adapter{{
		Position: pos, Name: name, Kind: result.KindAdapter, Handles: []string{markup}, Artifact: markup,
		Judgements: map[string]result.Judgement{"nocreds": {Verdict: result.Fail}},
	}, {
		Position: pos, Name: markup, Kind: result.KindAdapter, Resolvers: []string{markup}, Capabilities: []string{markup},
		Judgements: map[string]result.Judgement{"nocreds": {
			Verdict:    result.Waived,
			Gaps:       []result.Gap{{Position: pos, Reason: markup}},
			Waivers:    []result.Waiver{{Position: pos, Reason: markup, Message: markup}},
			Allowances: []result.Allowance{{Position: pos, Setting: "allow-env", Subject: markup}},
		}},
	}}
	return run
}

// printReview prints a review in which all that run has is new.
func printReview(s *Stream, format string, run *result.Run) error {
	v := newView(run)
	r := &review.Review{Fork: review.Fork{Revision: "main", Commit: "0123456789"}, Run: run, New: v.Findings}
	if n := len(v.Findings); n > 1 {
		r.New, r.Hidden, r.Mended = v.Findings[1:], v.Findings[:1], v.Findings[n-1:]
	}
	for _, s := range v.Narrowing {
		r.Fork.Revision = "before " + s.Value
		r.Changes = append(r.Changes, review.Change{Position: result.Position{File: s.File}, Kind: review.Setting, Subject: s.Value, Text: "is added", Blocks: true})
	}
	for _, miss := range v.NearMisses {
		r.Changes = append(r.Changes, review.Change{Position: miss.Position, Kind: review.Unchecked, Function: miss.Name, Text: "is new: " + miss.Reason})
	}
	for _, name := range v.Excluded {
		r.Changes = append(r.Changes, review.Change{Kind: review.Baseline, Subject: name, Text: "is added"})
	}
	return s.Review(format, r)
}

var fixtures = map[string]func(repo) *result.Run{"empty": emptyRun, "typical": typicalRun, "markup": markupRun}
