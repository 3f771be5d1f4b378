package hostfit_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/harness/ruletest"
	"github.com/adaptlint/adaptlint/internal/report/fix"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/passes/hostfit"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, hostfit.Analyzer) }

// TestFixesLeaveNothing checks that what the fixes make compiles, and is clean.
func TestFixesLeaveNothing(t *testing.T) {
	t.Setenv("GOWORK", "off")
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "hostfit"), os.DirFS("../../testdata/rules/hostfit")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/rules\n\ngo 1.26\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	check := func() *result.Run {
		t.Helper()
		run, err := driver.Check(driver.Options{Dir: dir, Patterns: []string{"./hostfit/order"}, Analyzers: map[string]bool{"hostfit": true}})
		if err != nil {
			t.Fatal(err)
		}
		return run
	}
	before := check()
	var fixes []result.Fix
	for _, f := range before.Findings {
		fixes = append(fixes, f.Fixes...)
	}
	changes, applied, err := fix.Plan(fixes)
	if err != nil || applied == 0 || applied != len(before.Findings) {
		t.Fatalf("applied %d fixes for %d findings: %v", applied, len(before.Findings), err)
	}
	if err := fix.Write(changes); err != nil {
		t.Fatal(err)
	}
	after := check()
	if len(after.Adapters) != len(before.Adapters) {
		t.Errorf("%d adapters and bridges became %d", len(before.Adapters), len(after.Adapters))
	}
	for _, f := range after.Findings {
		t.Errorf("%s:%d: %s", f.File, f.Line, f.Message)
	}
}
