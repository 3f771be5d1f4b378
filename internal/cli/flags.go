package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/report/output"
	"github.com/adaptlint/adaptlint/internal/suite/config"
)

const usage = `adaptlint checks Go code that adapts tools and agents to a host framework.

Usage:
  adaptlint [flags] [packages]         check; ./... if none is named
  adaptlint report [flags] [packages]  show every adapter against every rule
  adaptlint trace FUNC [packages]      show what the engine saw in one function
  adaptlint explain [analyzer]         say what a rule wants, and why
  adaptlint version
  go vet -vettool=$(which adaptlint) [packages]

Flags:
  -C dir                run as if started in dir
  -tags list            build tags, separated by commas
  -config file          read the settings from file
  -format name          for a check: %s
                        for a report: %s
  -fix                  apply the suggested fixes
  -diff                 print the suggested fixes as a diff; change nothing
  -baseline file        waive the findings that file records
  -write-baseline file  record the findings in file
  -<analyzer>           run only the analyzers so named
  -<analyzer>=false     run all but those

Exit code: 0 if nothing was found, 1 for findings, 2 if it could not check.

`

var subcommands = []string{"report", "trace", "explain", "version", "help"}

func (c *command) help() error {
	if _, err := fmt.Fprintf(c.stdout, usage, strings.Join(output.CheckFormats, ", "), strings.Join(output.ReportFormats, ", ")); err != nil {
		return err
	}
	c.args = nil
	return c.explain()
}

func (c *command) flagSet() *flag.FlagSet {
	fs := flag.NewFlagSet("adaptlint", flag.ContinueOnError)
	fs.SetOutput(io.Discard) // the descriptions are in usage
	fs.StringVar(&c.dir, "C", "", "")
	fs.StringVar(&c.tags, "tags", "", "")
	fs.StringVar(&c.config, "config", "", "")
	fs.StringVar(&c.format, "format", "text", "")
	fs.BoolVar(&c.fix, "fix", false, "")
	fs.BoolVar(&c.diff, "diff", false, "")
	fs.StringVar(&c.baseline, "baseline", "", "")
	fs.StringVar(&c.writeBaseline, "write-baseline", "", "")
	fs.BoolVar(&c.version, "version", false, "")
	c.analyzers = make(map[string]bool)
	for _, name := range config.Analyzers {
		fs.BoolFunc(name, "", func(value string) (err error) {
			if c.analyzers[name], err = strconv.ParseBool(value); err != nil {
				return errors.New("want true or false")
			}
			return nil
		})
	}
	return fs
}

// parse reads the arguments, among which flags may stand anywhere.
func (c *command) parse(args []string) error {
	fs := c.flagSet()
	for len(args) > 0 {
		if err := fs.Parse(args); err != nil {
			return suggestFlag(fs, err)
		}
		if args = fs.Args(); len(args) > 0 {
			c.args, args = append(c.args, args[0]), args[1:]
		}
	}
	if len(c.args) > 0 && slices.Contains(subcommands, c.args[0]) {
		c.subcommand, c.args = c.args[0], c.args[1:]
	}
	if c.version {
		c.subcommand, c.args = "version", nil
	}
	for _, file := range []*string{&c.config, &c.baseline, &c.writeBaseline} {
		if *file != "" && !filepath.IsAbs(*file) {
			*file = filepath.Join(c.dir, *file)
		}
	}
	return c.validate()
}

// suggestFlag adds the nearest valid name to the error for an unknown flag.
func suggestFlag(fs *flag.FlagSet, err error) error {
	name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	if !unknown {
		return err
	}
	if slices.Contains(output.CheckFormats, name) {
		return fmt.Errorf("unknown flag -%s; did you mean -format %[1]s?", name)
	}
	var names []string
	fs.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
	return fmt.Errorf("unknown flag -%s; did you mean -%s?", name, config.Nearest(name, names))
}

func (c *command) validate() error {
	formats := output.CheckFormats
	if c.subcommand == "report" {
		formats = output.ReportFormats
	}
	switch fixing := c.fix || c.diff; {
	case c.subcommand == "help":
		return flag.ErrHelp
	case c.subcommand == "version" && len(c.args) > 0:
		return errors.New("version takes no arguments")
	case c.subcommand == "explain" && len(c.args) > 1:
		return errors.New("explain takes one analyzer")
	case !slices.Contains(formats, c.format):
		return fmt.Errorf("unknown format %q; want one of %s", c.format, strings.Join(formats, ", "))
	case fixing && c.subcommand != "":
		return fmt.Errorf("-fix and -diff belong to a check, not to %s", c.subcommand)
	case c.diff && c.format != "text":
		return errors.New("-diff and -format cannot be used together")
	case c.writeBaseline != "" && (fixing || c.baseline != ""):
		return errors.New("-write-baseline cannot be used with -baseline, -fix or -diff")
	}
	return nil
}
