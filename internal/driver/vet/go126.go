package vet

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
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

// hasOwnTests reports whether the package has, in this build, test files other
// than those of an external test package. Such a package is safe from the fault:
// it is asked about with them, which gives another key.
func (u *unit) hasOwnTests() bool {
	entries, _ := os.ReadDir(u.Dir) // without them, the worst is a finding shown twice
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		name := entry.Name()
		path := filepath.Join(u.Dir, name)
		if !isTest(name) || name[0] == '_' || name[0] == '.' || slices.Contains(u.IgnoredFiles, path) {
			return false
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly)
		return err == nil && !strings.HasSuffix(file.Name.Name, "_test")
	})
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
