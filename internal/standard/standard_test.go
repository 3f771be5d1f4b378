package standard_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/standard"
)

func TestTablesOfNames(t *testing.T) {
	namer := standard.NewNamer([]string{"magic word"})
	for _, test := range []struct {
		table   string
		has     func(string) bool
		yes, no []string
	}{
		{"IsCredential", namer.IsCredential, []string{"APIKey", "accessToken", "client_secret", "MagicWord"}, []string{"SecretName", "TokenURL", "MaxTokens", "Word"}},
		{"IsCredentialVariable", namer.IsCredentialVariable, []string{"ACME_API_KEY", "DB_PASSWORD"}, []string{"LOG_LEVEL"}},
		{"HandsBackCredential", namer.HandsBackCredential, []string{"GetAPIKey"}, []string{"RedactSecret"}},
		{"IsVariableName", standard.IsVariableName, []string{"LOG_LEVEL"}, []string{"level", "NOT ONE", ""}},
		{"HoldsNamedSchemas", standard.HoldsNamedSchemas, []string{"properties", "$defs"}, []string{"items", "required"}},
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

func TestKeyword(t *testing.T) {
	for _, keyword := range standard.Keywords {
		if got := standard.Keyword(keyword); got != keyword {
			t.Errorf("Keyword(%q) = %q", keyword, got)
		}
	}
	for field, want := range map[string]string{"MinLength": "minLength", "Ref": "$ref", "Description": ""} {
		if got := standard.Keyword(field); got != want {
			t.Errorf("Keyword(%q) = %q, want %q", field, got, want)
		}
	}
}

func TestToolShapes(t *testing.T) {
	for shape, want := range map[string]bool{
		`struct{ Name, Description string; InputSchema map[string]any }`:                true,
		`interface{ Name() string; Description() string; Parameters() map[string]any }`: true,
		`struct{ Name, Description string }`:                                            false,
		`struct{ Description string; InputSchema map[string]any }`:                      false,
	} {
		fn := tracetest.Function(t, tracetest.Load(t, "type T "+shape+"; func f(T) {}"), "f")
		if got := standard.ToolOf(fn.Signature.Params().At(0).Type()) != nil; got != want {
			t.Errorf("%s is a tool: %t", shape, got)
		}
	}
}
