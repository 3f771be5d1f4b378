package vet

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
)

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
