package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// treeOf returns the directory at the top of a pattern such as ./x/..., or of
// one that spells the same with the path of a main module. It returns "" for
// any other.
func treeOf(dir, pattern string, modules ...project.Module) string {
	top, ok := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	if !ok || strings.Contains(top, "...") {
		return ""
	}
	return project.DirOf(dir, top, modules...)
}

// modulesIn returns the directories of the modules that have Go files in the
// tree, where the go command would look for them. The tree's own top stands for
// the module around it, if there is one.
func modulesIn(top string) (dirs []string, err error) {
	packages, err := project.Walk(top)
	for _, p := range packages {
		if _, within := project.Below(top, p.Module.Dir); !within {
			p.Module.Dir = top
		}
		if len(p.Files) > 0 {
			dirs = append(dirs, p.Module.Dir)
		}
	}
	return listset.Sorted(dirs), err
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
		top := treeOf(dir, pattern)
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
	for _, dir := range listset.Sorted(dirs) {
		module := project.ModuleAround(dir).Dir
		within := func(t target) bool {
			return strings.HasPrefix(dir, t.dir+string(filepath.Separator)) && project.ModuleAround(t.dir).Dir == module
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
