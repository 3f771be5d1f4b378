package driver_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/driver/prereq"
	"github.com/adaptlint/adaptlint/passes"
)

// Bazel's nogo leaves Pass.Module nil.
func TestDriverThatNamesNoModules(t *testing.T) {
	const dir = "../../testdata/sample"
	run, err := driver.Check(driver.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, f := range run.Findings {
		want = append(want, f.Message+" ("+f.Analyzer+")")
	}
	if len(want) == 0 {
		t.Fatal("the sample has no findings")
	}

	rules, err := passes.New(passes.Config{})
	if err != nil {
		t.Fatal(err)
	}
	for _, a := range prereq.Closure(rules) {
		run := a.Run
		t.Cleanup(func() { a.Run = run })
		a.Run = func(pass *analysis.Pass) (any, error) {
			pass.Module = nil
			return run(pass)
		}
	}
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax, Dir: dir}, "./...")
	if err != nil {
		t.Fatal(err)
	}
	graph, err := checker.Analyze(rules, pkgs, nil)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, action := range graph.Roots {
		for _, d := range action.Diagnostics {
			got = append(got, d.Message)
		}
	}
	slices.Sort(want)
	slices.Sort(got)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-the command +this driver):\n%s", diff)
	}
}
