package cli

import (
	"fmt"
	"path/filepath"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/report/baseline"
	"github.com/adaptlint/adaptlint/internal/report/fix"
	"github.com/adaptlint/adaptlint/internal/report/output"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// check runs a check or a report.
func (c *command) check() (clean bool, err error) {
	outcome, stale, err := c.analyze()
	if err != nil {
		return false, err
	}
	if c.fix && !c.diff {
		changed, err := c.applyFixes(outcome)
		if err != nil {
			return false, err
		}
		if changed { // what remains has moved
			if outcome, stale, err = c.analyze(); err != nil {
				return false, err
			}
		}
	}
	if err := c.print(outcome); err != nil {
		return false, err
	}

	for _, entry := range stale {
		c.notef("stale baseline entry: %s", entry)
	}
	if outcome.Foreign > 0 {
		c.notef("not checked: %s outside the main module", count(outcome.Foreign, "package", "packages"))
	}
	found, want := countAdapters(outcome.Run), outcome.Config.MinAdapters
	if found < want {
		c.notef("found %s, but min-adapters is %d", count(found, "adapter", "adapters"), want)
	}
	_, err = fmt.Fprintln(c.stderr, output.ClosingLine(outcome.Run))
	return len(outcome.Run.Findings) == 0 && found >= want, err
}

// analyze runs the suite, and sets aside what the baseline waives.
func (c *command) analyze() (outcome *driver.Outcome, stale []baseline.Entry, err error) {
	known := new(baseline.File)
	if c.baseline != "" {
		if known, err = baseline.Read(c.baseline); err != nil {
			return nil, nil, err
		}
	}

	progress := output.NewProgress(c.stderr)
	progress.Update("listing packages")
	outcome, err = driver.Run(driver.Options{
		Dir:       c.dir,
		Patterns:  c.args,
		Tags:      c.tags,
		Settings:  c.config,
		Analyzers: c.analyzers,
		Progress:  func(done, total int) { progress.Update(fmt.Sprintf("checking package %d of %d", done, total)) },
	})
	progress.Done()
	if err != nil {
		return nil, nil, err
	}

	run, locked := outcome.Run, outcome.Config.Locked
	if c.writeBaseline == "" {
		return outcome, known.Apply(run, locked), nil
	}
	// The run goes on as the next one will, with only locked findings left.
	if err := baseline.Write(c.writeBaseline, run, locked); err != nil {
		return nil, nil, err
	}
	if known, err = baseline.Read(c.writeBaseline); err != nil {
		return nil, nil, err
	}
	before := len(run.Findings)
	stale = known.Apply(run, locked)
	c.notef("recorded %s in %s", count(before-len(run.Findings), "finding", "findings"), c.writeBaseline)
	return outcome, stale, nil
}

func (c *command) print(outcome *driver.Outcome) error {
	opts, _ := output.Terminal(c.stdout)
	switch {
	case c.diff:
		return c.printDiff(outcome)
	case c.subcommand == "report":
		return output.Report(c.stdout, c.format, outcome.Run, opts)
	}
	return output.Check(c.stdout, c.format, outcome.Run, opts)
}

func planFixes(outcome *driver.Outcome) (changes []fix.Change, applied int, err error) {
	var fixes []result.Fix
	for _, f := range outcome.Run.Findings {
		if len(f.Fixes) > 0 {
			fixes = append(fixes, f.Fixes[0]) // any others are alternatives
		}
	}
	return fix.Plan(fixes)
}

func (c *command) applyFixes(outcome *driver.Outcome) (changed bool, err error) {
	changes, applied, err := planFixes(outcome)
	if err != nil {
		return false, err
	}
	if err := fix.Write(changes); err != nil {
		return false, err
	}
	c.notef("applied %s to %s", count(applied, "fix", "fixes"), count(len(changes), "file", "files"))
	return len(changes) > 0, nil
}

func (c *command) printDiff(outcome *driver.Outcome) error {
	changes, _, err := planFixes(outcome)
	if err != nil {
		return err
	}
	for _, change := range changes {
		name := change.File
		if rel, err := filepath.Rel(outcome.Run.Dir, name); err == nil {
			name = filepath.ToSlash(rel)
		}
		if _, err := c.stdout.Write(diff.Diff("a/"+name, change.Old, "b/"+name, change.New)); err != nil {
			return err
		}
	}
	return nil
}

// countAdapters leaves out bridges: a renamed adapter can turn into one, and
// min-adapters is there to notice.
func countAdapters(run *result.Run) int {
	n := 0
	for _, a := range run.Adapters {
		if a.Kind == result.KindAdapter {
			n++
		}
	}
	return n
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
