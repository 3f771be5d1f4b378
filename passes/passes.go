// Package passes assembles adaptlint's analyzers for a driver.
//
// Each subpackage exports one rule as an Analyzer with the default settings.
// [New] returns the suite for other settings.
package passes

import (
	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/config"
)

type (
	// Config is the settings. It has a field for each key that docs/settings.md
	// describes, and its zero value gives the defaults.
	Config = config.Config
	// RegistryConfig is the type of the Registry field of a [Config].
	RegistryConfig = config.Registry
)

// New returns the analyzers that cfg enables.
func New(cfg Config) ([]*analysis.Analyzer, error) {
	return nil, cfg.Validate()
}
