package driver

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A target is what one go command can list: patterns in a module or workspace.
type target struct {
	dir         string
	patterns    []string
	noWorkspace bool
}

// pattern names the tree at the target's directory, as seen from dir.
func (t target) pattern(dir string) string {
	return "./" + path.Join(project.Relative(dir, t.dir), "...")
}

// A listError is a failure of the go command as a whole, as with a damaged go.mod.
type listError struct{ error }

// errNothingToCheck is wrapped by the errors about patterns that match no code.
var errNothingToCheck = errors.New("matched no package")

func (r *runner) check(t target) (*Outcome, error) {
	// The settings say which builds to check, but it takes one to find them.
	usual := load.Build{Dir: t.dir, Tags: r.Tags, NoWorkspace: t.noWorkspace}
	graph, err := load.List(usual, t.patterns)
	if err != nil {
		return nil, listError{err}
	}
	o := new(Outcome)
	dirs := dirsOf(mainModules(graph))
	if len(dirs) == 0 {
		dirs = []string{t.dir}
	}
	if o.Config, o.source, err = r.settingsFor(dirs); err != nil {
		return nil, err
	}
	builds := []*build{{graph: graph}}
	if len(o.Config.Builds) > 0 && r.Survey == nil {
		if builds, err = listBuilds(usual, o.Config.Builds, t.patterns); err != nil {
			return nil, err
		}
	}
	if o.Foreign, err = chooseRoots(builds, t.patterns); err != nil {
		return nil, err
	}
	// Settings that were handed to every module may list types that only some can import.
	if r.Settings == "" || t.dir == r.Dir {
		if err := o.checkTypes(builds[0].graph); err != nil {
			return nil, err
		}
	}
	var modules []project.Module
	for _, b := range builds {
		cfg, own := o.Config, mainModules(b.graph)
		if o.source.File != "" {
			cfg = config.Anchor(cfg, filepath.Dir(o.source.File), own...)
		}
		if err := r.analyze(t, b, cfg); err != nil {
			return nil, err
		}
		modules = append(modules, own...)
	}
	o.Run, o.scope, o.Modules = mergeBuilds(builds), scopeOf(builds), dirsOf(modules)
	for _, change := range o.Config.Narrowing() {
		o.Run.Narrowing = append(o.Run.Narrowing, result.Setting{File: o.source.File, Key: change.Key, Value: change.Value})
	}
	return o, o.listUnchecked(t, builds, modules)
}

// mainModules returns the main modules of the graph's roots, by directory.
func mainModules(graph *load.Graph) []project.Module {
	byDir := make(map[string]project.Module)
	for _, p := range graph.Roots {
		if p.FirstParty() {
			byDir[p.Module.Dir] = project.Module{Dir: p.Module.Dir, Path: p.Module.Path}
		}
	}
	return slices.SortedFunc(maps.Values(byDir), func(a, b project.Module) int { return strings.Compare(a.Dir, b.Dir) })
}

func dirsOf(modules []project.Module) (dirs []string) {
	for _, m := range modules {
		dirs = append(dirs, m.Dir)
	}
	return listset.Sorted(dirs)
}

// chooseRoots gives each build the packages to check, and counts those that are
// outside the main modules. A pattern need only match in one of the builds.
func chooseRoots(builds []*build, patterns []string) (foreign int, err error) {
	unmatched := slices.Clone(builds[0].graph.Unmatched)
	hasFiles := make(map[string]bool)
	for _, b := range builds {
		unmatched = slices.DeleteFunc(unmatched, func(pattern string) bool { return !slices.Contains(b.graph.Unmatched, pattern) })
		for _, p := range b.graph.Roots {
			hasFiles[p.Path] = hasFiles[p.Path] || len(p.Files) > 0
		}
	}
	if len(unmatched) > 0 {
		return 0, fmt.Errorf("%q %ws", unmatched[0], errNothingToCheck)
	}

	outside := make(map[string]bool)
	var own, standard bool
	for _, b := range builds {
		for _, p := range b.graph.Roots {
			switch {
			case len(p.Files) == 0 && (p.Err == nil || hasFiles[p.Path]): // only tests, or for another build
			case p.FirstParty() || p.Err != nil:
				b.roots, own = append(b.roots, p), true
			default:
				outside[p.Path], standard = true, standard || p.Standard
			}
		}
	}
	switch {
	case own || standard:
		return len(outside), nil
	case len(outside) == 0:
		return 0, fmt.Errorf("%s %w with files other than tests", strings.Join(patterns, " "), errNothingToCheck)
	}
	return 0, fmt.Errorf("%s is not in the main module; run adaptlint in the module that holds it", slices.Sorted(maps.Keys(outside))[0])
}
