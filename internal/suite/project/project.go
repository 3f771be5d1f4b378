// Package project locates the module, workspace and repository around a
// directory. It does not run the go command, since go vet starts a process
// that needs the answer for every package.
package project

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// A Project is the surroundings of a directory. A field is empty if there is
// no such thing.
type Project struct {
	module string // the directory of go.mod
	work   string // the go.work file
}

// Find returns the surroundings of dir, which must be absolute.
func Find(dir string) Project {
	p := Project{module: above(dir, "go.mod")}
	switch env := os.Getenv("GOWORK"); env {
	case "off":
	case "", "auto":
		if root := above(dir, "go.work"); root != "" {
			p.work = filepath.Join(root, "go.work")
		}
	default:
		p.work = env
	}
	return p
}

// Roots returns the root of the workspace and then that of the module.
func (p Project) Roots() []string {
	var roots []string
	if p.work != "" {
		roots = append(roots, filepath.Dir(p.work))
	}
	if p.module != "" {
		roots = append(roots, p.module)
	}
	return slices.Compact(roots)
}

// HasWorkspace reports whether a go.work file applies.
func (p Project) HasWorkspace() bool { return p.work != "" }

// Modules returns the roots of the main modules: those of the workspace, or
// else the module's own.
func (p Project) Modules() ([]string, error) {
	if p.work == "" {
		return p.Roots(), nil
	}
	data, err := os.ReadFile(p.work)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(p.work, data, nil)
	if err != nil {
		return nil, err
	}
	var dirs []string
	for _, use := range work.Use {
		dirs = append(dirs, Absolute(filepath.Dir(p.work), filepath.FromSlash(use.Path)))
	}
	return dirs, nil
}

// Top returns the root of the repository around dir, else of its workspace or
// module, else dir itself.
func Top(dir string) string {
	return cmp.Or(Repository(dir), append(Find(dir).Roots(), dir)[0])
}

// Repository returns the root of the repository around dir, or "".
func Repository(dir string) string { return above(dir, ".git") }

// Ancestors yields dir and each directory above it.
func Ancestors(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
}

// above returns the nearest of dir's ancestors that holds name, or "".
func above(dir, name string) string {
	for dir := range Ancestors(dir) {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return dir
		}
	}
	return ""
}

// Exists reports whether there is a file of that name. A dangling link is one.
func Exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
