// Package driver runs the suite over a project, from patterns to a result.
package driver

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/driver/toolchain"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
)

// Options says what to check. The zero value checks ./... with the project's
// own settings.
type Options struct {
	Dir      string // where patterns are matched; the working directory if empty
	Patterns []string
	Tags     string // build tags, as for go build
	// AllModules checks every module within the patterns, which must be trees of
	// directories such as ./..., each under its own settings.
	AllModules bool
	// KeepGoing lists the packages that cannot be checked in the run's
	// Unchecked.Failed, where they would otherwise be an error.
	KeepGoing bool
	// Settings names a settings file to use in place of the project's.
	Settings string
	// Config, if not nil, is the settings, in place of any file. Settings, which
	// must then be absolute, says only where they stand.
	Config *config.Config
	// Analyzers holds the -<analyzer> flags that were given.
	Analyzers map[string]bool
	// Enable names analyzers to run as well as those otherwise chosen.
	Enable []string
	// Inspect, if not nil, is shown the subjects of each package in turn.
	// No package's result is then taken from the cache.
	Inspect func(*subject.Set)
	// Survey, if not nil, is also shown each package's subjects, but what it returns is
	// cached, and so may depend on nothing else. It is for code that is to be run: only
	// this machine's build is checked.
	Survey func(*subject.Set) []byte
	// CacheDir is where to keep results for later runs; see [CacheDir]. If it is
	// empty, none are kept.
	CacheDir string
	// Progress, if not nil, is told how many packages have been checked.
	Progress func(done, total int)
}

// An Outcome is a run with what the command needs to act on it.
type Outcome struct {
	Run *result.Run
	// Config is the settings of the packages or, with AllModules, those of the
	// directory with the locks of every module.
	Config config.Config
	// Modules holds the directories whose settings govern the packages checked.
	Modules []string
	// Shortfalls lists, with AllModules, the modules that have fewer adapters
	// than settings other than Config ask for.
	Shortfalls []result.Shortfall
	// Foreign counts the packages that matched but were not checked, as they
	// belong to no main module.
	Foreign int
	// Surveys holds what [Options.Survey] returned.
	Surveys []Survey

	scope
	source    config.Source // of Config
	selective bool          // flags have chosen among the analyzers
}

// A Survey is what [Options.Survey] returned for one package.
type Survey struct {
	Site
	Data []byte
}

// A Site says where a package is, and how to run the go command on it.
type Site struct {
	Dir         string
	Module      *analysis.Module
	CommandDir  string
	NoWorkspace bool // go.work is to be ignored
}

// Check runs the suite. It fails if any package could not be checked, unless it
// is told to keep going.
func Check(opts Options) (*result.Run, error) {
	outcome, err := Run(opts)
	if err != nil {
		return nil, err
	}
	return outcome.Run, nil
}

// Run is like [Check], but returns more.
func Run(opts Options) (outcome *Outcome, err error) {
	if opts.Dir, err = filepath.Abs(opts.Dir); err != nil {
		return nil, err
	}
	if info, err := os.Stat(opts.Dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a directory", opts.Dir)
	}
	if len(opts.Patterns) == 0 {
		opts.Patterns = []string{"./..."}
	}
	r := &runner{Options: opts}
	if opts.Inspect == nil {
		r.cache = load.OpenCache(opts.CacheDir)
	}
	defer r.cache.Trim()
	if opts.AllModules {
		outcome, err = r.checkModules()
	} else {
		outcome, err = r.check(target{dir: r.Dir, patterns: r.Patterns})
	}
	if err != nil {
		return nil, err
	}
	outcome.Surveys = r.surveys
	outcome.selective = len(opts.Analyzers) > 0
	run := outcome.Run
	run.Dir, run.Root, run.Version = opts.Dir, project.Top(opts.Dir), toolchain.Version()
	return outcome, nil
}

// A runner carries out one run.
type runner struct {
	Options
	cache   *load.Cache
	surveys []Survey
}

func (r *runner) checkModules() (*Outcome, error) {
	targets, err := moduleTargets(r.Dir, r.Patterns)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{scope: scopeOf(nil)}
	if outcome.Config, outcome.source, err = r.settingsFor([]string{r.Dir}); err != nil {
		return nil, err
	}
	var runs []*result.Run
	var minimums []result.Shortfall
	for _, t := range targets {
		checked, err := r.check(t)
		switch _, unlisted := errors.AsType[listError](err); {
		case errors.Is(err, errNothingToCheck):
			continue
		case unlisted && r.KeepGoing:
			failure := result.Failure{Package: t.pattern(r.Dir), Reason: err.Error()}
			runs = append(runs, &result.Run{Unchecked: result.Unchecked{Failed: []result.Failure{failure}}})
			continue
		case err != nil:
			return nil, fmt.Errorf("%s: %w", t.pattern(r.Dir), err)
		}
		runs, outcome.Modules = append(runs, checked.Run), append(outcome.Modules, t.dir)
		outcome.add(checked.scope)
		outcome.Config.Locked = listset.Sorted(outcome.Config.Locked, checked.Config.Locked)
		if checked.source.File != outcome.source.File {
			minimums = countTowards(minimums, checked)
		}
	}
	if len(runs) == 0 {
		return nil, fmt.Errorf("found no module with Go files in %s or below it", r.Dir)
	}
	outcome.Run = merge(runs)
	outcome.Shortfalls = slices.DeleteFunc(minimums, func(s result.Shortfall) bool { return s.Found >= s.Want })
	return outcome, nil
}

// countTowards adds a module's adapters to the count for its settings file, which
// several modules may share.
func countTowards(counts []result.Shortfall, module *Outcome) []result.Shortfall {
	i := slices.IndexFunc(counts, func(c result.Shortfall) bool { return c.File == module.source.File })
	if i < 0 {
		i, counts = len(counts), append(counts, result.Shortfall{File: module.source.File})
	}
	counts[i].Want = max(counts[i].Want, module.Config.MinAdapters)
	counts[i].Found += module.Run.Count(result.KindAdapter)
	return counts
}

// CacheDir returns the directory of the command's cache: the one that
// ADAPTLINT_CACHE names, or else one in the user's. It is empty if that variable
// is "off", or if the user has no such directory.
func CacheDir() string {
	if dir := os.Getenv("ADAPTLINT_CACHE"); dir == "off" {
		return ""
	} else if dir != "" {
		return dir
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "adaptlint")
}
