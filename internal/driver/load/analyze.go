package load

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"go/types"
	"reflect"
	"runtime/debug"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/front/facts"
)

// An analyzerError is one that an analyzer returned. It is about the settings
// rather than the package, and so ends the run.
type analyzerError struct{ error }

// analyze checks n whole, and runs the analyzers that its part in the job calls for.
func (w *walk) analyze(n *node, imported facts.Index) (rec *record, err error) {
	w.analyzing <- struct{}{}
	defer func() { <-w.analyzing }()
	defer catch(n, &err)
	base, err := w.checkWhole(n)
	if err != nil {
		return nil, err
	}
	imports := &view{walk: w, from: n, index: imported}
	code := facts.Open(base, imports)
	rec = &record{Index: code.Index(), Facts: make(map[string][]byte)}
	w.connectFacts(base, rec)
	base.Report = func(analysis.Diagnostic) {} // the results say more

	var analyzers []*analysis.Analyzer
	if n.root {
		analyzers = w.onRoots
	} else if n.FirstParty() {
		analyzers = w.onImports
	}
	results := Results{facts.Analyzer: code}
	for _, a := range analyzers {
		if a == facts.Analyzer {
			continue
		}
		pass := *base
		pass.Analyzer, pass.ResultOf = a, make(Results)
		for _, required := range a.Requires {
			pass.ResultOf[required] = results[required]
		}
		if results[a], err = a.Run(&pass); err != nil {
			return nil, analyzerError{err}
		}
	}
	if n.root {
		w.mu.Lock()
		defer w.mu.Unlock()
		rec.Run = w.Report(results)
	}
	if imports.err != nil {
		return nil, imports.err
	}
	return rec, nil
}

// catch, when deferred, turns a panic into the failure of one package.
func catch(n *node, err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("internal error on %s: %v\n%s", n.Path, r, debug.Stack())
	}
}

// connectFacts has the pass export its facts to rec, and read them from the
// records of its imports. As in other drivers, a fact that gob refuses is a bug.
func (w *walk) connectFacts(pass *analysis.Pass, rec *record) {
	pass.ExportPackageFact = func(fact analysis.Fact) {
		var data bytes.Buffer
		if err := gob.NewEncoder(&data).Encode(fact); err != nil {
			panic(err)
		}
		rec.Facts[reflect.TypeOf(fact).String()] = data.Bytes()
	}
	pass.ImportPackageFact = func(pkg *types.Package, fact analysis.Fact) bool {
		from := rec
		if pkg != pass.Pkg {
			from, _ = w.nodes[w.graph.ByPath[pkg.Path()]].record() // it is done, and did not fail
		}
		data, ok := from.Facts[reflect.TypeOf(fact).String()]
		if ok {
			if err := gob.NewDecoder(bytes.NewReader(data)).Decode(fact); err != nil {
				panic(err)
			}
		}
		return ok
	}
}
