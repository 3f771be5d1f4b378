package nocreds_test

import (
	"os"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/txtar"

	"github.com/adaptlint/adaptlint/internal/harness/ruletest"
	"github.com/adaptlint/adaptlint/passes/nocreds"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, nocreds.Analyzer) }

// TestLibraries needs modules of its own, since a dependency is held to less
// than the adapter's module, and secret stores are known by their import paths.
func TestLibraries(t *testing.T) {
	archive, err := txtar.ParseFile("../../testdata/rules/nocreds/libraries/libraries.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	analysistest.Run(t, dir, nocreds.Analyzer, ".")
}
