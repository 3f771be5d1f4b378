package driver

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A scope is how far a run went.
type scope struct {
	packages map[string]coverage // those that were to be checked, by import path
	variants []string            // the first-party packages that another build gives more files
	// Sources holds the Go files that were loaded, but for those of the standard
	// library and the module cache.
	Sources []string
}

// A coverage is what was checked of one package.
type coverage struct {
	files     []string
	analyzers []result.Doc
}

func (c coverage) ran(analyzer string) bool {
	return slices.ContainsFunc(c.analyzers, func(d result.Doc) bool { return d.Name == analyzer })
}

func scopeOf(builds []*build) scope {
	s := scope{packages: make(map[string]coverage)}
	for _, b := range builds {
		for _, p := range b.roots {
			s.packages[p.Path] = coverage{append(s.packages[p.Path].files, p.Files...), b.run.Analyzers}
		}
		for _, p := range b.graph.All {
			if !p.Installed {
				s.Sources = append(s.Sources, p.Files...)
			}
		}
	}
	return s
}

func (s *scope) add(other scope) {
	maps.Copy(s.packages, other.packages)
	s.variants, s.Sources = append(s.variants, other.variants...), append(s.Sources, other.Sources...)
}

// Checked returns a function that reports whether the run would have shown every
// finding of an analyzer in a function, given by its full name, or in no function
// if that is "". It does for a function that is gone, and not if another package,
// build or choice of analyzers could still have a finding there.
func (o *Outcome) Checked() func(analyzer, function string) bool {
	all, err := project.Walk(o.Run.Root)
	isWhole := err == nil           // else there may be more packages
	exists := make(map[string]bool) // by import path
	for _, p := range all {
		exists[p.ImportPath()] = len(p.Files) > 0
	}
	return func(analyzer, function string) bool {
		if function == "" {
			return isWhole && o.checkedAll(analyzer, all)
		}
		for _, path := range packagesOf(function) {
			if exists[path] || o.covers(path) {
				return o.checkedFunction(analyzer, function, path)
			}
		}
		return isWhole && isGone(function, all)
	}
}

// packagesOf returns the import paths that a function's full name may start with,
// longest first: "x/yaml.v3.Load" is in x/yaml.v3, or is a method of a type in x/yaml.
func packagesOf(function string) (paths []string) {
	for i := len(function) - 1; i > strings.LastIndexByte(function, '/'); i-- {
		if function[i] == '.' {
			paths = append(paths, function[:i])
		}
	}
	return paths
}

// isGone reports whether a function that is in none of the packages would be in one
// of their modules, in a directory that ./... enters.
func isGone(function string, all []project.Package) bool {
	return slices.ContainsFunc(packagesOf(function), func(path string) bool {
		return slices.ContainsFunc(all, func(p project.Package) bool {
			rest, ok := strings.CutPrefix(path+"/", p.Module.Path+"/")
			dir := project.Absolute(p.Module.Dir, rest)
			return ok && !p.Module.Skips(dir) && project.ModuleAround(dir).Dir == p.Module.Dir
		})
	})
}

func (o *Outcome) checkedFunction(analyzer, function, path string) bool {
	own := o.packages[path]
	if !own.ran(analyzer) || o.excludes(path) {
		return false
	}
	if _, found := slices.BinarySearch(o.Run.Functions, function); !found && slices.ContainsFunc(own.files, o.excludes) {
		return false
	}
	reached := []string{path}
	for _, a := range o.Run.Adapters {
		if a.Name == function {
			reached = append(reached, a.Packages...)
		}
	}
	return !slices.ContainsFunc(reached, func(path string) bool { return slices.Contains(o.variants, path) })
}

// checkedAll reports whether the analyzer saw each file of the project in which it
// could find something.
func (o *Outcome) checkedAll(analyzer string, all []project.Package) bool {
	if analyzer == config.Directives && o.selective {
		return false // a waiver is stale only to a run that has its rule
	}
	for _, p := range all {
		own := o.packages[p.ImportPath()]
		for _, file := range p.Files {
			if own.ran(analyzer) && slices.Contains(own.files, file) && !o.excludes(file) && !o.excludes(p.ImportPath()) {
				continue
			}
			if src, err := os.ReadFile(file); err != nil || analyzer != config.Directives || bytes.Contains(src, []byte("adaptlint:")) {
				return false
			}
		}
	}
	return true
}

// covers reports whether the package was one of those to check.
func (s scope) covers(path string) bool { return s.packages[path].analyzers != nil }

func (o *Outcome) excludes(name string) bool { return slices.Contains(o.Run.Excluded, name) }
