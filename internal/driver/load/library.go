package load

import (
	"go/types"
	"sync"

	"github.com/adaptlint/adaptlint/internal/driver/outline"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/facts"
	"github.com/adaptlint/adaptlint/internal/front/pack"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A library answers importers' questions about one package's code. While it
// works it may ask the libraries of its own imports, and no others, so their
// locks are always taken in the same order.
type library struct {
	mu      sync.Mutex
	answers *answers // nil until the first question
	grown   bool     // there are answers that the cache lacks
	err     error

	// These are set while it is open, which it is only if some answer is missing.
	code    *facts.Package
	imports *view

	size     int // of its source, as parsed
	openings int
}

// answers holds what a library has said. A nil value says that there is no such thing.
type answers struct {
	Summaries map[sym.Name]*code.Summary
	Funcs     map[sym.Name]*function
	Types     map[sym.Name]*code.Type
}

// A function comes with the types in it that cannot be asked for by name.
type function struct {
	Code       *code.Func
	LocalTypes []*code.Type
}

// libraryKind leaves out the job's key, since code knows no settings.
const libraryKind = "library"

// ask returns the answer for name in one of the tables of its package's library, and has
// work supply it if it is missing. It returns nil if there is no library, or if that fails.
func ask[T any](v *view, name sym.Name, table func(*answers) map[sym.Name]*T, work func(*node) (*T, error)) *T {
	n := v.home(name)
	if n == nil {
		return nil
	}
	lib := &n.library
	lib.mu.Lock()
	defer lib.mu.Unlock()
	if lib.answers == nil {
		if lib.answers = get[answers](v.walk, n, libraryKind); lib.answers == nil {
			lib.answers = &answers{map[sym.Name]*code.Summary{}, map[sym.Name]*function{}, map[sym.Name]*code.Type{}}
		}
	}
	answer, ok := table(lib.answers)[name]
	if ok {
		return answer
	}
	if lib.err == nil {
		func() {
			defer catch(n, &lib.err)
			if answer, lib.err = work(n); answer != nil {
				// The copy is as it would come out of a fact or the cache: nothing in it leads back to the syntax.
				answer, lib.err = pack.Of(answer).Unpack()
			}
		}()
	}
	if lib.err == nil && lib.imports != nil {
		lib.err = lib.imports.err
	}
	if lib.err != nil {
		v.note(lib.err)
		return nil
	}
	table(lib.answers)[name], lib.grown = answer, true
	return answer
}

// open returns the package's code. The caller holds the library's lock.
func (w *walk) open(n *node) (*facts.Package, error) {
	lib := &n.library
	if lib.code == nil {
		rec, err := n.record()
		if err != nil {
			return nil, err
		}
		imports := &view{walk: w, from: n, index: rec.Index}
		if lib.code, err = w.checkLibrary(n, imports); err != nil {
			return nil, err
		}
		lib.imports = imports
		lib.size, lib.openings = 0, lib.openings+1
		for _, file := range lib.code.Files {
			lib.size += int(file.FileEnd - file.FileStart)
		}
	}
	w.shelf.use(lib)
	return lib.code, nil
}

// checkLibrary checks a dependency's declarations, and leaves its bodies until they are
// needed. First-party code is checked whole, since most questions about it concern all of it.
// So is code that sees a sketch, to be searched for holes once.
func (w *walk) checkLibrary(n *node, imports *view) (*facts.Package, error) {
	if n.FirstParty() || n.seesSketch || !outline.CanDefer(w.graph.command.sizes) {
		pass, err := w.checkWhole(n)
		if err != nil {
			return nil, err
		}
		return facts.Open(pass, imports), nil
	}
	bodies := &outline.Deferred{
		Import: func(path string) (*types.Package, error) {
			pkg, err := w.nodes[n.imports[path]].types()
			imports.note(err)
			return pkg, err
		},
		Fail: func(err error) { imports.note(compileError(n.Package, []error{err})) },
	}
	files, err := w.parse(n, false, bodies.Parse)
	if err != nil {
		return nil, err
	}
	bodies.SetImportsAside(files, n.nameOf)
	pass, err := w.checkFiles(n, files)
	if err != nil {
		return nil, err
	}
	bodies.Checked(pass)
	return facts.OpenDependency(pass, imports, bodies), nil
}
