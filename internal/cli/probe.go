package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"syscall"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/hosts"
	"github.com/adaptlint/adaptlint/internal/probe"
	"github.com/adaptlint/adaptlint/internal/report/output"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// addProbeFlags adds the flags that only a probe takes.
func addProbeFlags(fs *flag.FlagSet, p *probe.Options) {
	fs.Func("run", "", func(pattern string) (err error) {
		p.Match, err = regexp.Compile(pattern)
		return err
	})
	fs.Func("tools", "", func(file string) error {
		p.ToolFiles = append(p.ToolFiles, file)
		return nil
	})
	fs.Func("host", "", func(name string) (err error) {
		p.Host, err = hosts.Named(name)
		return err
	})
	fs.BoolVar(&p.Tests, "write-tests", false, "")
}

// probe runs the converters.
func (c *command) probe() (clean bool, err error) {
	var probed *probe.Outcome
	outcome, stale, err := c.analyze(func() (*driver.Outcome, error) {
		if probed, err = c.runProbe(); err != nil {
			return nil, err
		}
		return probed.Outcome, nil
	})
	if err != nil {
		return false, err
	}
	run := outcome.Run
	if err := c.stdout.Probe(c.format, run); err != nil {
		return false, err
	}
	if summary := os.Getenv("GITHUB_STEP_SUMMARY"); summary != "" && c.format == "github" {
		if err := appendSummary(summary, run); err != nil {
			return false, err
		}
	}
	for _, entry := range stale {
		c.notef("stale baseline entry: %s", entry)
	}
	c.noteUnshown(run)
	if c.probing.Tests {
		err = c.writeTests(probed)
	}
	if err := c.stderr.Printf("%s\n", output.ProbeClosingLine(run)); err != nil {
		return false, err
	}
	return len(run.Findings) == 0, errors.Join(err, incomplete(run.Unchecked.Failed), c.nothingProbed(run))
}

// appendSummary adds the results to the summary of a GitHub job, which spares that a second run.
func appendSummary(name string, run *result.Run) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(output.NewStream(file).Probe("markdown", run), file.Close())
}

func (c *command) runProbe() (*probe.Outcome, error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	progress := c.stderr.Progress()
	defer progress.Done()
	progress.Update("listing packages")

	opts := c.probing
	opts.Options, opts.Status = c.Options, progress.Update
	opts.Progress = func(done, total int) { progress.Update(fmt.Sprintf("checking package %d of %d", done, total)) }
	return probe.Run(ctx, opts)
}

// noteUnshown names what was not tried, in the formats that have a place only for findings.
func (c *command) noteUnshown(run *result.Run) {
	if c.format != "sarif" && c.format != "github" {
		return
	}
	for _, converter := range run.Probe.Converters {
		if converter.Skipped != "" {
			c.notef("skipped %s: %s", converter.Name, converter.Skipped)
		}
	}
	for _, tool := range run.Probe.SetAside {
		c.notef("set the tool %s aside: %s", tool.Name, tool.Reason)
	}
}

// nothingProbed returns an error if no converter was called, since silence must not look like approval.
func (c *command) nothingProbed(run *result.Run) error {
	switch converters := run.Probe.Converters; {
	case slices.ContainsFunc(converters, func(c result.Converter) bool { return c.Skipped == "" }):
		return nil
	case len(converters) > 0:
		return errors.New("could probe nothing: every converter was skipped")
	case c.probing.Match != nil:
		return fmt.Errorf("could probe nothing: no converter matches -run %s; 'adaptlint report' lists them", c.probing.Match)
	}
	return errors.New("could probe nothing: found no adapter or bridge")
}

// writeTests writes a test for each finding that stands.
func (c *command) writeTests(probed *probe.Outcome) error {
	for _, f := range probed.Run.Findings {
		test := probed.Tests[f.Witness]
		switch err := test.Write(); {
		case test.Err != nil:
			c.notef("wrote no %s: %v", c.shortenPaths(test.File), err)
		case errors.Is(err, fs.ErrExist):
			c.notef("left %s as it is", c.shortenPaths(test.File))
		case err != nil:
			return err
		default:
			c.notef("wrote %s", c.shortenPaths(test.File))
		}
	}
	return nil
}
