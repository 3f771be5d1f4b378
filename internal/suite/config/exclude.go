package config

import (
	"go/build"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// Excludes reports whether nothing is to be reported in the given file of a
// package or, if filename is empty, in the whole package.
//
// Only the file's base name counts, so that the answer does not depend on
// where the repository is checked out.
func (c Config) Excludes(importPath, filename string) bool {
	return slices.ContainsFunc(c.Exclude, func(pattern string) bool {
		glob, anchored := strings.CutPrefix(pattern, anchor)
		if IsRelative(pattern) {
			return false // no module is known that it could be relative to
		} else if !anchored {
			glob = endGlob(pattern)
		}
		return doublestar.MatchUnvalidated(glob, importPath) ||
			filename != "" && doublestar.MatchUnvalidated(glob, importPath+"/"+filepath.Base(filename))
	})
}

// IsRelative reports whether a pattern of exclude starts from the directory of
// the settings, as "." and "./mcp" do.
func IsRelative(pattern string) bool { return build.IsLocalImport(pattern) }

// treeGlob accepts the go command's spelling of a tree, "dir/...", and Git's, "dir/".
func treeGlob(pattern string) string {
	if strings.HasSuffix(pattern, "/") {
		return pattern + "**"
	} else if dir, ok := strings.CutSuffix(pattern, "/..."); ok {
		return dir + "/**"
	}
	return pattern
}

// endGlob turns a pattern into a glob that matches the end of a path.
func endGlob(pattern string) string { return path.Join("**", treeGlob(pattern)) }

// anchor starts a glob that must match a whole import path. No import path has it.
const anchor = "^"

var globSyntax = regexp.MustCompile(`[*?[{]`)

// Anchor returns c with the relative patterns of exclude turned into globs over the
// import paths of the modules, by which the analyzers know packages. dir is that of
// the settings. With them in /r and example.com/m in /r/m, "./m/gen" becomes "^example.com/m/gen".
func Anchor(c Config, dir string, modules ...project.Module) Config {
	patterns := c.Exclude
	c.Exclude = slices.DeleteFunc(slices.Clone(patterns), IsRelative)
	for _, pattern := range patterns {
		if !IsRelative(pattern) {
			continue
		}
		glob := strings.Split(path.Join(globSyntax.ReplaceAllString(filepath.ToSlash(dir), "[$0]"), treeGlob(pattern)), "/")
		for _, m := range modules {
			for _, rest := range remainders(glob, strings.Split(strings.TrimSuffix(filepath.ToSlash(m.Dir), "/"), "/")) {
				c.Exclude = append(c.Exclude, anchor+path.Join(m.Path, rest))
			}
		}
	}
	return c
}

// remainders returns what can be left of a glob once it has matched the elements of dir.
func remainders(glob, dir []string) []string {
	switch {
	case len(dir) == 0:
		return []string{path.Join(glob...)}
	case len(glob) == 0:
		return nil
	case glob[0] == "**":
		return append(remainders(glob, dir[1:]), remainders(glob[1:], dir)...)
	case doublestar.MatchUnvalidated(glob[0], dir[0]):
		return remainders(glob[1:], dir[1:])
	}
	return nil
}
