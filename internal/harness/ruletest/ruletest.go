// Package ruletest runs a rule on its fixtures.
package ruletest

import (
	"go/ast"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// Run checks the rule against the "// want" comments, and the fixes against the
// .golden files, in testdata/rules/<name>. It is called from passes/<name>.
//
// Silence is not enough: an adapter without a finding must pass, unless its
// package has a comment "// unproven: <name>", in which case it must be unproven.
// And each function that subjects.txt lists must still be an adapter or a bridge.
func Run(t *testing.T, a *analysis.Analyzer) {
	t.Helper()
	dir, err := filepath.Abs(filepath.Join("..", "..", "testdata", "rules"))
	if err != nil {
		t.Fatal(err)
	}
	results := analysistest.RunWithSuggestedFixes(t, dir, a, "./"+a.Name+"/...")
	checkSubjects(t, filepath.Join(dir, a.Name, "subjects.txt"), subjectsOf(results))
	for _, res := range results {
		ran, ok := res.Result.(*result.Rule)
		if !ok {
			continue
		}
		expected := expectedUnproven(res.Pass.Files)
		for adapter, judgement := range ran.Judgements {
			name := strings.TrimPrefix(adapter, res.Pass.Pkg.Path()+".")
			if got := judgement.Verdict == result.Unproven; got != expected[name] {
				t.Errorf("%s: verdict is %s; gaps: %v", adapter, judgement.Verdict, judgement.Gaps)
			}
			delete(expected, name)
		}
		for name := range expected {
			t.Errorf("%s: %s is not an adapter", res.Pass.Pkg.Path(), name)
		}
	}
}

func expectedUnproven(files []*ast.File) map[string]bool {
	names := map[string]bool{}
	for _, file := range files {
		for _, group := range file.Comments {
			for _, c := range group.List {
				if name, ok := strings.CutPrefix(c.Text, "// unproven: "); ok {
					names[name] = true
				}
			}
		}
	}
	return names
}
