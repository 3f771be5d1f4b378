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
		`FAIL: TestLint/bad_settings `,
		`could not check: .*nomutat`,
	)
}
