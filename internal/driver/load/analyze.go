package load

import (
	"fmt"
	"go/types"
	"reflect"
	"runtime/debug"

	"golang.org/x/tools/go/analysis"
)

// facts holds the facts of one package, by their type.
type facts map[reflect.Type]analysis.Fact

// An analyzerError is one that an analyzer returned. It is about the settings
// rather than the package, and so ends the run.
type analyzerError struct{ error }

// analyze runs the analyzers, in order, on the package that base describes.
func (u *unit) analyze(base *analysis.Pass, analyzers []*analysis.Analyzer, imports importer) (Results, error) {
	u.facts = make(facts)
	visible := map[*types.Package]facts{u.types: u.facts}
	for _, imported := range imports {
		visible[imported.types] = imported.facts
	}
	base.ExportPackageFact = func(fact analysis.Fact) { u.facts[reflect.TypeOf(fact)] = fact }
	base.ImportPackageFact = func(pkg *types.Package, ptr analysis.Fact) bool {
		fact, ok := visible[pkg][reflect.TypeOf(ptr)]
		if ok {
			reflect.ValueOf(ptr).Elem().Set(reflect.ValueOf(fact).Elem())
		}
		return ok
	}
	base.Report = func(analysis.Diagnostic) {} // the results say more

	results := make(Results)
	for _, a := range analyzers {
		pass := *base
		pass.Analyzer = a
		pass.ResultOf = make(Results)
		for _, required := range a.Requires {
			pass.ResultOf[required] = results[required]
		}
		result, err := run(&pass)
		if err != nil {
			return nil, err
		}
		results[a] = result
	}
	return results, nil
}

func run(pass *analysis.Pass) (result any, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error in %s on %s: %v\n%s", pass.Analyzer.Name, pass.Pkg.Path(), r, debug.Stack())
		}
	}()
	if result, err = pass.Analyzer.Run(pass); err != nil {
		return nil, analyzerError{err}
	}
	return result, nil
}
