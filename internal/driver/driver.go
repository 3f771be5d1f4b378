// Package driver runs the suite over a project, from patterns to a result.
package driver

import (
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/passes"
)

// Options says what to check. The zero value checks ./... with the project's
// own settings.
type Options struct {
	Dir      string // where patterns are matched; the working directory if empty
	Patterns []string
	Tags     string // build tags, as for go build
	// Settings names a settings file to use in place of the project's.
	Settings string
	// Analyzers holds the -<analyzer> flags that were given.
	Analyzers map[string]bool
	// Progress, if not nil, is told how many packages have been loaded.
	Progress func(done, total int)
}

// An Outcome is a run with what the command needs to act on it.
type Outcome struct {
	Run    *result.Run
	Config config.Config
	// Foreign counts the packages that matched but were not checked, as they
	// belong to no main module.
	Foreign int
}

// Check runs the suite. It fails if any package could not be checked.
func Check(opts Options) (*result.Run, error) {
	outcome, err := Run(opts)
	if err != nil {
		return nil, err
	}
	return outcome.Run, nil
}

// Run is like [Check], but returns more.
func Run(opts Options) (*Outcome, error) {
	dir, err := filepath.Abs(opts.Dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a directory", dir)
	}
	if len(opts.Patterns) == 0 {
		opts.Patterns = []string{"./..."}
	}
	graph, err := load.List(dir, opts.Tags, opts.Patterns)
	if err != nil {
		return nil, err
	}
	own := slices.DeleteFunc(slices.Clone(graph.Roots), func(p *packages.Package) bool { return !load.FirstParty(p) })
	if len(own) == 0 && !slices.ContainsFunc(graph.Roots, load.Standard) {
		return nil, fmt.Errorf("%s is not in the main module; run adaptlint in the module that holds it", graph.Roots[0].PkgPath)
	}
	cfg, err := settings(opts.Settings, graph, own)
	if err != nil {
		return nil, err
	}
	analyzers, err := passes.New(cfg.Select(opts.Analyzers))
	if err != nil {
		return nil, err
	}
	fset := token.NewFileSet()
	parts := make(map[string]result.Run)
	keep := func(path string, results load.Results) { parts[path] = partOf(results) }
	if err := graph.Analyze(fset, analyzers, keep, opts.Progress); err != nil {
		return nil, err
	}
	run := merge(analyzers, parts)
	run.Dir, run.Root, run.Version = dir, project.Top(dir), Version()
	return &Outcome{Run: run, Config: cfg, Foreign: len(graph.Roots) - len(own)}, nil
}

// Version returns the version of adaptlint that this program was built with.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == "github.com/adaptlint/adaptlint" && m.Version != "" {
				return m.Version
			}
		}
	}
	return "(devel)"
}
