package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/report/output"
	"github.com/adaptlint/adaptlint/internal/report/review"
	"github.com/adaptlint/adaptlint/internal/report/revision"
	"github.com/adaptlint/adaptlint/internal/report/rewrite"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A reviewer checks the working tree and the commit that it forked from.
type reviewer struct {
	*command
	base *revision.Copy
}

// review compares the working tree with its merge base.
func (c *command) review() (passed bool, err error) {
	// Paths are compared as text with the root of the working tree, so they must hold no links.
	if c.Dir, err = realPath(c.Dir); err != nil {
		return false, err
	}
	work := os.Getenv("GOWORK") // which the go command compares with the directory
	files := []*string{&c.Settings, &c.baseline}
	if filepath.IsAbs(work) {
		files = append(files, &work)
	}
	for _, file := range files {
		if *file != "" {
			dir, err := realPath(filepath.Dir(*file))
			if err != nil {
				return false, err
			}
			*file = filepath.Join(dir, filepath.Base(*file))
		}
	}
	defer setEnv("GOWORK=" + work)()
	r, err := c.compare()
	if err != nil {
		return false, err
	}

	if err := c.stdout.Review(c.format, r); err != nil {
		return false, err
	}
	closing := output.ClosingLine(r.Standing)
	if c.format != "text" && c.format != "markdown" { // those two start with the summary
		closing += "\n" + output.ReviewSummary(r)
	} else if r.Blocked() { // the closing line alone could say "0 findings"
		closing += "\nadaptlint: the review blocks this change"
	}
	if err := c.stderr.Printf("%s\n", closing); err != nil {
		return false, err
	}
	return r.Passed(), incomplete(r.Failed)
}

func realPath(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// compare removes the copy of the base before it returns, also on an interrupt.
func (c *command) compare() (_ *review.Review, err error) {
	ctx, stop := rewrite.HoldInterrupts()
	defer stop()
	base, err := revision.ForkPoint(ctx, c.Dir, c.revision)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, base.Remove()) }()

	// A check cannot be cancelled, but writes nothing that needs undoing.
	var r *review.Review
	done := make(chan error, 1)
	go func() {
		var err error
		r, err = reviewer{c, base}.judge()
		done <- err
	}()
	select {
	case err := <-done:
		return r, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (r reviewer) judge() (*review.Review, error) {
	head, err := r.drive("working tree: ", r.Options)
	if err != nil {
		return nil, err
	}
	modules, err := r.modules(head)
	if err != nil {
		return nil, err
	}
	base, err := r.checkBase(modules)
	if err != nil {
		return nil, err
	}

	in := review.Input{
		Fork:       review.Fork{Revision: r.revision, Commit: r.base.Commit},
		Base:       base.run,
		Head:       head.Run,
		Standing:   withBaselines(head.Run, modules, head.Config.Locked),
		Shortfalls: head.Shortfalls,
		Accepted:   r.acceptSettings,

		BrokenSettings: base.brokenSettings,
		Borrowed:       r.base.Borrowed,
		Unseen:         r.base.Unseen,
	}
	for i, m := range modules {
		before := base.modules[i].Settings
		if base.modules[i].home != m.home { // so the same pattern now excludes something else
			before.Config.Exclude = slices.DeleteFunc(slices.Clone(before.Config.Exclude), config.IsRelative)
		}
		in.Modules = append(in.Modules, review.Module{Dir: m.dir, Base: before, Head: m.Settings})
	}
	if !r.acceptSettings {
		if in.Held, err = r.holdToBase(in.Modules, base.modules); err != nil {
			return nil, fmt.Errorf("under the settings of the base, the working tree cannot be checked: %w\nIf an owner approves the change to the settings, run the review with -accept-settings", err)
		}
	}
	return review.Compare(in), nil
}

// holdToBase checks again, with the settings that they had in the
// base, the modules whose own are looser. Those that shared a file share a run.
func (r reviewer) holdToBase(modules []review.Module, before []module) (held []*result.Run, err error) {
	owner := owners(before)
	groups := make(map[string][]int) // by settings file
	var files []string
	for i, m := range modules {
		if file := m.Base.File; m.Looser() {
			if groups[file] = append(groups[file], i); len(groups[file]) == 1 {
				files = append(files, file)
			}
		}
	}
	for _, file := range files {
		group, opts := groups[file], r.Options
		first := before[group[0]]
		if opts.Config, opts.Settings = &first.Config, ""; file != "" {
			opts.Settings = filepath.Join(first.dir, first.home, filepath.Base(file)) // its place in the working tree
		}
		if r.AllModules && group[0] != 0 {
			opts.Patterns = nil
			for _, i := range group {
				opts.Patterns = append(opts.Patterns, filepath.Join(modules[i].Dir, "..."))
			}
		}
		var outcome *driver.Outcome
		if outcome, err = r.drive("under the base's settings: ", opts); err != nil {
			return nil, err
		}
		held = append(held, part(outcome.Run, func(file string) bool { return slices.Contains(group, owner(file)) }))
	}
	return held, nil
}
