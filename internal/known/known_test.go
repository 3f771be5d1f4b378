package known_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

func TestLookup(t *testing.T) {
	for name, want := range map[sym.Name]known.Role{
		"encoding/json:Marshal":   known.Encodes,
		"encoding/json:Unmarshal": known.Decodes,
		"sort:Strings":            known.InPlace,
		"log/slog:Logger.Warn":    known.Logs,
		"log:Fatalf":              known.Exits,
		"errors:New":              known.Fails,
	} {
		if api, ok := known.Lookup(name); !ok || api.Role != want {
			t.Errorf("%s: got %+v, %t; want %+v", name, api, ok, want)
		}
	}
	if api, ok := known.Lookup("example.com/json:Marshal"); ok {
		t.Errorf("a stranger's function is known as %+v", api)
	}
}

func TestTablesOfNames(t *testing.T) {
	for _, test := range []struct {
		table   string
		has     func(string) bool
		yes, no []string
	}{
		{"InStandardLibrary", known.InStandardLibrary, []string{"os", "net/http"}, []string{"example.com/os", "myapp/net"}},
		{"IsCredentialHeader", known.IsCredentialHeader, []string{"Authorization", "x-api-key"}, []string{"Accept", "X-Request-Id"}},
		{"IsCredentialFile", known.IsCredentialFile, []string{sym.Hole + "/.aws/credentials", "/home/u/.netrc"}, []string{"schema.json", sym.Hole}},
		{"IsRedaction", known.IsRedaction, []string{"[REDACTED]", "***"}, []string{"Bearer " + sym.Hole}},
		{"IsShell", known.IsShell, []string{"sh", "/bin/bash"}, []string{"ssh", "git"}},
	} {
		for want, names := range map[bool][]string{true: test.yes, false: test.no} {
			for _, name := range names {
				if test.has(name) != want {
					t.Errorf("%s(%q) = %t", test.table, name, !want)
				}
			}
		}
	}
}
