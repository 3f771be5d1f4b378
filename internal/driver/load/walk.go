package load

import (
	"cmp"
	"errors"
	"go/token"
	"go/types"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/prereq"
	"github.com/adaptlint/adaptlint/internal/front/facts"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// Results holds what each analyzer returned for one package.
type Results map[*analysis.Analyzer]any

// A Job says what to do with each package. Its functions are never called concurrently.
type Job struct {
	// Analyzers may only use package facts. They see those of direct imports, and
	// export them only from first-party code.
	Analyzers []*analysis.Analyzer
	// Report returns what to keep of a root's results, which hold on to its
	// syntax. It is not called if the cache has the report.
	Report func(Results) *result.Run
	// Progress, if not nil, is told how many packages are done.
	Progress func(done, total int)

	Cache *Cache
	// Key tells this job from all that might report otherwise on the same code.
	Key string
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

// A walk is one job on one graph.
type walk struct {
	Job
	graph *Graph
	fset  *token.FileSet
	nodes map[*Package]*node
	roots []*node
	byDir map[string]*Package
	// onRoots and onImports are the analyzers to run, each after those that it requires.
	onRoots, onImports []*analysis.Analyzer

	analyzing chan struct{} // bounds the packages that are being analyzed
	parsing   chan struct{} // bounds the open files; nothing waits while it has one of these
	shelf     shelf
	cgoEnv    func() (string, error)
	edited    atomic.Bool // some file changed during the run
	withCgo   bool        // no dependency is sketched
	needsCgo  atomic.Bool // a sketch would not do

	mu   sync.Mutex // for the job's functions
	done int
}

// A node is a package in a walk. Each function does its work once, when first called.
type node struct {
	*Package
	root       bool
	seesSketch bool // it imports a dependency that is sketched, directly or not

	// These are set before any of the functions is called.
	digests       map[string]digest // by file
	hasDirectives bool
	key           digest
	err           error // why it or an import has no key

	record  func() (*record, error)
	types   func() (*types.Package, error) // from its outline
	sources func() ([]string, error)       // its Go files, after cgo
	library library
}

// A record is what is kept of a package once it has been analyzed.
type record struct {
	Index facts.Index
	Facts map[string][]byte // of analyzers other than facts.Analyzer, by type, in gob
	Run   *result.Run       // for a root
}

// Analyze returns the outcome for each of the roots. It fails if an analyzer does.
func (g *Graph) Analyze(roots []*Package, job Job) ([]Outcome, error) {
	w := g.newWalk(roots, job, false)
	if w.run(); w.needsCgo.Load() {
		w = g.newWalk(roots, job, true)
		w.run()
	}
	outcomes := make([]Outcome, len(roots))
	for i, n := range w.roots {
		rec, err := n.record()
		if failure, ok := errors.AsType[analyzerError](Cause(err)); ok {
			return nil, failure.error
		}
		if outcomes[i].Err = err; err == nil {
			outcomes[i].Run = rec.Run
		}
	}
	return outcomes, nil
}

// run makes the roots' records. They are void if it sets needsCgo.
func (w *walk) run() {
	w.setKeys()
	_, _ = inParallel(w.roots, func(n *node) (*record, error) { return n.record() }) // each keeps its own error
	for _, n := range w.nodes {
		if n.library.grown {
			put(w, n, libraryKind, n.library.answers)
		}
	}
}

func (g *Graph) newWalk(roots []*Package, job Job, withCgo bool) *walk {
	// The libraries stand in for the one fact that every package would export.
	bearers := slices.DeleteFunc(prereq.FactBearers(job.Analyzers), func(a *analysis.Analyzer) bool { return a == facts.Analyzer })
	w := &walk{
		Job:       job,
		graph:     g,
		fset:      token.NewFileSet(),
		nodes:     make(map[*Package]*node),
		byDir:     make(map[string]*Package),
		onRoots:   prereq.Closure(job.Analyzers),
		onImports: prereq.Closure(bearers),
		analyzing: make(chan struct{}, runtime.GOMAXPROCS(0)),
		parsing:   make(chan struct{}, runtime.GOMAXPROCS(0)),
		cgoEnv:    sync.OnceValues(g.command.cgoEnv),
		withCgo:   withCgo,
	}
	for _, p := range g.All {
		n := &node{Package: p}
		for _, imported := range p.imports {
			below := w.nodes[imported]
			n.seesSketch = n.seesSketch || below.seesSketch || below.runsCgo() && w.sketches(below)
		}
		n.record = sync.OnceValues(func() (*record, error) { return w.visit(n) })
		n.types = sync.OnceValues(func() (*types.Package, error) { return w.checkOutline(n) })
		n.sources = sync.OnceValues(func() ([]string, error) { return w.sourcesOf(n) })
		w.nodes[p], w.byDir[p.Dir] = n, p
	}
	for _, p := range roots {
		w.nodes[p].root = true
		w.roots = append(w.roots, w.nodes[p])
	}
	return w
}

// inParallel returns what do makes of each node or, if some fail, the first one's error
// as that of an import.
func inParallel[T any](nodes []*node, do func(*node) (T, error)) ([]T, error) {
	values, errs := make([]T, len(nodes)), make([]error, len(nodes))
	var group sync.WaitGroup
	for i, n := range nodes {
		group.Go(func() { values[i], errs[i] = do(n) })
	}
	group.Wait()
	if err := cmp.Or(errs...); err != nil {
		return nil, importError{Cause(err)}
	}
	return values, nil
}

// visit returns the record of n, after those of its imports.
func (w *walk) visit(n *node) (*record, error) {
	if n.root {
		defer w.countDone()
	}
	if n.err != nil {
		return nil, n.err
	}
	index, err := w.importedIndex(n)
	if err != nil {
		return nil, err
	}
	// All first-party code must compile. Any other matters only for its directives.
	if !n.root && !n.FirstParty() && !n.hasDirectives {
		return &record{Index: index}, nil
	}

	kind := "import " + w.Key
	if n.root {
		kind = "root " + w.Key
	}
	if rec := get[record](w, n, kind); rec != nil {
		return rec, nil
	}
	rec, err := w.analyze(n, index)
	if err == nil {
		put(w, n, kind, rec)
	}
	return rec, err
}

// importedIndex merges the indexes in the records of n's imports.
func (w *walk) importedIndex(n *node) (facts.Index, error) {
	var imports []*node
	for _, path := range slices.Sorted(maps.Keys(n.imports)) {
		if p := n.imports[path]; p.Module != nil {
			imports = append(imports, w.nodes[p])
		}
	}
	records, err := inParallel(imports, func(n *node) (*record, error) { return n.record() })
	var indexes []facts.Index
	for _, rec := range records {
		indexes = append(indexes, rec.Index)
	}
	return facts.Merge(indexes...), err
}

func (w *walk) countDone() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.done++; w.Progress != nil {
		w.Progress(w.done, len(w.roots))
	}
}
