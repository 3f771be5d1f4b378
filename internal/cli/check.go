package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/report/baseline"
	"github.com/adaptlint/adaptlint/internal/report/fix"
	"github.com/adaptlint/adaptlint/internal/report/output"
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// check runs a check or a report.
func (c *command) check() (clean bool, err error) {
	outcome, stale, err := c.analyze(c.checkOnce)
	if err != nil {
		return false, err
	}
	if c.fix && !c.diff {
		changed, err := c.applyFixes(outcome.Run)
		if err != nil {
			return false, err
		}
		if changed { // what remains has moved
			if outcome, stale, err = c.analyze(c.checkOnce); err != nil {
				return false, err
			}
		}
	}
	if err := c.print(outcome.Run); err != nil {
		return false, err
	}

	for _, entry := range stale {
		c.notef("stale baseline entry: %s", entry)
	}
	if outcome.Foreign > 0 {
		c.notef("not checked: %s outside the main module", output.Count(outcome.Foreign, "package", "packages"))
	}
	// Bridges do not count: a renamed adapter can turn into one, and min-adapters
	// is there to notice.
	found, want := outcome.Run.Count(result.KindAdapter), outcome.Config.MinAdapters
	if found < want {
		c.notef("found %s, but min-adapters is %d", output.Count(found, "adapter", "adapters"), want)
	}
	for _, s := range outcome.Shortfalls {
		c.notef("found %s, but min-adapters is %d in %s", output.Count(s.Found, "adapter", "adapters"), s.Want, c.shortenPaths(s.File))
	}
	if err := c.stderr.Printf("%s\n", output.ClosingLine(outcome.Run)); err != nil {
		return false, err
	}
	return len(outcome.Run.Findings) == 0 && found >= want && len(outcome.Shortfalls) == 0, incomplete(outcome.Run.Unchecked.Failed)
}

// incomplete returns an error if -keep-going passed over some package.
func incomplete(failures []result.Failure) error {
	if len(failures) == 0 {
		return nil
	}
	lines := []string{"could not check " + output.Count(len(failures), "package", "packages") + ":"}
	for _, failed := range failures {
		if strings.HasPrefix(failed.Reason, failed.Package+" ") {
			lines = append(lines, failed.Reason)
		} else {
			lines = append(lines, failed.Package+": "+failed.Reason)
		}
	}
	return errors.New(strings.Join(lines, "\n"))
}

// drive runs the suite, with a progress line that starts with stage.
func (c *command) drive(stage string, opts driver.Options) (*driver.Outcome, error) {
	progress := c.stderr.Progress()
	defer progress.Done()
	progress.Update(stage + "listing packages")
	opts.Progress = func(done, total int) { progress.Update(fmt.Sprintf("%schecking package %d of %d", stage, done, total)) }
	return driver.Run(opts)
}

func (c *command) checkOnce() (*driver.Outcome, error) { return c.drive("", c.Options) }

// analyze runs a check or a probe, and sets aside what the baselines waive.
func (c *command) analyze(run func() (*driver.Outcome, error)) (outcome *driver.Outcome, stale []baseline.Entry, err error) {
	if c.baseline != "" { // so that a slip shows before a long load
		if _, err := baseline.Read(c.baseline); err != nil {
			return nil, nil, err
		}
	}
	if outcome, err = run(); err != nil {
		return nil, nil, err
	}
	if c.writeBaseline != "" {
		return outcome, nil, c.record(outcome)
	}
	modules, err := c.modules(outcome)
	if err != nil {
		return nil, nil, err
	}
	return outcome, applyBaselines(outcome.Run, modules, outcome.Config.Locked), nil
}

// record writes the baseline. The run then goes on as the next one will, with
// only locked findings left.
func (c *command) record(outcome *driver.Outcome) error {
	run, locked := outcome.Run, outcome.Config.Locked
	kept, err := baseline.Write(c.writeBaseline, run, locked, outcome.Checked())
	if err != nil {
		return err
	}
	known, err := baseline.Read(c.writeBaseline)
	if err != nil {
		return err
	}
	before := len(run.Findings)
	known.Apply(run, locked)
	c.notef("recorded %s in %s", output.Count(before-len(run.Findings), "finding", "findings"), c.writeBaseline)
	if len(kept) > 0 {
		c.notef("kept %s, for packages, builds or analyzers that this run did not check", output.Count(len(kept), "entry", "entries"))
	}
	return nil
}

func (c *command) print(run *result.Run) error {
	switch {
	case c.diff:
		return c.printDiff(run)
	case c.subcommand == "report":
		return c.stdout.Report(c.format, run)
	}
	return c.stdout.Check(c.format, run)
}

func planFixes(run *result.Run) (changes []fix.Change, applied int, err error) {
	var fixes []result.Fix
	for _, f := range run.Findings {
		if len(f.Fixes) > 0 {
			fixes = append(fixes, f.Fixes[0]) // any others are alternatives
		}
	}
	return fix.Plan(fixes)
}

func (c *command) applyFixes(run *result.Run) (changed bool, err error) {
	changes, applied, err := planFixes(run)
	if err != nil {
		return false, err
	}
	if err := fix.Write(changes); err != nil {
		return false, err
	}
	c.notef("applied %s to %s", output.Count(applied, "fix", "fixes"), output.Count(len(changes), "file", "files"))
	return len(changes) > 0, nil
}

func (c *command) printDiff(run *result.Run) error {
	changes, _, err := planFixes(run)
	if err != nil {
		return err
	}
	for _, change := range changes {
		if err := c.stdout.Patch(project.Relative(run.Dir, change.File), change.Old, change.New); err != nil {
			return err
		}
	}
	return nil
}
