// Package passes assembles adaptlint's analyzers for a driver.
//
// Each subpackage exports one rule as an Analyzer with the default settings.
// [New] returns the suite for other settings.
package passes

import (
	"errors"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/passes/constraints"
	"github.com/adaptlint/adaptlint/passes/degradation"
	"github.com/adaptlint/adaptlint/passes/directives"
	"github.com/adaptlint/adaptlint/passes/hostfit"
	"github.com/adaptlint/adaptlint/passes/naming"
	"github.com/adaptlint/adaptlint/passes/nocreds"
	"github.com/adaptlint/adaptlint/passes/nomutate"
	"github.com/adaptlint/adaptlint/passes/precedence"
	"github.com/adaptlint/adaptlint/passes/purity"
	"github.com/adaptlint/adaptlint/passes/registry"
	"github.com/adaptlint/adaptlint/passes/slugmeta"
)

type (
	// Config is the settings. It has a field for each key that docs/settings.md
	// describes, and its zero value gives the defaults.
	Config = config.Config
	// RegistryConfig is the type of the Registry field of a [Config].
	RegistryConfig = config.Registry
)

// rules holds every analyzer but directives, which judges their waivers.
var rules = []*analysis.Analyzer{
	nocreds.Analyzer,
	nomutate.Analyzer,
	slugmeta.Analyzer,
	degradation.Analyzer,
	constraints.Analyzer,
	precedence.Analyzer,
	purity.Analyzer,
	hostfit.Analyzer,
	naming.Analyzer,
	registry.Analyzer,
}

// New returns the analyzers that cfg enables, of which there is at least one.
// The first requirement of each is the one analyzer that finds adapters, and
// fails if a type that cfg lists does not exist. All are new values, which the
// caller may change.
func New(cfg Config) ([]*analysis.Analyzer, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	adapters := subject.NewAnalyzer(cfg)
	var suite []*analysis.Analyzer
	for _, a := range rules {
		if cfg.Enabled(a.Name) {
			suite = append(suite, rule.Bind(a, adapters))
		}
	}
	if cfg.Enabled(directives.Analyzer.Name) {
		suite = append(suite, rule.Bind(directives.Analyzer, append([]*analysis.Analyzer{adapters}, suite...)...))
	}
	if len(suite) == 0 {
		return nil, errors.New("every analyzer is disabled")
	}
	return suite, nil
}
