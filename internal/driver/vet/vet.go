// Package vet makes the suite a tool for go vet. It wraps unitchecker to add
// the settings and to make up for what go vet's cache overlooks.
package vet

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/adaptlint/adaptlint/internal/driver/toolchain"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/inert"
	"github.com/adaptlint/adaptlint/passes"
)

// Invoked reports whether the arguments are those that go vet passes to a tool.
func Invoked(args []string) bool {
	return slices.Equal(args, []string{"-V=full"}) || slices.Equal(args, []string{"-flags"}) ||
		len(args) > 0 && filepath.Base(args[len(args)-1]) == "vet.cfg"
}

// Main answers go vet, and exits.
func Main() {
	log.SetFlags(0)
	log.SetPrefix("adaptlint: ")
	var analyzers []*analysis.Analyzer
	var err error
	switch os.Args[1] {
	case "-V=full":
		// go vet asks this once, and shows an error here once.
		if err = checkEnvironment(); err == nil {
			err = printID()
		}
		if err == nil {
			os.Exit(0)
		}
	case "-flags":
		analyzers, err = passes.New(passes.Config{Enable: config.Analyzers})
	default:
		analyzers, os.Args, err = prepare(os.Args)
	}
	if err != nil {
		fatal(err)
	}
	unitchecker.Main(analyzers...)
}

// fatal prints an error, which may quote the settings or name a file, and exits.
func fatal(err error) { log.Fatal(inert.Text(err.Error())) }

// checkEnvironment reads what the go command tells its tools about itself.
func checkEnvironment() error {
	if os.Getenv("GO111MODULE") == "off" {
		return errors.New("GO111MODULE turns modules off, and only modules can be checked")
	}
	return toolchain.Check(os.Getenv("GOVERSION"))
}

// prepare returns the analyzers for the unit that the last argument describes,
// and the arguments that are left for unitchecker.
func prepare(args []string) (analyzers []*analysis.Analyzer, rest []string, err error) {
	flags, rest, err := cutAnalyzerFlags(args)
	if err != nil {
		return nil, nil, err
	}
	u, err := readUnit(args[len(args)-1])
	if err != nil {
		return nil, nil, err
	}
	analyzers, err = u.prepare(flags, slices.Contains(args, "-fix"))
	return analyzers, rest, err
}

// cutAnalyzerFlags takes the -<analyzer> flags out of args. Left to unitchecker
// they could not turn on what the settings leave off, nor stop a rule that
// directives requires.
func cutAnalyzerFlags(args []string) (flags map[string]bool, rest []string, err error) {
	flags = make(map[string]bool)
	for _, arg := range args {
		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch {
		case !strings.HasPrefix(arg, "-") || !slices.Contains(config.Analyzers, name):
			rest = append(rest, arg)
		case !hasValue:
			flags[name] = true
		default:
			if flags[name], err = strconv.ParseBool(value); err != nil {
				return nil, nil, fmt.Errorf("-%s: want true or false, not %q", name, value)
			}
		}
	}
	return flags, rest, nil
}
