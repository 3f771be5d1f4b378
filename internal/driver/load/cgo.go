package load

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/constant"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
)

// To run cgo takes a C compiler, and for SQLite a minute. So the outline of a dependency
// is only sketched: it is made from the files as they are written, with a hole, an invalid
// type, wherever they name something in C. cgo runs if a trace enters the package, or if
// some code depends on a hole, in which case the walk starts again without sketches.

// runsCgo reports whether the package is checked whole in the form that cgo gives it.
// The standard library is never checked whole, and no C type shows in its API.
func (p *Package) runsCgo() bool { return p.usesCgo && !p.Standard }

// sketches reports whether n's outline is made without running cgo, which it uses.
func (w *walk) sketches(n *node) bool {
	return n.usesCgo && (n.Standard || !n.FirstParty() && !w.withCgo)
}

// giveUpSketches voids the walk, and returns an error to end the work at hand with.
func (w *walk) giveUpSketches() error {
	w.needsCgo.Store(true)
	return errors.New("it depends on a declaration in C")
}

// usesHole reports whether checked code names something that a sketch has lost. info may be nil.
func usesHole(info *types.Info) bool {
	if info == nil {
		return false
	}
	seen := holes{}
	for _, obj := range info.Uses {
		switch obj := obj.(type) {
		case *types.PkgName, *types.Builtin, *types.Label: // these have no type
			continue
		case *types.Const:
			if obj.Val().Kind() == constant.Unknown {
				return true
			}
		case *types.TypeName:
			if isStruct(obj.Type()) {
				continue // as in *sqlite3.SQLiteConn, for which its fields do not matter
			}
		}
		if seen.in(obj.Type()) {
			return true
		}
	}
	return false
}

func isStruct(t types.Type) bool {
	_, ok := t.Underlying().(*types.Struct)
	return ok
}

// holes is a search for holes, with the types that it has seen.
type holes map[types.Type]bool

// in reports whether t has a hole, other than in a struct that it only points to.
func (seen holes) in(t types.Type) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	inVariable := func(v *types.Var) bool { return seen.in(v.Type()) }
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		return !isStruct(t.Elem()) && seen.in(t.Elem())
	case *types.Map:
		return seen.in(t.Key()) || seen.in(t.Elem())
	case interface{ Elem() types.Type }:
		return seen.in(t.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), inVariable)
	case *types.Signature:
		return slices.ContainsFunc(slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()), inVariable)
	}
	return t.Underlying() == types.Typ[types.Invalid]
}

// sourcesOf returns the Go files of n, after cgo.
func (w *walk) sourcesOf(n *node) ([]string, error) {
	if !n.runsCgo() {
		return n.Files, nil
	}
	files, err := w.graph.compiledFiles(n.Package)
	for name := range n.digests {
		_, _ = w.readFile(n, name) // to notice an edit that cgo may have seen
	}
	return files, err
}

// compiledFiles returns the Go files that cgo makes of p.
func (g *Graph) compiledFiles(p *Package) ([]string, error) {
	stdout, stderr, err := g.command.list([]string{"-compiled", "-json=CompiledGoFiles,Error"}, p.Path)
	if err != nil {
		return nil, err
	}
	var l struct {
		CompiledGoFiles []string
		Error           struct{ Err string }
	}
	if err := json.Unmarshal(stdout, &l); err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	if l.Error.Err != "" || len(l.CompiledGoFiles) == 0 {
		return nil, fmt.Errorf("%s: cgo failed: %s", p.Path, strings.TrimSpace(cmp.Or(l.Error.Err, stderr)))
	}
	// Files of other languages are listed too; cgo's output has no extension.
	names := slices.DeleteFunc(l.CompiledGoFiles, func(name string) bool { return filepath.Ext(name) != ".go" && filepath.Ext(name) != "" })
	return g.command.files(p.Dir, names), nil
}
