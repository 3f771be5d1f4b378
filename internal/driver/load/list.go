package load

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// A Package is what the go command knows of a package, without its tests.
type Package struct {
	Path, Name, Dir string
	Module          *analysis.Module // nil in the standard library
	Files           []string         // its Go files in this build
	IgnoredFiles    []string         // the other Go files in its directory
	Standard        bool
	Installed       bool // it is in GOROOT or the module cache
	// Err says why the go command cannot build it, whatever its imports are like.
	Err error

	cgoFiles []string            // the other inputs of cgo, if it uses that
	usesCgo  bool                // some of Files import "C"
	imports  map[string]*Package // by their path in the source
}

// FirstParty reports whether p belongs to a main module.
func (p *Package) FirstParty() bool { return p.Module != nil && p.Module.Main }

// A Graph is some packages and all that they import, in one build.
type Graph struct {
	// Roots holds the packages that the patterns matched, with those that have
	// nothing to check in this build.
	Roots []*Package
	// Unmatched holds the patterns that matched no package.
	Unmatched []string
	// All holds the roots and all that they import, each after its own imports.
	All    []*Package
	ByPath map[string]*Package

	command *goCommand
}

// A listing is a package as go list prints it.
type listing struct {
	ImportPath, Name, Dir             string
	Standard, DepOnly                 bool
	Module                            *analysis.Module
	GoFiles, CgoFiles, IgnoredGoFiles []string
	CFiles, HFiles                    []string
	Imports                           []string
	ImportMap                         map[string]string
	Error                             *struct{ Pos, Err string }
}

// listingFields spares go list the work on any other.
const listingFields = "ImportPath,Name,Dir,Standard,DepOnly,Module,GoFiles,CgoFiles,IgnoredGoFiles,CFiles,HFiles,Imports,ImportMap,Error"

// List returns the graph of the packages that the patterns match. A Go file
// stands for its package. It fails only if the go command does; the faults of
// single packages are in their Err.
func List(build Build, patterns []string) (*Graph, error) {
	command, err := newGoCommand(build)
	if err != nil {
		return nil, err
	}
	patterns = slices.Clone(patterns)
	for i, pattern := range patterns {
		if info, err := os.Stat(project.Absolute(build.Dir, pattern)); err == nil && !info.IsDir() && filepath.Ext(pattern) == ".go" {
			patterns[i] = filepath.Dir(project.Absolute(build.Dir, pattern))
		}
	}
	stdout, stderr, err := command.list([]string{"-deps", "-json=" + listingFields}, patterns...)
	if err != nil {
		return nil, err
	}
	g := &Graph{command: command, ByPath: make(map[string]*Package), Unmatched: unmatched(stderr)}
	for decoder := json.NewDecoder(bytes.NewReader(stdout)); decoder.More(); {
		var l listing
		if err := decoder.Decode(&l); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		g.add(&l)
	}
	return g, nil
}

// unmatched returns the patterns of which go list warns, as it does not fail.
func unmatched(stderr string) (patterns []string) {
	for line := range strings.Lines(stderr) {
		if quoted, ok := strings.CutSuffix(strings.TrimSpace(line), " matched no packages"); ok {
			patterns = append(patterns, strings.Trim(strings.TrimPrefix(quoted, "go: warning: "), `"`))
		}
	}
	return patterns
}

func (g *Graph) add(l *listing) {
	p := &Package{
		Path: l.ImportPath, Name: l.Name, Dir: l.Dir, Module: l.Module,
		Files:        g.command.files(l.Dir, l.GoFiles, l.CgoFiles),
		IgnoredFiles: g.command.files(l.Dir, l.IgnoredGoFiles),
		Standard:     l.Standard,
		Installed:    l.Standard || strings.HasPrefix(l.Dir, g.command.vars.GOMODCACHE+string(filepath.Separator)),
		usesCgo:      len(l.CgoFiles) > 0,
		imports:      make(map[string]*Package),
	}
	if p.usesCgo {
		p.cgoFiles = g.command.files(l.Dir, l.CFiles, l.HFiles)
		l.Imports = append(l.Imports, "unsafe", "runtime/cgo", "syscall") // what cgo's output imports
	}
	if e := l.Error; e != nil {
		p.Err = errors.New(strings.TrimPrefix(e.Pos+": "+strings.TrimSpace(e.Err), ": "))
	}
	written := make(map[string]string)
	for source, path := range l.ImportMap {
		written[path] = source
	}
	// Imports are listed first, unless they close a cycle, which is an error.
	for _, path := range l.Imports {
		if imported := g.ByPath[path]; imported != nil {
			p.imports[cmp.Or(written[path], path)] = imported
		} else if path != "C" && p.Err == nil && !p.usesCgo {
			p.Err = fmt.Errorf("import cycle not allowed: %s imports %s, which leads back to it", p.Path, path)
		}
	}
	g.All, g.ByPath[p.Path] = append(g.All, p), p
	if !l.DepOnly {
		g.Roots = append(g.Roots, p)
	}
}

// CanImport reports whether there is a package with the given import path, in
// the graph or not.
func (g *Graph) CanImport(path string) bool {
	if p := g.ByPath[path]; p != nil {
		return p.Dir != ""
	}
	dir, _, err := g.command.list([]string{"-find", "-f={{.Dir}}"}, path)
	return err == nil && len(bytes.TrimSpace(dir)) > 0
}
