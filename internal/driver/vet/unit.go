package vet

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/adaptlint/adaptlint/passes"
)

// prepare returns the analyzers for the unit that file describes, and amends
// the file where need be.
func prepare(file string, flags map[string]bool, fixing bool) ([]*analysis.Analyzer, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var unit unitchecker.Config
	if err := json.Unmarshal(data, &unit); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if unit.ImportPath == "command-line-arguments" {
		return nil, errors.New("go vet does not say which module loose files belong to; name their package instead")
	}
	if unit.ModulePath == "" || unit.ModuleVersion != "" {
		return passes.New(passes.Config{}) // only its facts matter, and they know no settings
	}

	cfg, err := settings(unit.Dir)
	if err != nil {
		return nil, err
	}
	rules, err := passes.New(cfg.Select(flags))
	if err != nil {
		return nil, err
	}
	exitOnError(rules[0].Requires[0])

	// go vet caches a package that it visited only for its facts under the same
	// key as one that it was asked about, so "go vet ./b" followed by "go vet
	// ./..." would lose the findings of whatever b imports. Hence always report.
	// A package with tests of its own is safe: it is asked about with them.
	if unit.VetxOnly && !fixing && !hasOwnTests(&unit) {
		unit.VetxOnly = false
		if data, err = json.Marshal(unit); err != nil {
			return nil, err
		}
		if err := os.WriteFile(file, data, 0o666); err != nil {
			return nil, err
		}
		muteInTestBuilds(rules)
	}
	return append(rules, testBuild), nil
}

// exitOnError makes the failure of a prerequisite fatal. unitchecker would only
// say which one failed, and not why.
func exitOnError(a *analysis.Analyzer) {
	run := a.Run
	a.Run = func(pass *analysis.Pass) (any, error) {
		result, err := run(pass)
		if err != nil {
			log.Fatal(err)
		}
		return result, nil
	}
}

// hasOwnTests reports whether the unit's package has, in this build, test files
// other than those of an external test package.
func hasOwnTests(unit *unitchecker.Config) bool {
	entries, _ := os.ReadDir(unit.Dir) // without them, the worst is a finding shown twice
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		name := entry.Name()
		path := filepath.Join(unit.Dir, name)
		if !isTest(name) || name[0] == '_' || name[0] == '.' || slices.Contains(unit.IgnoredFiles, path) {
			return false
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly)
		return err == nil && !strings.HasSuffix(file.Name.Name, "_test")
	})
}

func isTest(filename string) bool { return strings.HasSuffix(filename, "_test.go") }
