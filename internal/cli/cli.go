// Package cli is the adaptlint command: its flags, subcommands and exit codes.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/driver/toolchain"
	"github.com/adaptlint/adaptlint/internal/probe"
	"github.com/adaptlint/adaptlint/internal/report/output"
)

// The exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitError    = 2
)

// Main runs the command with the given arguments, and returns its exit code.
func Main(args []string, stdout, stderr io.Writer) int {
	c := &command{stdout: output.NewStream(stdout), stderr: output.NewStream(stderr)}
	clean, err := c.run(args)
	switch {
	case err != nil:
		c.notef("%s", c.shortenPaths(strings.TrimRight(err.Error(), "\n")))
		return exitError
	case !clean:
		return exitFindings
	}
	return exitClean
}

// A command is one invocation.
type command struct {
	stdout, stderr *output.Stream

	subcommand string   // empty for a check
	revision   string   // for a review
	args       []string // what is left once those and the flags are taken out

	// These are what the flags say.
	driver.Options
	probing                 probe.Options
	format                  string
	fix, diff, version      bool
	baseline, writeBaseline string
	acceptSettings          bool
}

func (c *command) run(args []string) (clean bool, err error) {
	if err := c.parse(args); errors.Is(err, flag.ErrHelp) {
		return true, c.help()
	} else if err != nil {
		return false, fmt.Errorf("%w\nRun 'adaptlint -h' for usage", err)
	}
	switch c.subcommand {
	case "explain":
		return true, c.explain()
	case "probe":
		return c.probe()
	case "review":
		return c.review()
	case "trace":
		return true, c.trace()
	case "version":
		return true, c.stdout.Printf("adaptlint %s %s %s/%s\n", toolchain.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	}
	clean, err = c.check()
	if err != nil && len(c.args) > 0 && strings.HasPrefix(err.Error(), "package "+c.args[0]+" is not in std") {
		err = fmt.Errorf("%w\nFor a directory write ./%s; the subcommands are %s", err, c.args[0], strings.Join(subcommands, ", "))
	}
	return clean, err
}

// shortenPaths makes the paths in a message relative, as those of findings are.
func (c *command) shortenPaths(message string) string {
	dir, err := filepath.Abs(c.Dir)
	if err != nil {
		return message
	}
	return output.ShortenPaths(message, dir)
}

// notef tells the user something that is not part of the results.
func (c *command) notef(format string, args ...any) {
	_ = c.stderr.Printf("adaptlint: "+format+"\n", args...) // there is nowhere else to complain
}
