package load

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"
)

// Results holds what each analyzer returned for one package.
type Results map[*analysis.Analyzer]any

// Analyze runs the analyzers on the first-party roots of g, and those that
// bear facts on the other packages outside the standard library. Analyzers may
// only use package facts, and see those of direct imports.
//
// As packages finish, deliver is given the results of each root, which may hold
// on to its syntax, and progress is called unless it is nil. They are never
// called concurrently.
func (g *Graph) Analyze(fset *token.FileSet, analyzers []*analysis.Analyzer, deliver func(path string, results Results), progress func(done, total int)) error {
	w := &walk{
		graph:     g,
		fset:      fset,
		analyzers: ordered(analyzers),
		slots:     make(chan struct{}, runtime.GOMAXPROCS(0)),
		deliver:   deliver,
		progress:  progress,
		units:     make(map[string]*unit),
		roots:     make(map[string]bool),
	}
	w.factBearers = ordered(slices.DeleteFunc(slices.Clone(w.analyzers), func(a *analysis.Analyzer) bool {
		return len(a.FactTypes) == 0
	}))
	for _, p := range g.Roots {
		w.roots[p.ID] = FirstParty(p)
	}
	w.await(g.Roots)

	var errs []error
	for _, id := range slices.Sorted(maps.Keys(w.units)) {
		if err := w.units[id].err; err != nil && !errors.Is(err, errBrokenImport) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// A walk visits a graph in parallel, imports first.
type walk struct {
	graph                  *Graph
	fset                   *token.FileSet
	analyzers, factBearers []*analysis.Analyzer // each after those that it requires
	roots                  map[string]bool      // by ID: whether to run all analyzers
	slots                  chan struct{}        // bounds the packages whose syntax is in memory
	deliver                func(path string, results Results)
	progress               func(done, total int)

	mu    sync.Mutex
	units map[string]*unit // by ID
	done  int
}

// A unit is what outlives the analysis of a package.
type unit struct {
	ready chan struct{} // closed once the rest is set
	types *types.Package
	facts facts
	err   error
}

// errBrokenImport marks a package that was skipped; the import has the cause.
var errBrokenImport = errors.New("an import could not be checked")

// await returns the units of the packages once they are ready.
func (w *walk) await(pkgs []*packages.Package) []*unit {
	units := make([]*unit, len(pkgs))
	w.mu.Lock()
	for i, p := range pkgs {
		if w.units[p.ID] == nil {
			w.units[p.ID] = &unit{ready: make(chan struct{})}
			go w.build(w.units[p.ID], p)
		}
		units[i] = w.units[p.ID]
	}
	w.mu.Unlock()
	for _, u := range units {
		<-u.ready
	}
	return units
}

func (w *walk) build(u *unit, p *packages.Package) {
	defer close(u.ready)
	u.err = w.visit(u, p, p.GoFiles)
	if errors.Is(u.err, errNeedsCgo) {
		u.err = w.visitCgo(u, p)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.done++; w.progress != nil {
		w.progress(w.done, len(w.units))
	}
}

// visitCgo visits the files that cgo makes of p, which have more imports.
// Running cgo takes a C compiler and seconds, so it waits for the need.
func (w *walk) visitCgo(u *unit, p *packages.Package) error {
	compiled, err := w.graph.list(metadata|packages.NeedCompiledGoFiles, p.PkgPath)
	if err != nil {
		return err
	}
	if len(compiled) != 1 || len(compiled[0].CompiledGoFiles) == 0 {
		return fmt.Errorf("%s: cgo failed; run go build to see why", p.PkgPath)
	}
	return w.visit(u, compiled[0], compiled[0].CompiledGoFiles)
}

func (w *walk) visit(u *unit, p *packages.Package, filenames []string) error {
	if p.PkgPath == "unsafe" {
		u.types = types.Unsafe
		return nil
	}
	paths := slices.Collect(maps.Keys(p.Imports))
	pkgs := make([]*packages.Package, len(paths))
	for i, path := range paths {
		pkgs[i] = p.Imports[path]
	}
	imports := make(importer)
	for i, imported := range w.await(pkgs) {
		if imported.err != nil {
			return errBrokenImport
		}
		imports[paths[i]] = imported
	}

	w.slots <- struct{}{}
	defer func() { <-w.slots }()
	pass, err := w.typecheck(p, filenames, imports)
	if err != nil {
		return err
	}
	u.types = pass.Pkg
	switch {
	case w.roots[p.ID]:
		var results Results
		if results, err = u.analyze(pass, w.analyzers, imports); err == nil {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.deliver(p.PkgPath, results)
		}
	case !Standard(p):
		_, err = u.analyze(pass, w.factBearers, imports)
	}
	return err
}
