package load

import (
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

const app = `
-- go.mod --
module example.com/app

go 1.26

require example.com/dep v1.0.0

replace example.com/dep => ./dep
-- a/a.go --
package a

import (
	"net" // which uses cgo

	_ "example.com/app/b"
	_ "example.com/app/c"
)

var _ = net.IPv4len
-- b/b.go --
package b

import _ "example.com/dep"
-- c/c.go --
package c

import _ "example.com/dep"
-- dep/go.mod --
module example.com/dep
-- dep/dep.go --
package dep
`

func analyze(t *testing.T, a *analysis.Analyzer, patterns ...string) (map[string]Results, error) {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(app)))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	graph, err := List(Build{Dir: dir}, patterns)
	if err != nil {
		t.Fatal(err)
	}
	reports := make(map[*result.Run]Results)
	keep := func(results Results) *result.Run {
		run := new(result.Run)
		reports[run] = results
		return run
	}
	outcomes, err := graph.Analyze(graph.Roots, Job{Analyzers: []*analysis.Analyzer{a}, Report: keep})
	all := make(map[string]Results)
	for i, outcome := range outcomes {
		all[graph.Roots[i].Path], err = reports[outcome.Run], errors.Join(err, outcome.Err)
	}
	return all, err
}

// A trail is a fact that lists the packages which it was passed up through.
type trail struct{ Packages []string }

func (*trail) AFact() {}

var trails = &analysis.Analyzer{
	Name:       "trails",
	FactTypes:  []analysis.Fact{new(trail)},
	ResultType: reflect.TypeFor[[]string](),
	Run: func(pass *analysis.Pass) (any, error) {
		own := []string{pass.Pkg.Name()}
		for _, imported := range pass.Pkg.Imports() {
			var fact trail
			pass.ImportPackageFact(imported, &fact)
			own = append(own, fact.Packages...)
		}
		slices.Sort(own)
		pass.ExportPackageFact(&trail{own})
		return own, nil
	},
}

func TestFactsReachTheRoots(t *testing.T) {
	rule := &analysis.Analyzer{
		Name:     "rule",
		Requires: []*analysis.Analyzer{trails},
		Run: func(pass *analysis.Pass) (any, error) {
			if name := pass.Pkg.Name(); name != "a" && name != "b" {
				t.Errorf("the rule ran on %s, which is only an import", name)
			}
			return pass.ResultOf[trails], nil
		},
	}
	results, err := analyze(t, rule, "./a", "./b")
	if err != nil {
		t.Fatal(err)
	}
	got := make(map[string][]string)
	for path, r := range results {
		got[path] = r[rule].([]string)
	}
	want := map[string][]string{
		"example.com/app/a": {"a", "b", "c"},
		"example.com/app/b": {"b"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestPanicIsAnError(t *testing.T) {
	rule := &analysis.Analyzer{Name: "rule", Run: func(*analysis.Pass) (any, error) { panic("oops") }}
	const want = "internal error on example.com/app/b: oops"
	if _, err := analyze(t, rule, "./b"); err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got error %v, want %s", err, want)
	}
}
