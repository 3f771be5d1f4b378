package vet

import (
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// A unit that keeps quiet because of its tests must be listed in the tool's ID, or its
// silence would stay in the cache once the tests are gone.
func TestOwnTests(t *testing.T) {
	for _, test := range []struct {
		file, text string
		want       bool
	}{
		{"a/a_test.go", "package a\n", true},
		{"a/a_test.go", "// Tests of a.\npackage a\n\nnot Go\n", true},
		{"a/a_" + runtime.GOOS + "_test.go", "package a\n", true},
		{"a/test.go", "package a\n", false},
		{"a/a_test.go", "package a_test\n", false},
		{"a/a_test.go", "not Go\n", false},
		{"a/a_test.go", "//go:build !unit\n\npackage a\n", false},
		{"a/a_test.go", "// +build !unit\n\npackage a\n", false},
		{"a/a_zos_test.go", "package a\n", false},
		{"a/_a_test.go", "package a\n", false},
		{"testdata/a_test.go", "package a\n", false},
	} {
		dir := newModule(t, files{test.file: test.text, "testdata/a.go": "package a\n"})
		module, u := project.ModuleAround(dir), new(unit)
		u.Dir = filepath.Dir(filepath.Join(dir, test.file))
		var want []string
		if test.want {
			want = []string{"example.com/m/a"}
		}
		if has, listed := u.hasOwnTests(module), packagesWithOwnTests(module); has != test.want || !slices.Equal(listed, want) {
			t.Errorf("%s with %q: hasOwnTests is %t, and the ID lists %q", test.file, test.text, has, listed)
		}
	}
}

func TestMuteInTestBuilds(t *testing.T) {
	for _, test := range []struct {
		name, file     string
		importHasTests bool
		wantReport     bool
	}{
		{"a plain build", "c.go", false, true},
		{"a build with its own tests", "c_test.go", false, false},
		{"a build on an import's tests", "c.go", true, false},
	} {
		t.Run(test.name, func(t *testing.T) {
			rule := &analysis.Analyzer{Run: func(pass *analysis.Pass) (any, error) {
				pass.Report(analysis.Diagnostic{Message: "a finding"})
				return "the result", nil
			}}
			muteInTestBuilds([]*analysis.Analyzer{rule})

			var reported, marked bool
			pass := &analysis.Pass{
				Fset: token.NewFileSet(), Pkg: types.NewPackage("c", "c"), ResultOf: map[*analysis.Analyzer]any{},
				ImportPackageFact: func(*types.Package, analysis.Fact) bool { return test.importHasTests },
				ExportPackageFact: func(analysis.Fact) { marked = true },
				Report:            func(analysis.Diagnostic) { reported = true },
			}
			pass.Pkg.SetImports([]*types.Package{types.NewPackage("a", "a")})
			file, err := parser.ParseFile(pass.Fset, test.file, "package c", 0)
			if err != nil {
				t.Fatal(err)
			}
			pass.Files = append(pass.Files, file)
			for _, a := range append(rule.Requires, rule) {
				if pass.ResultOf[a], err = a.Run(pass); err != nil {
					t.Fatal(err)
				}
			}
			if reported != test.wantReport || marked == reported {
				t.Errorf("reported: %t; marked as a test build for its importers: %t", reported, marked)
			}
			if got := pass.ResultOf[rule]; got != "the result" { // which the directives analyzer reads
				t.Errorf("the rule returned %v", got)
			}
		})
	}
}
