package ruletest

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/adaptlint/adaptlint/internal/suite/subject"
)

var update = flag.Bool("update", false, "rewrite the rule's subjects.txt")

// subjectsOf returns a sorted line, such as "adapter example.com/p.ToHostTool", for
// each function that the rule was given to judge.
func subjectsOf(results []*analysistest.Result) (lines []string) {
	for _, res := range results {
		for _, input := range res.Pass.ResultOf {
			if set, ok := input.(*subject.Set); ok {
				for _, s := range set.Subjects {
					lines = append(lines, string(s.Kind)+" "+s.FullName+"\n")
				}
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines) // a package with tests is analysed twice
}

// checkSubjects fails for each subject that the file lists and that was not found.
// A clean fixture expects no finding, so nothing else would notice that it is no
// longer checked at all.
func checkSubjects(t testing.TB, file string, found []string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(file, []byte(strings.Join(found, "")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatalf("%v; -update writes it", err)
	}
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); !slices.Contains(found, line+"\n") {
			t.Errorf("%s is no longer recognised; if that is meant, -update rewrites %s", line, file)
		}
	}
}
