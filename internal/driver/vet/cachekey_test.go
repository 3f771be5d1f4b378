package vet

import (
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// The ID must change with all that changes a report. If it changed with anything else,
// go vet would start again from the standard library.
func TestWhatChangesTheID(t *testing.T) {
	for _, test := range []struct {
		name, goVersion string
		edit            files
		changes         bool
	}{
		{"another checkout", "go1.26.0", nil, false},
		{"code", "go1.26.0", files{"a/b.go": "package a\n"}, false},
		{"a comment in the settings", "go1.26.0", files{".adaptlint.yml": "# Old code.\nexclude: [./old]\n"}, false},
		{"a setting", "go1.26.0", files{".adaptlint.yml": "exclude: [./a]\n"}, true},
		{"a package's first test", "go1.26.0", files{"a/a_test.go": "package a\n"}, true},
		{"the same under a Go that needs no workaround", "go1.27.0", files{"a/a_test.go": "package a\n"}, false},
		{"an external test", "go1.26.0", files{"a/a_test.go": "package a_test\n"}, false},
		{"a nested module's test", "go1.26.0", files{"n/go.mod": "module n\n", "n/n.go": "package n\n", "n/n_test.go": "package n\n"}, false},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Setenv("GOVERSION", test.goVersion)
			id := func(edit files) string {
				dir := edit.write(t, newModule(t, files{".adaptlint.yml": "exclude: [./old]\n"}))
				var text strings.Builder
				if err := describeModule(&text, project.ModuleAround(dir)); err != nil {
					t.Fatal(err)
				}
				return text.String()
			}
			if before, after := id(nil), id(test.edit); (before != after) != test.changes {
				t.Errorf("want a change: %t\nbefore: %s after: %s", test.changes, before, after)
			}
		})
	}
}

// With no settings that name its packages, the path alone tells one module from another.
func TestIDNamesTheModule(t *testing.T) {
	var text strings.Builder
	if err := describeModule(&text, project.ModuleAround(newModule(t, nil))); err != nil || !strings.Contains(text.String(), `"example.com/m"`) {
		t.Errorf("got %s, %v", &text, err)
	}
}
