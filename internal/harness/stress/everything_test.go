package stress

import (
	"cmp"
	"flag"
	"go/ast"
	"go/version"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/harness/slow"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/passes"
)

var (
	patterns = flag.String("packages", "", "the packages whose functions are all treated as adapters, in place of a few")
	steps    = flag.Int("steps", 100_000, "the budget for each, which many use up")
)

// markAll makes each function an adapter or, if it takes nothing, a transform.
// It relies on load running analyzers in order.
var markAll = &analysis.Analyzer{
	Name: "markall",
	Run: func(pass *analysis.Pass) (any, error) {
		for _, file := range pass.Files {
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
					text := "//adaptlint:adapter"
					if fn.Recv == nil && fn.Type.Params.NumFields() == 0 {
						text = "//adaptlint:pure"
					}
					fn.Doc = &ast.CommentGroup{List: []*ast.Comment{{Slash: fn.Pos(), Text: text}}}
				}
			}
		}
		return nil, nil
	},
}

func TestEveryFunctionAsAdapter(t *testing.T) {
	dir, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	few := "bufio container/... context maps slices sync" + slow.Pick("", " text/... golang.org/x/mod/module")
	graph, err := load.List(load.Build{Dir: dir}, strings.Fields(cmp.Or(*patterns, few)))
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range graph.Roots {
		p.Module = &analysis.Module{Path: "first.party", Main: true, GoVersion: goVersion(p)}
	}
	rules, err := passes.New(passes.Config{Enable: config.Analyzers})
	if err != nil {
		t.Fatal(err)
	}
	finder := subject.NewAnalyzerWithin(config.Config{Enable: config.Analyzers}, *steps)
	for _, a := range rules {
		a.Requires[slices.IndexFunc(a.Requires, func(r *analysis.Analyzer) bool { return r.Name == finder.Name })] = finder
	}
	var adapters, exhausted int
	inspect := func(results load.Results) *result.Run {
		for a, r := range results {
			rule, ok := r.(*result.Rule)
			if !ok {
				continue
			}
			for name, judgement := range rule.Judgements {
				for _, gap := range judgement.Gaps {
					if strings.Contains(gap.Reason, "adaptlint failed") {
						t.Errorf("%s: %s: %s:%d: %s", name, a.Name, gap.File, gap.Line, gap.Reason)
					}
				}
				if a.Name == "nomutate" {
					adapters++
					if slices.ContainsFunc(judgement.Gaps, isBudget) {
						exhausted++
					}
				}
			}
		}
		return new(result.Run)
	}
	outcomes, err := graph.Analyze(graph.Roots, load.Job{Analyzers: slices.Insert(rules, 0, markAll), Report: inspect})
	if err != nil {
		t.Fatal(err)
	}
	for _, outcome := range outcomes {
		if outcome.Err != nil {
			t.Error(outcome.Err)
		}
	}
	t.Logf("%d packages, %d adapters, of which %d ran out of budget", len(graph.Roots), adapters, exhausted)
	if adapters < len(graph.Roots) {
		t.Error("the functions were not taken for adapters")
	}
}

func goVersion(p *load.Package) string {
	if p.Module == nil {
		return strings.TrimPrefix(version.Lang(runtime.Version()), "go")
	}
	return p.Module.GoVersion
}

func isBudget(gap result.Gap) bool { return strings.Contains(gap.Reason, "the budget of") }
