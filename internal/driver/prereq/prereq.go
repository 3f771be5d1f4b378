// Package prereq finds the analyzers that the rules depend on, for drivers that
// must treat them specially.
package prereq

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/suite/subject"
)

// Closure returns the analyzers and all that they require, prerequisites first.
func Closure(analyzers []*analysis.Analyzer) []*analysis.Analyzer {
	var order []*analysis.Analyzer
	var add func([]*analysis.Analyzer)
	add = func(analyzers []*analysis.Analyzer) {
		for _, a := range analyzers {
			if !slices.Contains(order, a) {
				add(a.Requires)
				order = append(order, a)
			}
		}
	}
	add(analyzers)
	return order
}

// FactBearers returns those of the analyzers, and of all that they require, that
// export facts. Only they need run on a package that is merely imported.
func FactBearers(analyzers []*analysis.Analyzer) []*analysis.Analyzer {
	return slices.DeleteFunc(Closure(analyzers), func(a *analysis.Analyzer) bool { return len(a.FactTypes) == 0 })
}

// Finder returns the analyzer that finds the subjects of the rules.
func Finder(rules []*analysis.Analyzer) *analysis.Analyzer {
	all := Closure(rules)
	return all[slices.IndexFunc(all, func(a *analysis.Analyzer) bool { return a.ResultType == reflect.TypeFor[*subject.Set]() })]
}

// OnSettingsError passes through handle the errors of the rules' [Finder], which
// fails if the settings name something that the code lacks. It changes that
// analyzer, so the rules must come from passes.New.
func OnSettingsError(rules []*analysis.Analyzer, handle func(error) error) {
	finder := Finder(rules)
	run := finder.Run
	finder.Run = func(pass *analysis.Pass) (any, error) {
		result, err := run(pass)
		if err != nil {
			return nil, handle(err)
		}
		return result, nil
	}
}
