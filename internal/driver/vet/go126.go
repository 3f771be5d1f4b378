package vet

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// This file works round a fault that Go 1.27 mends. In Go 1.26, go vet caches a
// package that it visited only for its facts under the same key as one that it
// was asked about, so "go vet ./b" followed by "go vet ./..." would lose the
// findings of whatever b imports.

// reportAnyway has the rules report on a unit that is only wanted for its facts.
func (u *unit) reportAnyway(rules []*analysis.Analyzer) ([]*analysis.Analyzer, error) {
	u.VetxOnly = false
	muteInTestBuilds(rules)
	return rules, u.save()
}

// hasOwnTests reports whether the package is sure to have test files other than those
// of an external test package. go vet asks about such a package with its tests, which
// gives another key, so to report on it here would show each finding twice.
func (u *unit) hasOwnTests(m project.Module) bool {
	entries, _ := os.ReadDir(u.Dir) // without them, the worst is a finding shown twice
	return !m.Skips(u.Dir) && slices.ContainsFunc(entries, func(e os.DirEntry) bool { return isOwnTest(filepath.Join(u.Dir, e.Name())) })
}

// packagesWithOwnTests lists the packages of m for which hasOwnTests holds. The list is
// part of the tool's ID: once a package loses those tests, go vet asks about it under the
// key of a visit that reported nothing.
func packagesWithOwnTests(m project.Module) (paths []string) {
	packages, _ := project.Walk(m.Dir) // what cannot be read cannot be vetted
	for _, p := range packages {
		if p.Module.Dir == m.Dir && slices.ContainsFunc(p.Tests, isOwnTest) {
			paths = append(paths, p.ImportPath())
		}
	}
	return paths
}

// isOwnTest reports whether the file is a test inside its package, whatever the build
// tags are. The tool's ID cannot know those.
func isOwnTest(filename string) bool {
	if !isTest(filename) {
		return false
	}
	file, err := parser.ParseFile(token.NewFileSet(), filename, nil, parser.PackageClauseOnly|parser.ParseComments)
	if err != nil || strings.HasSuffix(file.Name.Name, "_test") {
		return false
	}
	for _, group := range file.Comments {
		if slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return constraint.IsGoBuild(c.Text) || constraint.IsPlusBuild(c.Text) }) {
			return false
		}
	}
	matches, err := build.Default.MatchFile(filepath.Split(filename)) // by its name, as in x_windows_test.go
	return err == nil && matches
}

func isTest(filename string) bool { return strings.HasSuffix(filename, "_test.go") }

// When the external tests of a import c, and c imports a, go vet visits c twice:
// once as it is, and once built on a with its test files. Nothing in a unit's
// description tells the two apart, so a fact does.
var testBuild = &analysis.Analyzer{
	Name:       "testbuild",
	Doc:        "report whether a package is built with test files, its own or an import's",
	FactTypes:  []analysis.Fact{new(hasTestFiles)},
	ResultType: reflect.TypeFor[bool](),
	Run: func(pass *analysis.Pass) (any, error) {
		own := func(file *ast.File) bool { return isTest(pass.Fset.File(file.FileStart).Name()) }
		imported := func(pkg *types.Package) bool { return pass.ImportPackageFact(pkg, new(hasTestFiles)) }
		found := slices.ContainsFunc(pass.Files, own) || slices.ContainsFunc(pass.Pkg.Imports(), imported)
		if found {
			pass.ExportPackageFact(new(hasTestFiles))
		}
		return found, nil
	},
}

type hasTestFiles struct{}

func (*hasTestFiles) AFact() {}

// muteInTestBuilds keeps the rules from reporting on a package's second visit.
func muteInTestBuilds(rules []*analysis.Analyzer) {
	for _, rule := range rules {
		run := rule.Run
		rule.Requires = append(slices.Clip(rule.Requires), testBuild)
		rule.Run = func(pass *analysis.Pass) (any, error) {
			if pass.ResultOf[testBuild].(bool) {
				pass.Report = func(analysis.Diagnostic) {}
			}
			return run(pass)
		}
	}
}
