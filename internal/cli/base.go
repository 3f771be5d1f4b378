package cli

import (
	"cmp"
	"errors"
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// checkBase checks as much of what was asked for as the base has, which may be
// nothing. It also returns the modules with the settings that they had there.
func (r reviewer) checkBase(modules []module) (run *result.Run, before []module, err error) {
	opts := r.options()
	opts.Dir, opts.Settings = r.placeInBase(r.dir), r.fileInBase(r.config)
	for _, now := range modules {
		dir := r.placeInBase(now.dir)
		m, err := readModule(dir, opts.Settings)
		if err != nil {
			return nil, nil, err
		}
		// One that is missing, as when git ignores it, waives nothing.
		if file := cmp.Or(r.fileInBase(r.baseline), m.config.Baseline); exists(file) {
			if err := m.readBaseline(file); err != nil {
				return nil, nil, err
			}
		}
		if exists(filepath.Join(now.dir, "go.mod")) && !exists(filepath.Join(dir, "go.mod")) {
			m.config.MinAdapters = 0 // it is that of the module around a new one
		}
		m.dir = now.dir
		before = append(before, m)
	}

	patterns := opts.Patterns
	if opts.Patterns = nil; len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	for _, pattern := range patterns {
		if filepath.IsAbs(pattern) {
			pattern = r.base.Path(pattern)
		}
		if mayMatch(opts.Dir, pattern, r.allModules) {
			opts.Patterns = append(opts.Patterns, pattern)
		}
	}
	if len(opts.Patterns) == 0 {
		return &result.Run{Dir: opts.Dir, Root: r.base.Root}, before, nil
	}
	outcome, err := r.drive("base: ", opts)
	if err != nil {
		return nil, nil, err
	}
	return outcome.Run, before, nil
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return !errors.Is(err, fs.ErrNotExist)
}

// fileInBase returns the base's version of a file, or "" if it has none.
func (r reviewer) fileInBase(name string) string {
	if name == "" {
		return ""
	}
	if name = filepath.Join(r.placeInBase(filepath.Dir(name)), filepath.Base(name)); !exists(name) {
		return ""
	}
	return name
}

// placeInBase returns where the base has a directory of the working tree. It
// follows a module that has moved, by the path in its go.mod.
func (r reviewer) placeInBase(dir string) string {
	root, name := moduleAround(dir)
	if _, was := moduleAround(r.base.Path(dir)); name == "" || was == name || r.base.Path(dir) == dir {
		return r.base.Path(dir)
	}
	place := r.base.Path(dir)
	walk(r.base.Root, true, func(file string) bool {
		if filepath.Base(file) == "go.mod" && modulePath(file) == name {
			place = filepath.Join(filepath.Dir(file), strings.TrimPrefix(dir, root))
			return true
		}
		return false
	})
	return place
}

// moduleAround returns the directory and the path of the module that dir is in.
func moduleAround(dir string) (root, name string) {
	for dir := range project.Ancestors(dir) {
		if name := modulePath(filepath.Join(dir, "go.mod")); name != "" {
			return dir, name
		}
	}
	return "", ""
}

func modulePath(goMod string) string {
	data, _ := os.ReadFile(goMod) // without one there is no module
	return modfile.ModulePath(data)
}

// mayMatch reports whether a pattern may match a package, seen from dir. To the
// go command it is an error that one does not.
func mayMatch(dir, pattern string, allModules bool) bool {
	top, tree := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	if path.Ext(top) == ".go" {
		top = path.Dir(top) + "/" // it stands for its package
	}
	root, name := moduleAround(dir)
	switch rest, inModule := strings.CutPrefix(top+"/", name+"/"); {
	case strings.Contains(top, "..."):
		return name != ""
	case filepath.IsAbs(pattern):
	case build.IsLocalImport(top) || path.Ext(pattern) == ".go":
		top = filepath.Join(dir, top)
	case inModule:
		top = filepath.Join(root, rest)
	default:
		return len(project.Find(dir).Roots()) > 0
	}
	own, _ := moduleAround(filepath.Clean(top))
	roots := project.Find(dir).Roots()
	inWorkspace := len(roots) > 0 && exists(filepath.Join(roots[0], "go.work"))
	return walk(top, tree, func(file string) bool {
		if !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return false
		}
		module, _ := moduleAround(filepath.Dir(file))
		return module != "" && (allModules || inWorkspace || module == own)
	})
}

// walk calls found for the files in dir and, if deep is set, in the directories
// below it that the go command enters. It reports whether found stopped it.
func walk(dir string, deep bool, found func(file string) bool) bool {
	entries, _ := os.ReadDir(dir) // a directory that is missing has none
	for _, e := range entries {
		switch name := e.Name(); {
		case name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor":
		case e.IsDir() && deep && walk(filepath.Join(dir, name), deep, found), !e.IsDir() && found(filepath.Join(dir, name)):
			return true
		}
	}
	return false
}
