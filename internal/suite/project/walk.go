package project

import (
	"errors"
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// A Module is what a walk needs to know of a go.mod file.
type Module struct {
	Dir, Path string
	ignores   []string // its ignore directives
}

// ModuleAround returns the module that dir is in, or the zero value.
func ModuleAround(dir string) Module {
	m := Module{Dir: above(dir, "go.mod")}
	if m.Dir == "" {
		return m
	}
	// What is wrong with the file is for the go command to say.
	data, _ := os.ReadFile(filepath.Join(m.Dir, "go.mod"))
	m.Path = modfile.ModulePath(data)
	if file, err := modfile.ParseLax("go.mod", data, nil); err == nil {
		for _, ignore := range file.Ignore {
			m.ignores = append(m.ignores, ignore.Path)
		}
	}
	return m
}

// Skips reports whether ./... at the root of the module leaves out one of its directories.
func (m Module) Skips(dir string) bool {
	rel := Relative(m.Dir, dir)
	return rel != "." && slices.ContainsFunc(strings.Split(rel, "/"), isSkippedName) || m.ignoresDir(dir)
}

func isSkippedName(name string) bool {
	return name == "" || name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor"
}

// ignoresDir follows the go command: "./x" is the directory at the root, and "x" any of that name.
func (m Module) ignoresDir(dir string) bool {
	return slices.ContainsFunc(m.ignores, func(pattern string) bool {
		rel := "/" + Relative(m.Dir, dir) + "/"
		pattern, atRoot := strings.CutPrefix(filepath.ToSlash(pattern), "./")
		if pattern = "/" + strings.Trim(pattern, "/") + "/"; atRoot {
			return strings.HasPrefix(rel, pattern)
		}
		return strings.Contains(rel, pattern)
	})
}

// A Package is a directory of a module with Go files, of whatever build.
type Package struct {
	Dir          string
	Module       Module
	Files, Tests []string // absolute
}

// ImportPath returns the path by which p is imported.
func (p Package) ImportPath() string { return path.Join(p.Module.Path, Relative(p.Module.Dir, p.Dir)) }

// Walk returns the packages in the directories that ./... enters from top, and
// those of the modules nested there. A top that does not exist has none. It goes
// on past a directory that it cannot read, and then returns an error too.
func Walk(top string) ([]Package, error) {
	var all []Package
	var errs []error
	var visit func(dir string, module Module)
	visit = func(dir string, module Module) {
		entries, err := os.ReadDir(dir)
		errs = append(errs, err)
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" && !e.IsDir() }) {
			module = ModuleAround(dir)
		}
		p := Package{Dir: dir, Module: module}
		for _, e := range entries {
			switch name := filepath.Join(dir, e.Name()); {
			case isSkippedName(e.Name()):
			case e.IsDir():
				if !module.ignoresDir(name) {
					visit(name, module)
				}
			case strings.HasSuffix(name, "_test.go"):
				p.Tests = append(p.Tests, name)
			case strings.HasSuffix(name, ".go"):
				p.Files = append(p.Files, name)
			}
		}
		if module.Dir != "" && len(p.Files)+len(p.Tests) > 0 {
			all = append(all, p)
		}
	}
	if info, err := os.Stat(top); err != nil || !info.IsDir() {
		return nil, nil
	}
	visit(top, ModuleAround(top))
	return all, errors.Join(errs...)
}

// Below returns the path of name from dir, and whether it is dir or lies in it.
func Below(dir, name string) (rel string, ok bool) {
	rel, err := filepath.Rel(dir, name)
	return rel, err == nil && filepath.IsLocal(rel)
}

// DirOf returns the directory that a pattern without "..." stands for in dir. That is ""
// for an import path in none of the modules.
func DirOf(dir, pattern string, modules ...Module) string {
	if filepath.IsAbs(pattern) || build.IsLocalImport(pattern) {
		return Absolute(dir, pattern)
	}
	for _, m := range modules {
		if rest, ok := strings.CutPrefix(pattern+"/", m.Path+"/"); ok {
			return filepath.Join(m.Dir, rest)
		}
	}
	return ""
}

// Relative returns a file's name as seen from dir, with slashes. A name that is not
// absolute, or to which no way leads from dir, only gets the slashes.
func Relative(dir, name string) string {
	if rel, err := filepath.Rel(dir, name); err == nil && filepath.IsAbs(name) {
		name = rel
	}
	return filepath.ToSlash(name)
}
