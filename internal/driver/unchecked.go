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
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// listUnchecked fills in what the patterns seem to cover, and the builds leave out.
func (c *checked) listUnchecked(t target, builds []*build) error {
	left := &c.run.Unchecked
	for _, pattern := range t.patterns {
		top := treeOf(t.dir, pattern, c.modules)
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
			case !c.hasModule(p.Module.Dir):
				left.NestedModules = append(left.NestedModules, p.Module.Dir)
			case !slices.ContainsFunc(builds, func(b *build) bool { return b.hasFiles(p.ImportPath()) }):
				// ./... passes over a package without a word if no file of it is in the build.
				left.OtherBuilds = append(left.OtherBuilds, slices.DeleteFunc(p.Files, func(file string) bool { return !c.mayHoldAdapter(file, true) })...)
			}
		}
		for _, b := range builds {
			for _, p := range b.graph.Packages() {
				if _, within := project.Below(top, p.Dir); within && p.FirstParty() && c.packages[p.Path] == nil && len(p.Files) > 0 {
					left.Skipped = append(left.Skipped, p.Dir)
				}
			}
		}
	}

	var reached []string
	for _, a := range c.run.Adapters {
		reached = append(reached, a.Packages...)
	}
	reached = sorted(reached)
	for path, files := range leftOutFiles(builds) {
		c.variants = append(c.variants, path)
		_, isReached := slices.BinarySearch(reached, path)
		for _, file := range files {
			if isReached || c.packages[path] != nil && c.mayHoldAdapter(file, false) {
				left.OtherBuilds = append(left.OtherBuilds, file)
			}
		}
	}
	left.NestedModules, left.OtherBuilds, left.Skipped = sorted(left.NestedModules), sorted(left.OtherBuilds), sorted(left.Skipped)
	return nil
}

func (b *build) hasFiles(importPath string) bool {
	p := b.graph.Package(importPath)
	return p != nil && len(p.Files) > 0
}

// leftOutFiles returns, by import path, the files that none of the builds includes
// in a first-party package, though another build could.
func leftOutFiles(builds []*build) map[string][]string {
	left := make(map[string][]string)
	for _, b := range builds {
		for _, p := range b.graph.Packages() {
			if !p.FirstParty() {
				continue
			}
			for _, file := range p.IgnoredFiles {
				isBuilt := func(other *build) bool {
					return other.hasFiles(p.Path) && slices.Contains(other.graph.Package(p.Path).Files, file)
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
func (c *checked) mayHoldAdapter(filename string, wholePackage bool) bool {
	src, err := os.ReadFile(filename)
	if err != nil {
		return true
	}
	namesType := func(name string) bool {
		return strings.Contains(string(src), name[strings.LastIndexByte(name, '.')+1:])
	}
	hasWords := adapterWords.Match(src) || slices.ContainsFunc(slices.Concat(c.settings.Handles, c.settings.Resolvers), namesType)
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

// unchecked merges what the runs left out. It has no nested modules, since a run over
// several modules enters them all.
func unchecked(runs []*result.Run) (all result.Unchecked) {
	for _, run := range runs {
		all.OtherBuilds = append(all.OtherBuilds, run.Unchecked.OtherBuilds...)
		all.Skipped = append(all.Skipped, run.Unchecked.Skipped...)
		all.Failed = append(all.Failed, run.Unchecked.Failed...)
	}
	slices.SortStableFunc(all.Failed, func(a, b result.Failure) int { return strings.Compare(a.Package, b.Package) })
	all.Failed = slices.CompactFunc(all.Failed, func(a, b result.Failure) bool { return a.Package == b.Package })
	all.OtherBuilds, all.Skipped = sorted(all.OtherBuilds), sorted(all.Skipped)
	return all
}
