package facts

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/known"
)

// IsStandard reports whether a package is part of Go's own distribution. module
// may be nil.
func IsStandard(importPath string, module *analysis.Module) bool {
	if module != nil && module.Path != "" && module.Path != "std" {
		return module.Path == "cmd"
	}
	return known.InStandardLibrary(importPath) || strings.HasPrefix(importPath, "cmd/")
}

// isFirstParty reports whether a package outside the standard library is in the
// module or workspace being checked. Under a driver that names no modules, such
// as Bazel's nogo, it is unless its files are where dependencies are kept.
func isFirstParty(pass *analysis.Pass) bool {
	if pass.Module != nil && pass.Module.Path != "" {
		return pass.Module.Version == ""
	}
	for _, file := range pass.Files {
		// Unlike the file's own name, this leads from cgo's output to its source.
		if inDependency(pass.Fset.Position(file.Package).Filename, pass.Pkg.Path()) {
			return false
		}
	}
	return true
}

// dependencyDirs match the folders into which dependencies are fetched.
var dependencyDirs = []*regexp.Regexp{
	regexp.MustCompile(`[^/]@v\d+\.\d+\.\d+[^/]*/`),                        // the module cache
	regexp.MustCompile(`^(bazel-out/[^/]+/bin/)?external/`),                // Bazel's, from the root where it runs tools
	regexp.MustCompile(`/execroot/[^/]+/(bazel-out/[^/]+/bin/)?external/`), // the same, made absolute
}

func inDependency(filename, importPath string) bool {
	filename = filepath.ToSlash(filename)
	return strings.HasSuffix("/"+path.Dir(filename), "/vendor/"+importPath) ||
		slices.ContainsFunc(dependencyDirs, func(dir *regexp.Regexp) bool { return dir.MatchString(filename) })
}
