// Package gclplugin registers adaptlint as a module plugin of golangci-lint.
// Name it as the import in .custom-gcl.yml; docs/running.md has the steps.
package gclplugin

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/prereq"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/inert"
	"github.com/adaptlint/adaptlint/passes"
)

func init() {
	register.Plugin("adaptlint", newPlugin)
}

type plugin struct {
	config passes.Config
}

func newPlugin(settings any) (register.LinterPlugin, error) {
	cfg, err := config.FromPlugin(settings)
	if err != nil {
		return nil, fmt.Errorf("adaptlint settings: %w", err)
	}
	if warning := unreadSettings(cfg); warning != "" {
		fmt.Fprintln(os.Stderr, "adaptlint: warning:", inert.Text(warning))
	}
	return plugin{cfg}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	cfg, showsGenerated, err := surroundings(p.config)
	if err != nil {
		return nil, fmt.Errorf("adaptlint: %w", err)
	}
	analyzers, err := passes.New(cfg)
	if err != nil {
		return nil, fmt.Errorf("adaptlint settings: %w", err)
	}
	// golangci-lint unwraps a prerequisite's error once and, if that leaves nil,
	// runs the rules regardless.
	prereq.OnSettingsError(analyzers, func(err error) error { return fmt.Errorf("adaptlint: %w", err) })
	for _, a := range analyzers {
		adapt(a, slices.Contains(cfg.Locked, a.Name), showsGenerated)
	}
	build, err := stamp(fmt.Sprint(cfg.Exclude, showsGenerated))
	if err != nil {
		return nil, fmt.Errorf("adaptlint: %w", err)
	}
	return append(analyzers, build), nil
}

// adapt takes the closing "(name)" off a's messages, since golangci-lint puts the
// name in front, and keeps in sight the findings that it would hide.
func adapt(a *analysis.Analyzer, locked, showsGenerated bool) {
	run := a.Run
	a.Run = func(pass *analysis.Pass) (any, error) {
		wrapped := *pass
		wrapped.Report = func(d analysis.Diagnostic) {
			d.Message = strings.TrimSuffix(d.Message, " ("+a.Name+")")
			pass.Report(unhide(pass.Fset, d, locked, showsGenerated))
		}
		return run(&wrapped)
	}
}
