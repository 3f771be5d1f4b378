package driver

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// listUnchecked fills in what the patterns seem to cover, and the builds leave out.
func (o *Outcome) listUnchecked(t target, builds []*build, modules []project.Module) error {
	left := &o.Run.Unchecked
	for _, pattern := range t.patterns {
		top := treeOf(t.dir, pattern, modules...)
		if top == "" {
			continue
		}
		packages, err := project.Walk(top)
		if err != nil {
			return err
		}
		for _, p := range packages {
			switch {
			case len(p.Files) == 0:
			case !slices.ContainsFunc(o.Modules, func(dir string) bool { return dir == p.Module.Dir || sameDir(dir, p.Module.Dir) }):
				left.NestedModules = append(left.NestedModules, p.Module.Dir)
			case !slices.ContainsFunc(builds, func(b *build) bool { return b.hasFiles(p.ImportPath()) }):
				// ./... passes over a package without a word if no file of it is in the build.
				left.OtherBuilds = append(left.OtherBuilds, slices.DeleteFunc(p.Files, func(file string) bool { return !o.mayHoldAdapter(file, true) })...)
			}
		}
		for _, b := range builds {
			for _, p := range b.graph.All {
				if _, within := project.Below(top, p.Dir); within && p.FirstParty() && !o.covers(p.Path) && len(p.Files) > 0 {
					left.Skipped = append(left.Skipped, p.Dir)
				}
			}
		}
	}

	var reached []string
	for _, a := range o.Run.Adapters {
		reached = append(reached, a.Packages...)
	}
	reached = listset.Sorted(reached)
	for path, files := range leftOutFiles(builds) {
		o.variants = append(o.variants, path)
		_, isReached := slices.BinarySearch(reached, path)
		for _, file := range files {
			if isReached || o.covers(path) && o.mayHoldAdapter(file, false) {
				left.OtherBuilds = append(left.OtherBuilds, file)
			}
		}
	}
	left.NestedModules, left.OtherBuilds, left.Skipped = listset.Sorted(left.NestedModules), listset.Sorted(left.OtherBuilds), listset.Sorted(left.Skipped)
	return nil
}

func (b *build) hasFiles(importPath string) bool {
	p := b.graph.ByPath[importPath]
	return p != nil && len(p.Files) > 0
}

// leftOutFiles returns, by import path, the files that none of the builds includes
// in a first-party package, though another build could.
func leftOutFiles(builds []*build) map[string][]string {
	left := make(map[string][]string)
	for _, b := range builds {
		for _, p := range b.graph.All {
			if !p.FirstParty() {
				continue
			}
			for _, file := range p.IgnoredFiles {
				isBuilt := func(other *build) bool {
					return other.hasFiles(p.Path) && slices.Contains(other.graph.ByPath[p.Path].Files, file)
				}
				if !slices.ContainsFunc(builds, isBuilt) && mayJoin(file, p) {
					left[p.Path] = append(left[p.Path], file)
				}
			}
		}
	}
	return left
}

// mayJoin reports whether some build could make the file part of the package.
// A test cannot be, nor a generator that is a program of its own.
func mayJoin(filename string, p *load.Package) bool {
	if strings.HasSuffix(filename, "_test.go") {
		return false
	}
	file, err := parser.ParseFile(token.NewFileSet(), filename, nil, parser.PackageClauseOnly)
	return err != nil || file.Name.Name == p.Name
}

// adapterWords finds the names that handles, resolvers, tools and directives have.
var adapterWords = regexp.MustCompile(`\wHandle\b|Resolvers\b|Tool|Agent|Schema|FunctionDe|adaptlint:`)

// mayHoldAdapter guesses from syntax alone, as a file of another build has no types.
// An adapter or a bridge is a function with an input. If the whole package is left
// out, any such function is enough, since nothing else would show that it exists.
func (o *Outcome) mayHoldAdapter(filename string, wholePackage bool) bool {
	src, err := os.ReadFile(filename)
	if err != nil {
		return true
	}
	namesType := func(name string) bool {
		return strings.Contains(string(src), name[strings.LastIndexByte(name, '.')+1:])
	}
	hasWords := adapterWords.Match(src) || slices.ContainsFunc(slices.Concat(o.Config.Handles, o.Config.Resolvers), namesType)
	if !hasWords && !wholePackage {
		return false
	}
	file, err := parser.ParseFile(token.NewFileSet(), filename, src, parser.SkipObjectResolution)
	if err != nil {
		return true
	}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv != nil || n.Type.Params.NumFields() > 0 || hasWords {
				return true
			}
		case *ast.FuncLit:
			if n.Type.Params.NumFields() > 0 {
				return true
			}
		}
	}
	return false
}
