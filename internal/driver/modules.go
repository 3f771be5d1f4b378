package driver

import (
	"fmt"
	gobuild "go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// treeOf returns the directory at the top of a pattern such as ./x/..., or of
// one that spells the same with the path of a main module. It returns "" for
// any other.
func treeOf(dir, pattern string, modules []*analysis.Module) string {
	top, ok := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	switch {
	case !ok || strings.Contains(top, "..."):
		return ""
	case filepath.IsAbs(pattern):
		return filepath.Clean(top)
	case gobuild.IsLocalImport(top):
		return filepath.Join(dir, top)
	}
	for _, m := range modules {
		if rest, ok := strings.CutPrefix(top+"/", m.Path+"/"); ok {
			return filepath.Join(m.Dir, rest)
		}
	}
	return ""
}

// modulesIn returns the directories of the modules that have Go files in the
// tree, where the go command would look for them. The tree's own top stands for
// the module around it, if there is one.
func modulesIn(top string) ([]string, error) {
	var found []string
	var visit func(dir, module string) error
	visit = func(dir, module string) error {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" && !e.IsDir() }) {
			module = dir
		}
		for _, e := range entries {
			switch name := e.Name(); {
			case name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor":
			case e.IsDir():
				if err := visit(filepath.Join(dir, name), module); err != nil {
					return err
				}
			case module != "" && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !slices.Contains(found, module):
				found = append(found, module)
			}
		}
		return nil
	}
	around := ""
	if moduleAround(top) != "" {
		around = top
	}
	err := visit(top, around)
	return sorted(found), err
}

// moduleAround returns the directory of the module that dir is in, or "".
func moduleAround(dir string) string {
	for dir := range project.Ancestors(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return ""
}

// nestedModules returns the modules within the patterns other than those checked.
func nestedModules(dir string, patterns []string, checked []*analysis.Module) (nested []string, err error) {
	for _, pattern := range patterns {
		top := treeOf(dir, pattern, checked)
		if info, err := os.Stat(top); err != nil || !info.IsDir() {
			continue // no tree, or one that the go command has complained of
		}
		found, err := modulesIn(top)
		if err != nil {
			return nil, err
		}
		for _, module := range found {
			if !slices.ContainsFunc(checked, func(m *analysis.Module) bool { return sameDir(m.Dir, moduleAround(module)) }) {
				nested = append(nested, module)
			}
		}
	}
	return sorted(nested), nil
}

// sameDir sees through the symbolic links that the go command may have resolved.
func sameDir(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// moduleTargets returns a target for each module within the patterns.
func moduleTargets(dir string, patterns []string) ([]target, error) {
	var dirs []string
	for _, pattern := range patterns {
		top := treeOf(dir, pattern, nil)
		if top == "" {
			return nil, fmt.Errorf("-all-modules takes trees of directories, such as ./... or ./services/..., and not %q", pattern)
		}
		found, err := modulesIn(top)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("found no module with Go files in %s or below it", top)
		}
		dirs = append(dirs, found...)
	}
	var targets []target
	for _, dir := range sorted(dirs) {
		module := moduleAround(dir)
		within := func(t target) bool {
			return strings.HasPrefix(dir, t.dir+string(filepath.Separator)) && moduleAround(t.dir) == module
		}
		if slices.ContainsFunc(targets, within) {
			continue // as with ./... and ./x/...
		}
		// The go command refuses a module that the workspace around it leaves out.
		members, err := project.Find(dir).Modules()
		if err != nil {
			return nil, err
		}
		member := slices.ContainsFunc(members, func(m string) bool { return sameDir(m, module) })
		targets = append(targets, target{dir: dir, patterns: []string{"./..."}, noWorkspace: !member})
	}
	return targets, nil
}
