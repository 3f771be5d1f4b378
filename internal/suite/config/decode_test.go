package config

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
)

const everyKey = `enable: [naming]
disable: [purity]
locked: [nocreds]
require-proof: [nocreds, nomutate]
min-adapters: 3
handles: [example.com/x.Spec, gopkg.in/tools.v1.Def]
resolvers: [example.com/x.Host]
slug-keys: [acme/slug]
allow-env: ["ACME_*", "{A,B}_MODE"]
secret-sources: [example.com/vault, example.com/x.Store.Get]
secret-names: [pin]
trusted: [example.com/yaml/...]
bridges: false
strict-bridges: [internal/gateway]
builds: [linux/amd64, "darwin/arm64,cgo,x_y"]
baseline: lint/old.json
registry:
  functions: [example.com/x.Add]
  reserved: [core]
  capabilities: {Detection: Detect}
exclude: ["*_gen.go"]
`

var everyField = Config{
	Enable:        []string{Naming},
	Disable:       []string{Purity},
	Locked:        []string{NoCreds},
	RequireProof:  []string{NoCreds, NoMutate},
	MinAdapters:   3,
	Handles:       []string{"example.com/x.Spec", "gopkg.in/tools.v1.Def"},
	Resolvers:     []string{"example.com/x.Host"},
	SlugKeys:      []string{"acme/slug"},
	AllowEnv:      []string{"ACME_*", "{A,B}_MODE"},
	SecretSources: []string{"example.com/vault", "example.com/x.Store.Get"},
	SecretNames:   []string{"pin"},
	Trusted:       []string{"example.com/yaml/..."},
	Bridges:       new(false),
	StrictBridges: []string{"internal/gateway"},
	Builds:        []string{"linux/amd64", "darwin/arm64,cgo,x_y"},
	Baseline:      "lint/old.json",
	Registry: Registry{
		Functions:    []string{"example.com/x.Add"},
		Reserved:     []string{"core"},
		Capabilities: map[string]string{"detection": "Detect"},
	},
	Exclude: []string{"*_gen.go"},
}

