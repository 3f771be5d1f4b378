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

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/report/output"
	"github.com/adaptlint/adaptlint/internal/suite/config"
)

const usage = `adaptlint checks Go code that converts AI tools and agents between frameworks.

Usage:
  adaptlint [flags] [packages]         check; ./... if none is named
  adaptlint report [flags] [packages]  show every adapter against every rule
  adaptlint review REV [flags] [packages]
                                       show what your branch changes, compared with REV
  adaptlint probe [flags] [packages]   run each converter on sample tools, and show what breaks it
  adaptlint trace FUNC [packages]      show what was followed in one function
  adaptlint explain [analyzer]         say what a rule wants, and why
  adaptlint version
  go vet -vettool=$(which adaptlint) [packages]

Flags:
  -C dir                run as if started in dir
  -tags list            build tags, separated by commas
  -all-modules          check every module at or below the directory
  -keep-going           check the packages that load; the exit code is still 2
  -config file          read the settings from file
  -format name          for a check: %s
                        for a report: %s
                        for a review or a probe: %s
  -fix                  apply the suggested fixes
  -diff                 print the suggested fixes as a diff; change nothing
  -baseline file        waive the findings that file records
  -write-baseline file  record the findings in file
  -accept-settings      for a review: an owner approves the change to the settings
  -enable a,b           run these analyzers as well as the usual ones
  -<analyzer>           run only the analyzers so named
  -<analyzer>=false     run all but those

Flags of a probe, which builds and runs your code as go test does:
  -run regexp           probe only the converters whose names match
  -tools file           also try the tools in file; may be repeated
  -host name            judge for this host, such as openai, if the code shows none
  -write-tests          write a failing Go test for each finding, beside its converter

Exit code: 0 if nothing was found, 1 for findings, 2 if it could not check.

`

var subcommands = []string{"report", "review", "probe", "trace", "explain", "version", "help"}

func (c *command) help() error {
	list := func(formats []string) string { return strings.Join(formats, ", ") }
	if err := c.stdout.Printf(usage, list(output.CheckFormats), list(output.ReportFormats), list(output.ReviewFormats)); err != nil {
		return err
	}
	c.args = nil
	return c.explain()
}

func (c *command) flagSet() *flag.FlagSet {
	fs := flag.NewFlagSet("adaptlint", flag.ContinueOnError)
	fs.SetOutput(io.Discard) // the descriptions are in usage
	fs.StringVar(&c.Dir, "C", "", "")
	fs.StringVar(&c.Tags, "tags", "", "")
	fs.StringVar(&c.Settings, "config", "", "")
	fs.StringVar(&c.format, "format", "text", "")
	fs.BoolVar(&c.fix, "fix", false, "")
	fs.BoolVar(&c.diff, "diff", false, "")
	fs.StringVar(&c.baseline, "baseline", "", "")
	fs.StringVar(&c.writeBaseline, "write-baseline", "", "")
	fs.BoolVar(&c.version, "version", false, "")
	fs.BoolVar(&c.AllModules, "all-modules", false, "")
	fs.BoolVar(&c.KeepGoing, "keep-going", false, "")
	fs.BoolVar(&c.acceptSettings, "accept-settings", false, "")
	addProbeFlags(fs, &c.probing)
	fs.Func("enable", "", func(list string) error {
		for name := range strings.SplitSeq(strings.ToLower(list), ",") {
			if name = strings.TrimSpace(name); name != "" {
				if err := config.CheckAnalyzer(name); err != nil {
					return err
				}
				c.Enable = append(c.Enable, name)
			}
		}
		return nil
	})
	c.Analyzers = make(map[string]bool)
	for _, name := range config.Analyzers {
		fs.BoolFunc(name, "", func(value string) (err error) {
			if c.Analyzers[name], err = strconv.ParseBool(value); err != nil {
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
	if c.subcommand == "review" && len(c.args) > 0 {
		c.revision, c.args = c.args[0], c.args[1:]
	}
	if c.version {
		c.subcommand, c.args = "version", nil
	}
	c.Patterns, c.CacheDir = c.args, driver.CacheDir()
	files := []*string{&c.Settings, &c.baseline, &c.writeBaseline}
	for i := range c.probing.ToolFiles {
		files = append(files, &c.probing.ToolFiles[i])
	}
	for _, file := range files {
		if *file != "" && !filepath.IsAbs(*file) {
			*file = filepath.Join(c.Dir, *file)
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
	switch c.subcommand {
	case "report":
		formats = output.ReportFormats
	case "review":
		formats = output.ReviewFormats
	case "probe":
		formats = output.ProbeFormats
	}
	for _, name := range c.Enable {
		if on, given := c.Analyzers[name]; given && !on {
			return fmt.Errorf("-enable %s and -%[1]s=false cannot be used together", name)
		}
	}
	probing := c.probing.Match != nil || c.probing.ToolFiles != nil || c.probing.Host != nil || c.probing.Tests
	switch fixing := c.fix || c.diff; {
	case c.subcommand == "help":
		return flag.ErrHelp
	case c.subcommand == "version" && len(c.args) > 0:
		return errors.New("version takes no arguments")
	case c.subcommand == "explain" && len(c.args) > 1:
		return errors.New("explain takes one analyzer")
	case c.subcommand == "review" && (c.revision == "" || strings.HasPrefix(c.revision, ".")): // a pattern such as ./..., since no revision starts with a dot
		return errors.New("review needs the revision that the change forked from, as in: adaptlint review main")
	case probing && c.subcommand != "probe":
		return errors.New("-run, -tools, -host and -write-tests belong to a probe, as in: adaptlint probe -tools tools.json")
	case c.writeBaseline != "" && c.probing.Match != nil:
		return errors.New("-write-baseline needs a whole probe, so it cannot be used with -run")
	case c.acceptSettings && c.subcommand != "review":
		return errors.New("-accept-settings belongs to a review")
	case c.writeBaseline != "" && (c.subcommand == "review" || c.KeepGoing):
		return errors.New("-write-baseline needs a whole check, so it cannot be used with review or -keep-going")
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
