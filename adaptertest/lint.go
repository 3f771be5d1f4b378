package adaptertest

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/report/baseline"
	"github.com/adaptlint/adaptlint/internal/report/output"
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// Lint runs the analyzers on the packages that match the patterns, with the
// project's settings, and fails the test if they find anything that the baseline
// of those settings does not waive. It also fails if there are fewer adapters
// than min-adapters, or no adapter or bridge at all.
//
// Patterns are matched in the test's directory; the default is "./...". Lint
// needs the go command.
func Lint(t *testing.T, patterns ...string) {
	t.Helper()
	outcome, err := driver.Run(driver.Options{Dir: ".", Patterns: patterns})
	if err != nil {
		t.Fatalf("adaptlint could not check: %v", err)
	}
	run, settings := outcome.Run, outcome.Config
	if err := dependOnModule(run.Dir); err != nil {
		t.Error(err)
	}
	if settings.Baseline != "" {
		known, err := baseline.Read(settings.Baseline)
		if err != nil {
			t.Fatalf("adaptlint could not check: %v", err)
		}
		for _, entry := range known.Apply(run, settings.Locked) {
			t.Logf("stale baseline entry: %s", entry)
		}
	}
	if found := run.Count(result.KindAdapter); found < settings.MinAdapters {
		t.Errorf("found %s, but min-adapters is %d", output.Count(found, "adapter", "adapters"), settings.MinAdapters)
	}

	var text strings.Builder
	if err := output.NewStream(&text).Check("text", run); err != nil {
		t.Fatal(err)
	}
	switch closing := output.ClosingLine(run); {
	case len(run.Findings) > 0:
		t.Errorf("%s\n%s", closing, &text)
	case len(run.Adapters) == 0:
		t.Error(closing)
	default:
		t.Log(closing)
	}
}

// dependOnModule lists the directories of the module around dir. go test keys
// its cache on what the test itself opens, not on what the go command found for
// it, so a new file would otherwise get the old result.
func dependOnModule(dir string) error {
	roots := project.Find(dir).Roots()
	root := roots[len(roots)-1]
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root || !entry.IsDir() {
			return err
		}
		// The go command ignores these too.
		if name := entry.Name(); name[0] == '.' || name[0] == '_' || name == "testdata" {
			return fs.SkipDir
		}
		return nil
	})
}
