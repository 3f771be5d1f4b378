package vet

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/front/facts"
)

// How each release of Go names a unit's module.
const (
	go126 = `"ModulePath": "example.com/m"`
	go127 = `"Module": {"Path": "example.com/m"}`
)

// describe writes a vet.cfg with the given members, and returns its name.
func describe(t *testing.T, members string) string {
	t.Helper()
	return filepath.Join(files{"vet.cfg": "{" + members + "}"}.write(t, t.TempDir()), "vet.cfg")
}

func mustRead(t *testing.T, file string) *unit {
	t.Helper()
	u, err := readUnit(file)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func TestReadUnitRefuses(t *testing.T) {
	for members, want := range map[string]string{
		`"ImportPath": 1`: "cannot understand go vet's",
		`"ImportPath": "command-line-arguments", "Dir": "a"`: "name their package instead",
		`"Dir": "a", ` + go126:                               "it names no package",
		`"ImportPath": "example.com/m/a", ` + go126:          "it names no package",
		`"ImportPath": "example.com/m/a", "Dir": "a"`:        "it names no module for example.com/m/a",
	} {
		_, err := readUnit(describe(t, members))
		wantError(t, err, want)
	}
}

func TestPrepare(t *testing.T) {
	const imported = `, "VetxOnly": true`
	var (
		settings = files{".adaptlint.yml": "disable: [purity]\n"}
		tested   = files{"a/a_test.go": "package a\n"}
	)
	for _, test := range []struct {
		name        string
		files       files
		members     string
		flags       string
		runs, omits string // some of the analyzers
		onlyFacts   bool   // as unitchecker is told
	}{
		{name: "defaults", members: go127, runs: "nocreds purity", omits: "naming testbuild"},
		{name: "settings", files: settings, members: go127, runs: "nocreds", omits: "purity"},
		{name: "a flag turns on what the settings leave off", files: settings, members: go127, flags: "-purity", runs: "purity", omits: "nocreds"},
		{name: "a flag turns one off", members: go127, flags: "-nocreds=false", runs: "purity", omits: "nocreds"},
		{name: "an import", members: go127 + imported, runs: facts.Analyzer.Name, omits: "nocreds testbuild", onlyFacts: true},

		{name: "Go 1.26 marks test builds", members: go126, runs: "nocreds testbuild"},
		{name: "Go 1.26 reports on an import", members: go126 + imported, runs: "nocreds"},
		{name: "but not on one with tests", files: tested, members: go126 + imported, runs: "testbuild", omits: "nocreds", onlyFacts: true},
		{name: "and fixes none", members: go126 + imported, flags: "-fix", runs: "testbuild", omits: "nocreds", onlyFacts: true},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := filepath.Join(newModule(t, test.files), "a")
			file := describe(t, fmt.Sprintf(`"ImportPath": "example.com/m/a", "Dir": %q, %s`, dir, test.members))
			analyzers, _, err := prepare(append(strings.Fields("tool "+test.flags), file))
			if err != nil {
				t.Fatal(err)
			}
			for _, name := range strings.Fields(test.runs + " " + test.omits) {
				runs := slices.ContainsFunc(analyzers, func(a *analysis.Analyzer) bool { return a.Name == name })
				if runs != slices.Contains(strings.Fields(test.runs), name) {
					t.Errorf("got %v, want %s, and none of [%s]", analyzers, test.runs, test.omits)
				}
			}
			if got := mustRead(t, file).VetxOnly; got != test.onlyFacts {
				t.Errorf("VetxOnly is %t", got)
			}
		})
	}
}

// Wrong settings stop the check of their own module, and of none that depends on it.
func TestOnlyMainModulesHaveSettings(t *testing.T) {
	dir := newModule(t, files{".adaptlint.yml": "disable: [nocred]\n"})
	prepareAs := func(module string) ([]*analysis.Analyzer, error) {
		return mustRead(t, describe(t, fmt.Sprintf(`"ImportPath": "example.com/m", "Dir": %q, %s`, dir, module))).prepare(nil, false)
	}
	for _, main := range []string{go126, go127} {
		_, err := prepareAs(main)
		wantError(t, err, `"nocred"`)
	}
	for _, dependency := range []string{go126 + `, "ModuleVersion": "v1.0.0"`, `"Module": {"Path": "example.com/m", "Version": "v1.0.0"}`} {
		if got, err := prepareAs(dependency); err != nil || !slices.Equal(got, []*analysis.Analyzer{facts.Analyzer}) {
			t.Errorf("%s: got %v, %v; want the facts alone", dependency, got, err)
		}
	}
}
