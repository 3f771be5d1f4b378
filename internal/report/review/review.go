// Package review compares two checks of a project: that of the base from which a
// change forked, and that of the working tree.
package review

import (
	"path/filepath"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/report/baseline"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// Settings are those of one module in one tree.
type Settings struct {
	File     string // or "" for the defaults
	Config   config.Config
	Baseline baseline.File
}

// A Module is a module of the working tree, with its settings in each tree.
type Module struct {
	Dir        string
	Base, Head Settings
}

// A Fork is the base of a change.
type Fork struct {
	Revision string // as the user named it
	Commit   string // at which the change forked from that
}

// Input is what there is to compare.
type Input struct {
	Fork Fork
	// The runs know nothing of the baselines, so that editing those changes no verdict
	// and makes no finding new.
	Base, Head *result.Run
	// Standing is Head with its baselines applied, as a check gives it.
	Standing *result.Run
	// Modules starts with the one whose settings govern the run as a whole.
	Modules []Module
	// Held holds checks of the working tree under the base's settings, for the
	// modules whose own are looser.
	Held []*result.Run
	// Shortfalls lists the working tree's other settings files whose min-adapters is not met.
	Shortfalls []result.Shortfall
	// Accepted says that an owner has approved the change to the settings.
	Accepted bool
	// BrokenSettings says what is wrong with the base's settings, if the base was
	// checked under those of the working tree.
	BrokenSettings string
	// Borrowed lists the files that git ignores, which the base took from the working
	// tree, and Unseen the changed files that a sparse checkout leaves out.
	Borrowed, Unseen []string
}

// A Review is how a change moves what is found and proved. Its paths are those
// of the working tree.
type Review struct {
	Fork Fork
	// Run is that of the working tree, with its own settings and no baseline, and
	// Standing the same with its baselines.
	Run, Standing *result.Run
	// New holds the findings that the change brings, each with only the adapters
	// for which it is new.
	New []result.Finding
	// Hidden holds more of them, which show only under the base's settings.
	Hidden []result.Finding
	// Mended holds the findings that are gone, with their lines in the base.
	Mended  []result.Finding
	Changes []Change
	// Failed holds the packages that some check passed over, as they do not load.
	Failed []result.Failure
}

// A Kind is a sort of [Change].
type Kind string

// The kinds.
const (
	Setting      Kind = "setting"
	Baseline     Kind = "baseline"
	Adapter      Kind = "adapter"
	Verdict      Kind = "verdict"
	Waiver       Kind = "waiver"
	Allowance    Kind = "allowance"
	Resolver     Kind = "resolver"
	OutsideInput Kind = "input"
	Capability   Kind = "capability"
	Unchecked    Kind = "unchecked"
)

// A Change is a difference other than a finding. Its subject and text make a
// sentence.
type Change struct {
	result.Position
	Kind     Kind
	Analyzer string // if it concerns just one
	// Function is the full name of the function that it is about, if any, and
	// Subject otherwise a setting or a path.
	Function, Subject string
	Text              string
	// Blocks says that it weakens the gate, and so fails the review.
	Blocks bool
}

// Passed reports whether all was checked, and the change may be merged.
func (r *Review) Passed() bool { return !r.Blocked() && len(r.Failed) == 0 }

// Blocked reports whether the change brings a finding or weakens the gate.
func (r *Review) Blocked() bool {
	return len(r.New)+len(r.Hidden) > 0 || slices.ContainsFunc(r.Changes, func(c Change) bool { return c.Blocks })
}

// A comparison is a review in the making.
type comparison struct {
	Input
	review Review

	sources sources
	// before and after hold the adapters of the base and the head by name.
	before, after map[string]result.Adapter
	// successor maps the names of the base's adapters to those they now have.
	successor map[string]string
	// functions maps those of the other functions that still exist likewise.
	functions map[string]string
	seen      map[Change]bool
}

// Compare reviews a change. The files of both trees must still exist.
func Compare(in Input) *Review {
	c := &comparison{Input: in, sources: make(sources), before: byName(in.Base), after: byName(in.Head), seen: make(map[Change]bool)}
	c.review = Review{Fork: in.Fork, Run: in.Head, Standing: in.Standing}
	c.migrateBaselines()
	c.followFunctions()
	c.pairAdapters()
	c.compareSettings()
	c.compareAdapters()
	c.compareUnchecked()
	c.compareFindings()
	return &c.review
}

func byName(run *result.Run) map[string]result.Adapter {
	adapters := make(map[string]result.Adapter)
	for _, a := range run.Adapters {
		adapters[a.Name] = a
	}
	return adapters
}

// add drops a repetition, as when two modules share their settings.
func (c *comparison) add(change Change) {
	if !c.seen[change] {
		c.seen[change] = true
		c.review.Changes = append(c.review.Changes, change)
	}
}

// inHead returns the place in the working tree of a path in the base.
func (c *comparison) inHead(path string) string { return rebase(path, c.Base.Root, c.Head.Root) }

// inBase is the inverse of inHead.
func (c *comparison) inBase(path string) string { return rebase(path, c.Head.Root, c.Base.Root) }

func rebase(path, from, to string) string {
	if rel, ok := project.Below(from, path); ok {
		return filepath.Join(to, rel)
	}
	return path
}

// shown returns a path of the working tree as the output gives paths.
func (c *comparison) shown(path string) string { return project.Relative(c.Head.Dir, path) }

// moduleOf returns the module that governs a file of the working tree.
func (c *comparison) moduleOf(file string) Module {
	module, depth := c.Modules[0], 0
	for _, m := range c.Modules {
		if _, ok := project.Below(m.Dir, file); ok && len(m.Dir) > depth {
			module, depth = m, len(m.Dir)
		}
	}
	return module
}

// locked returns the analyzers that the gate locks for a file of the working tree.
func (c *comparison) locked(file string) []string {
	module := c.moduleOf(file)
	if c.Accepted {
		return listset.Intersect(module.Base.Config.Locked, module.Head.Config.Locked)
	}
	return module.Base.Config.Locked
}