func TestDecode(t *testing.T) {
	locked := Config{Locked: []string{NoCreds}}
	for _, test := range []struct {
		name, text string
		want       Config
	}{
		{"every key", everyKey, everyField},
		{"byte-order mark", "\ufeff" + everyKey, everyField},
		{"CRLF", strings.ReplaceAll(everyKey, "\n", "\r\n"), everyField},
		{"UTF-16", "\xff\xfe" + strings.Join(strings.Split(everyKey, ""), "\x00") + "\x00", everyField},
		{"empty", "", Config{}},
		{"comments alone", "# nothing yet\n", Config{}},
		{"keys without values", "locked:\nbridges:\nregistry:\nmin-adapters:\n", Config{}},
		{"document markers", "---\nlocked: [nocreds]\n---\n", locked},
		{"one string for a list", "locked: nocreds", locked},
		{"letter case", "Locked: [NoCreds]", locked},
		{"repeated entry", "locked: [nocreds, NOCREDS]", locked},
		{"quoted", "min-adapters: '3'\nbridges: 'false'", Config{MinAdapters: 3, Bridges: new(false)}},
		{"JSON", `{"locked": ["nocreds"]}`, locked},
		{"alias", "locked: &gate [nocreds]\nrequire-proof: *gate", Config{Locked: locked.Locked, RequireProof: locked.Locked}},
		{"alias of an item", "locked: [&a nocreds]\nrequire-proof: [*a]", Config{Locked: locked.Locked, RequireProof: locked.Locked}},
		{"YAML 1.1 boolean", "bridges: no", Config{Bridges: new(false)}},
		{"number for a string", "secret-names: [007]", Config{SecretNames: []string{"007"}}},
		{"merge in another case", "<<: [{Locked: purity}, {locked: naming}]\nLOCKED: nocreds", locked},
		{"merge", "<<: {locked: purity, min-adapters: 1}\nlocked: nocreds", Config{Locked: locked.Locked, MinAdapters: 1}},
	} {
		t.Run(test.name, func(t *testing.T) {
			got, err := decode(".adaptlint.yml", []byte(test.text))
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func aliasBomb() string {
	text := "<<:\n- &a0 {locked: nocreds}\n"
	for i := range 30 {
		text += fmt.Sprintf("- &a%d {<<: [*a%d, *a%[2]d, *a%[2]d]}\n", i+1, i)
	}
	return text
}

func TestDecodeErrors(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"bridges: true\nlokced: [nocreds]", `f.yml:2: unknown key "lokced"; did you mean "locked"?`},
		{"locked: nocreds, nomutate", "write a list as [a, b]"},
		{"require_proof: nocreds", `did you mean "require-proof"?`},
		{"registry:\n  reserve: x", `f.yml:2: unknown key "registry.reserve"; did you mean "registry.reserved"?`},
		{"registry.reserved: x", `f.yml:1: write "registry.reserved" as nested keys`},
		{"enable:\n  - naming\n  - nocred", `f.yml:3: enable: unknown analyzer "nocred"; did you mean "nocreds"?`},
		{"locked: nocreds\nlocked: purity", `line 2: mapping key "locked" already defined at line 1`},
		{"locked: nocreds\ndisable: nocreds", "f.yml:2: disable: nocreds is disabled, so"},
		{"locked: {nocreds: true}", "locked: want a string or a list of strings"},
		{"exclude: [a, ~]", "exclude: want a string or a list of strings"},
		{"min-adapters: -1", "min-adapters: want a whole number"},
		{"min-adapters: 1.5", "min-adapters: want a whole number"},
		{"min-adapters: many", "min-adapters: want a whole number"},
		{"bridges: perhaps", "bridges: want true or false"},
		{"handles: Spec", `handles: "Spec" does not name a type`},
		{"resolvers: '*x.Host'", `resolvers: "*x.Host" does not name a type`},
		{"secret-sources: (*x.Store).Get", "secret-sources: \"(*x.Store).Get\" is not of the form"},
		{"secret-names: pin, otp", "write a list as [a, b]"},
		{"slug-keys: ''", "slug-keys: an entry is empty"},
		{"allow-env: $HOME", "allow-env: write a variable's name alone"},
		{"exclude: '[a'", `exclude: "[a" is not a valid glob`},
		{`exclude: gen\old`, "globs use / on every system"},
		{"registry: {capabilities: {A: [B]}}", `registry.capabilities: "a"`},
		{"lokced:\n  - nocreds", `f.yml:1: unknown key "lokced"`},
		{"builds: [linux/amd64,integration]", `builds: "integration" is not a build; write GOOS/GOARCH or, in quotes`},
		{"baseline: [a, b]", "baseline: want a string"},
		{"trusted: '[a'", `trusted: "[a" is not a valid glob`},
		{"registry: true", `registry: want "key: value" pairs`},
		{"- nocreds", `f.yml:1: settings: want "key: value" pairs`},
		{"locked: [nocreds", "f.yml: yaml: line"},
		{"exclude: [*_gen.go]", "f.yml: yaml: "},
		{"locked:\n\t- nocreds", "f.yml: yaml: line 2"},
		{"locked: nocreds\nbridges:\u00a0false", "f.yml: yaml: line 2"},
		{"```yaml\nlocked: nocreds\n```", "f.yml: yaml: "},
		{"locked: nocreds\n---\nbridges: false", "f.yml:2: a second document"},
		{"locked: &a [*a]", "locked: want a string"},
		{aliasBomb(), "excessive aliasing"},
	} {
		if _, err := decode("f.yml", []byte(test.text)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("decode(%.40q) = %v, want an error with %q", test.text, err, test.want)
		}
	}
}

func TestFromPlugin(t *testing.T) {
	var settings map[string]any
	if err := yaml.Unmarshal([]byte(everyKey), &settings); err != nil {
		t.Fatal(err)
	}
	got, err := FromPlugin(settings)
	if diff := cmp.Diff(everyField, got); err != nil || diff != "" {
		t.Errorf("error %v, (-want +got):\n%s", err, diff)
	}
	if got, err := FromPlugin(nil); err != nil || !cmp.Equal(got, Config{}) {
		t.Errorf("FromPlugin(nil) = %+v, %v, want the defaults", got, err)
	}
	const want = `unknown key "lock"; did you mean "locked"?`
	if _, err := FromPlugin(map[string]any{"lock": NoCreds}); err == nil || err.Error() != want {
		t.Errorf("got error %v, want %s", err, want)
	}
}

func TestValidate(t *testing.T) {
	if err := everyField.Validate(); err != nil {
		t.Error(err)
	}
	for key, c := range map[string]Config{
		"locked":                {Locked: []string{"creds"}},
		"min-adapters":          {MinAdapters: -1},
		"registry.capabilities": {Registry: Registry{Capabilities: map[string]string{"A": ""}}},
	} {
		if err := c.Validate(); err == nil || !strings.HasPrefix(err.Error(), key+": ") {
			t.Errorf("got error %v, want one about %s", err, key)
		}
	}
}

// FuzzDecode checks that an error names the file, and that whatever is accepted
// is valid.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{everyKey, "<<: [{locked: &a x}, {enable: *a}]", "---\n...\n", "? [a]\n: b"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := decode("f.yml", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f.yml:") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		if err := c.Validate(); err != nil {
			t.Errorf("accepted, but invalid: %v", err)
		}
		c.Excludes("example.com/x/y", "z.go")
		c.AllowsEnv("HOME")
	})
}
