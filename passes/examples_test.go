package passes_test

import (
	"go/doc/comment"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/imports"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// example returns the code block that follows the label in a rule's text.
func example(t *testing.T, doc result.Doc, label string) string {
	t.Helper()
	_, rest, _ := strings.Cut(doc.Text, "\n"+label+":\n")
	if blocks := new(comment.Parser).Parse(label + ":\n" + rest).Content; len(blocks) > 1 {
		if code, ok := blocks[1].(*comment.Code); ok {
			return code.Text
		}
	}
	t.Fatalf("%s has no example labelled %s", doc.Name, label)
	return ""
}

// TestExamples checks that each rule flags its bad example and not its good one.
func TestExamples(t *testing.T) {
	types, err := os.ReadFile("testdata/types.go")
	if err != nil {
		t.Fatal(err)
	}
	module := fstest.MapFS{
		"go.mod":         {Data: []byte("module example.com/docs\n\ngo 1.26\n")},
		".adaptlint.yml": {Data: []byte("enable: [" + strings.Join(config.Analyzers, ", ") + "]\n")},
	}
	rules, dir := everyRule(t), t.TempDir()
	for _, a := range rules {
		for _, label := range []string{"Bad", "Good"} {
			src, err := imports.Process(filepath.Join(dir, "example.go"), []byte("package example\n\n"+example(t, driver.Doc(a), label)), nil)
			if err != nil {
				t.Fatalf("%s example of %s: %v", label, a.Name, err)
			}
			module[a.Name+"/"+label+"/example.go"] = &fstest.MapFile{Data: src}
			module[a.Name+"/"+label+"/types.go"] = &fstest.MapFile{Data: types}
		}
	}
	if err := os.CopyFS(dir, module); err != nil {
		t.Fatal(err)
	}
	run, err := driver.Check(driver.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}

	for _, a := range rules {
		find := func(label string) int {
			return slices.IndexFunc(run.Findings, func(f result.Finding) bool {
				return f.Analyzer == a.Name && strings.HasSuffix(f.File, filepath.Join(a.Name, label, "example.go"))
			})
		}
		if find("Bad") < 0 {
			t.Errorf("%s does not flag its bad example", a.Name)
		}
		if i := find("Good"); i >= 0 {
			t.Errorf("%s flags its good example: %s", a.Name, run.Findings[i].Message)
		}
	}
}
