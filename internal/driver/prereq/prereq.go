// Package prereq finds the analyzers that the rules depend on, for drivers that
// must treat them specially.
package prereq

import (
	"slices"

	"golang.org/x/tools/go/analysis"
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

// OnSettingsError passes through handle the errors of the analyzer that finds the
// rules' subjects, which fails if the settings name something that the code lacks.
// It changes that analyzer, so the rules must come from passes.New.
func OnSettingsError(rules []*analysis.Analyzer, handle func(error) error) {
	finder := rules[0].Requires[0]
	run := finder.Run
	finder.Run = func(pass *analysis.Pass) (any, error) {
		result, err := run(pass)
		if err != nil {
			return nil, handle(err)
		}
		return result, nil
	}
}
