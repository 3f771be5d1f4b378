package adaptertest_test

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/adaptlint/adaptlint/adaptertest"
)

// enterModule makes a module with a faulty adapter the working directory.
func enterModule(t *testing.T, settings string) {
	t.Helper()
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"go.mod":         {Data: []byte("module example.com/m\n\ngo 1.26\n")},
		".adaptlint.yml": {Data: []byte(settings)},
		"known.json": {Data: []byte(`{"version": 1, "baseline": [
			{"analyzer": "nomutate", "adapter": "example.com/m/host.ToHostTool", "subject": "h.Slug", "count": 1}]}`)},
		"plain/plain.go": {Data: []byte("package plain\n")},
		"host/host.go": {Data: []byte(`package host

type ToolHandle struct{ Slug string }

type Tool struct{ Name string }

func ToHostTool(h *ToolHandle) *Tool {
	tool := &Tool{Name: h.Slug}
	h.Slug = ""
	return tool
}
`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func TestLint(t *testing.T) {
	inChild(t, func() {
		for _, test := range []struct {
			name, settings string
			patterns       []string
		}{
			{"finding", "", nil},
			{"disabled", "disable: [nomutate]", []string{"./host"}},
			{"no_adapter", "", []string{"./plain"}},
			{"enough", "disable: [nomutate]\nmin-adapters: 1", nil},
			{"too_few", "disable: [nomutate]\nmin-adapters: 2", nil},
			{"baseline", "baseline: known.json", nil},
			{"locked", "baseline: known.json\nlocked: [nomutate]", nil},
			{"no_baseline", "disable: [nomutate]\nbaseline: missing.json", nil},
			{"bad_settings", "disable: [nomutat]", nil},
		} {
			t.Run(test.name, func(t *testing.T) {
				enterModule(t, test.settings)
				adaptertest.Lint(t, test.patterns...)
			})
		}
	},
		`FAIL: TestLint/finding `,
		`host.go:9:\d+: ToHostTool .* \(nomutate\)`,
		`PASS: TestLint/disabled `,
		`FAIL: TestLint/no_adapter `,
		`PASS: TestLint/enough `,
		`FAIL: TestLint/too_few `,
		`found 1 adapter, but min-adapters is 2`,
		`PASS: TestLint/baseline `,
		`FAIL: TestLint/locked `,
		`stale baseline entry: .*locked`,
		`FAIL: TestLint/no_baseline `,
		`could not check: reading the baseline: .*missing.json`,
		`FAIL: TestLint/bad_settings `,
		`could not check: .*nomutat`,
	)
}
