package cli

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/report/output"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A baseCheck is what came of checking the base.
type baseCheck struct {
	run *result.Run
	// modules holds those of the working tree, with the settings that they had in the base.
	modules []module
	// brokenSettings says why the base's own settings were of no use, if the working
	// tree's have taken their place.
	brokenSettings string
}

// checkBase checks the base. If that fails it tries under the working tree's
// settings, since the change may be there to mend the base's.
func (r reviewer) checkBase(modules []module) (baseCheck, error) {
	// The go command is not alone in reading GOWORK: the search for settings does too.
	defer setEnv(r.base.Env...)()

	check, cause := r.tryBase(modules)
	if cause == nil {
		return check, nil
	}
	// Files that were generated for the working tree may not compile in the base.
	if borrowed := r.base.Borrowed; len(borrowed) > 0 {
		if err := r.base.Borrow(nil); err != nil {
			return baseCheck{}, err
		}
		if check, err := r.tryBase(modules); err == nil {
			return check, nil
		}
		if err := r.base.Borrow(borrowed); err != nil {
			return baseCheck{}, err
		}
	}
	reason := output.ShortenPaths(strings.TrimSpace(cause.Error()), r.base.Root)
	where := fmt.Sprintf("at %.7s, where the change forked from %s: %s", r.base.Commit, r.revision, reason)
	if err := r.adoptSettings(modules); err != nil {
		return baseCheck{}, err
	}
	if check, err := r.tryBase(modules); err == nil {
		if !r.acceptSettings {
			return baseCheck{}, fmt.Errorf("%s\nThe base can be checked under the working tree's settings. If an owner approves those, run the review with -accept-settings", where)
		}
		check.brokenSettings = reason
		return check, nil
	}
	for _, dir := range r.base.Unfetched {
		where += fmt.Sprintf("\nThe submodule %s lacks the commit that the base names; run git fetch --unshallow there", dir)
	}
	return baseCheck{}, fmt.Errorf("%s\nA review needs a base that can be checked. Mend it on %s and merge that in, "+
		"name only the packages that are sound, or run adaptlint alone to check the working tree", where, r.revision)
}

// setEnv sets variables, given as "NAME=value", until restore is called.
func setEnv(variables ...string) (restore func()) {
	var before []string
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		before = append(before, name+"="+os.Getenv(name)) // to the go command, empty is the same as unset
		_ = os.Setenv(name, value)                        // it fails only for a NUL, which no path or variable holds
	}
	return func() { setEnv(before...) }
}

// adoptSettings gives the base the working tree's settings files in place of its own.
func (r reviewer) adoptSettings(modules []module) error {
	files := []string{r.Settings}
	for _, m := range modules {
		for dir := range project.Ancestors(m.dir) {
			for _, name := range config.FileNames() {
				files = append(files, filepath.Join(dir, name))
			}
		}
	}
	for _, file := range files {
		if _, inside := project.Below(r.base.Origin, file); inside {
			if err := r.base.Adopt(file); err != nil {
				return err
			}
		}
	}
	return nil
}

// tryBase checks as much of what was asked for as the base has, which may be nothing.
func (r reviewer) tryBase(modules []module) (check baseCheck, err error) {
	opts := r.Options
	opts.Dir, opts.Settings, opts.Patterns = r.placeInBase(r.Dir), r.fileInBase(r.Settings), nil
	for _, now := range modules {
		m, err := r.moduleInBase(now, opts.Settings)
		if err != nil {
			return baseCheck{}, err
		}
		check.modules = append(check.modules, m)
	}

	patterns := r.args
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	for _, pattern := range patterns {
		if filepath.IsAbs(pattern) {
			pattern = r.base.Path(pattern)
		}
		if mayMatch(opts.Dir, pattern, r.AllModules) {
			opts.Patterns = append(opts.Patterns, pattern)
		}
	}
	if len(opts.Patterns) == 0 {
		check.run = &result.Run{Dir: opts.Dir, Root: r.base.Root}
		return check, nil
	}
	outcome, err := r.drive("base: ", opts)
	if err != nil {
		return baseCheck{}, err
	}
	check.run = outcome.Run
	return check, r.base.Verify(outcome.Sources)
}

// moduleInBase returns a module of the working tree with its settings in the base,
// which are in the given file unless that is "".
func (r reviewer) moduleInBase(now module, settings string) (module, error) {
	dir := r.placeInBase(now.dir)
	m, err := readModule(dir, settings)
	if err != nil {
		return m, err
	}
	// Settings from outside the repository were copied, but not the baseline that they name.
	// So these paths lead back to the originals.
	for _, file := range []*string{&m.File, &m.Config.Baseline} {
		if *file != "" {
			*file = r.base.Path(*file)
		}
	}
	// A baseline that is missing or damaged waives nothing, and the change may mend it.
	_ = m.readBaseline(cmp.Or(r.fileInBase(r.baseline), m.Config.Baseline))
	if project.Exists(filepath.Join(now.dir, "go.mod")) && !project.Exists(filepath.Join(dir, "go.mod")) {
		m.Config.MinAdapters = 0 // the module is new, so the settings that were found count the adapters of another
	}
	m.dir = now.dir
	return m, nil
}

// fileInBase returns the base's version of a file, or "" if it has none.
func (r reviewer) fileInBase(name string) string {
	if name == "" {
		return ""
	}
	if name = filepath.Join(r.placeInBase(filepath.Dir(name)), filepath.Base(name)); !project.Exists(name) {
		return ""
	}
	return name
}

// placeInBase returns where the base has a directory of the working tree. It
// follows a module that has moved, by the path in its go.mod.
func (r reviewer) placeInBase(dir string) string {
	now, place := project.ModuleAround(dir), r.base.Path(dir)
	if now.Path == "" || place == dir || project.ModuleAround(place).Path == now.Path {
		return place
	}
	packages, _ := project.Walk(r.base.Root) // the copy is adaptlint's own, and so readable
	for _, p := range packages {
		if p.Module.Path == now.Path {
			return filepath.Join(p.Module.Dir, strings.TrimPrefix(dir, now.Dir))
		}
	}
	return place
}

// mayMatch reports whether a pattern may match a package, seen from dir. The go command
// fails on one that does not, as when it names a package that the change adds.
func mayMatch(dir, pattern string, allModules bool) bool {
	top, tree := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	around := project.ModuleAround(dir)
	if path.Ext(top) == ".go" {
		top = path.Dir(top) // it stands for its package
	}
	if strings.Contains(top, "...") {
		return around.Path != ""
	}
	if path.Ext(pattern) == ".go" {
		top = project.Absolute(dir, top)
	} else if top = project.DirOf(dir, top, around); top == "" {
		return len(project.Find(dir).Roots()) > 0
	}
	own, inWorkspace := project.ModuleAround(top).Dir, project.Find(dir).HasWorkspace()
	packages, _ := project.Walk(top) // the copy is adaptlint's own, and so readable
	return slices.ContainsFunc(packages, func(p project.Package) bool {
		return len(p.Files) > 0 && (tree || p.Dir == top) && (allModules || inWorkspace || p.Module.Dir == own)
	})
}
