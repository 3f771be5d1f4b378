package load

import (
	"errors"
	"go/token"
	"go/types"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/prereq"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// Results holds what each analyzer returned for one package.
type Results map[*analysis.Analyzer]any

// A Job says what to do with each package. Its functions are never called concurrently.
type Job struct {
	// Analyzers may only use package facts, and see those of direct imports.
	Analyzers []*analysis.Analyzer
	// Report returns what to keep of a package's results, which hold on to its syntax.
	Report func(Results) *result.Run
	// Progress, if not nil, is told how many packages are done.
	Progress func(done, total int)
}

// An Outcome is the report on a package, or else why there is none.
type Outcome struct {
	Run *result.Run
	Err error
}

// An importError is the failure of a package because of one that it imports.
type importError struct{ cause error }

func (e importError) Error() string { return "an import could not be checked: " + e.cause.Error() }

// Cause returns the error of the package that is at fault, which is the same
// value for all that import it.
func Cause(err error) error {
	if e, ok := errors.AsType[importError](err); ok {
		return e.cause
	}
	return err
}

// Analyze returns the outcome for each of the roots. It fails if an analyzer does.
func (g *Graph) Analyze(roots []*Package, job Job) ([]Outcome, error) {
	w := &walk{
		Job:         job,
		graph:       g,
		fset:        token.NewFileSet(),
		analyzers:   prereq.Closure(job.Analyzers),
		factBearers: prereq.Closure(prereq.FactBearers(job.Analyzers)),
		slots:       make(chan struct{}, runtime.GOMAXPROCS(0)),
		units:       make(map[*Package]*unit),
		roots:       make(map[*Package]bool),
	}
	for _, p := range roots {
		w.roots[p] = true
	}
	var outcomes []Outcome
	for _, u := range w.await(roots) {
		if failure, ok := errors.AsType[analyzerError](Cause(u.err)); ok {
			return nil, failure.error
		}
		outcomes = append(outcomes, Outcome{u.run, u.err})
	}
	return outcomes, nil
}

// A walk visits a graph in parallel, imports first.
type walk struct {
	Job
	graph                  *Graph
	fset                   *token.FileSet
	analyzers, factBearers []*analysis.Analyzer // each after those that it requires
	roots                  map[*Package]bool
	slots                  chan struct{} // bounds the packages whose syntax is in memory

	mu    sync.Mutex
	units map[*Package]*unit
	done  int
}

// A unit is what outlives the analysis of a package.
type unit struct {
	ready chan struct{} // closed once the rest is set
	types *types.Package
	facts facts
	run   *result.Run
	err   error
}

// await returns the units of the packages once they are ready.
func (w *walk) await(pkgs []*Package) []*unit {
	units := make([]*unit, len(pkgs))
	w.mu.Lock()
	for i, p := range pkgs {
		if w.units[p] == nil {
			w.units[p] = &unit{ready: make(chan struct{})}
			go w.build(w.units[p], p)
		}
		units[i] = w.units[p]
	}
	w.mu.Unlock()
	for _, u := range units {
		<-u.ready
	}
	return units
}

func (w *walk) build(u *unit, p *Package) {
	defer close(u.ready)
	u.err = w.visit(u, p)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.done++; w.Progress != nil {
		w.Progress(w.done, len(w.units))
	}
}

func (w *walk) visit(u *unit, p *Package) (err error) {
	if p.Err != nil {
		return p.Err
	}
	if p.Path == "unsafe" {
		u.types = types.Unsafe
		return nil
	}
	paths := slices.Sorted(maps.Keys(p.imports))
	pkgs := make([]*Package, len(paths))
	for i, path := range paths {
		pkgs[i] = p.imports[path]
	}
	imports := make(importer)
	for i, imported := range w.await(pkgs) {
		if imported.err != nil {
			return importError{Cause(imported.err)}
		}
		imports[paths[i]] = imported
	}
	filenames := p.Files
	if p.usesCgo && !p.standard {
		if filenames, err = w.graph.compiledFiles(p); err != nil {
			return err
		}
	}

	w.slots <- struct{}{}
	defer func() { <-w.slots }()
	pass, err := w.typecheck(p, filenames, imports)
	if err != nil {
		return err
	}
	u.types = pass.Pkg
	switch {
	case w.roots[p]:
		var results Results
		if results, err = u.analyze(pass, w.analyzers, imports); err == nil {
			w.mu.Lock()
			defer w.mu.Unlock()
			u.run = w.Report(results)
		}
	case p.Module != nil:
		_, err = u.analyze(pass, w.factBearers, imports)
	}
	return err
}
