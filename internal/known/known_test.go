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
	namer := known.NewNamer([]string{"magic word"})
	for _, test := range []struct {
		table   string
		has     func(string) bool
		yes, no []string
	}{
		{"InStandardLibrary", known.InStandardLibrary, []string{"os", "net/http"}, []string{"example.com/os", "myapp/net"}},
		{"IsCredential", namer.IsCredential, []string{"APIKey", "accessToken", "client_secret", "MagicWord"}, []string{"SecretName", "TokenURL", "MaxTokens", "Word"}},
		{"IsCredentialVariable", namer.IsCredentialVariable, []string{"ACME_API_KEY", "DB_PASSWORD"}, []string{"LOG_LEVEL"}},
		{"HandsBackCredential", namer.HandsBackCredential, []string{"GetAPIKey"}, []string{"RedactSecret"}},
		{"IsVariableName", known.IsVariableName, []string{"LOG_LEVEL"}, []string{"level", "NOT ONE", ""}},
		{"LeadsToCredential", namer.LeadsToCredential, []string{"TokenFile", "APIKeyEnvVar", "password-file"}, []string{"Token", "ConfigFile", "File"}},
		{"IsCredentialKey", namer.IsCredentialKey, []string{"openai.api_key", "STRIPE_KEY"}, []string{"sort_key", "bad token"}},
		{"IsCredentialTag", namer.IsCredentialTag,
			[]string{`env:"STRIPE_KEY,required"`, `yaml:"x" json:"api_key"`, `secret:"true"`},
			[]string{`json:"max_tokens"`, `env:"TOKEN_FILE"`, `secret:"false"`, `env:"AUTH_MODE" default:"bearer"`}},
		{"IsCredentialHeader", namer.IsCredentialHeader,
			[]string{"Authorization", "x-api-key", "X-Vault-Token", "Private-Token", "Ocp-Apim-Subscription-Key", "access_token", "X-Auth"},
			[]string{"Accept", "X-Request-Id", "Idempotency-Key", "X-Next-Page-Token", "Access-Control-Allow-Credentials"}},
		{"IsSpeltAsCredentialHeader", namer.IsSpeltAsCredentialHeader, []string{"authorization", "X-Amz-Security-Token"}, []string{"password", "api_key"}},
		{"IsCredentialFile", known.IsCredentialFile,
			[]string{sym.Hole + "/.aws/credentials", "/home/u/.netrc", "/vault/secrets/db", "credentials.json", ".claude/.credentials.json", ".codex/auth.json", "/etc/acme/api-key", "tls.key"},
			[]string{"schema.json", sym.Hole, "tokenizer.json", "docs/secrets.md", "ca.pem", "tools/rotate_password.tool.json", "secrets/schema.go"}},
		{"IsSecretCommand", known.IsSecretCommand,
			[]string{"kubectl get secrets", "kubectl -n x get secret db", "aws --profile p secretsmanager list", "aws ssm get-parameter", "aws configure export-credentials", "/bin/op read x"},
			[]string{"kubectl get pods", "grep password log.txt", "git log --format pass", "curl https://example.com/token"}},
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
