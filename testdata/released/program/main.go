// Program is a driver of a team's own, which uses every name that the first
// release exported.
package main

import (
	"context"
	"encoding/json"
	"log"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/adaptlint/adaptlint/adaptertest"
	_ "github.com/adaptlint/adaptlint/cmd/gclplugin"
	"github.com/adaptlint/adaptlint/passes"
	"github.com/adaptlint/adaptlint/passes/adapters"
	"github.com/adaptlint/adaptlint/passes/constraints"
	"github.com/adaptlint/adaptlint/passes/degradation"
	"github.com/adaptlint/adaptlint/passes/directives"
	"github.com/adaptlint/adaptlint/passes/naming"
	"github.com/adaptlint/adaptlint/passes/nocreds"
	"github.com/adaptlint/adaptlint/passes/nomutate"
	"github.com/adaptlint/adaptlint/passes/precedence"
	"github.com/adaptlint/adaptlint/passes/purity"
	"github.com/adaptlint/adaptlint/passes/registry"
	"github.com/adaptlint/adaptlint/passes/slugmeta"
)

func main() {
	if err := analysis.Validate([]*analysis.Analyzer{
		adapters.Analyzer, constraints.Analyzer, degradation.Analyzer, directives.Analyzer, naming.Analyzer, nocreds.Analyzer,
		nomutate.Analyzer, precedence.Analyzer, purity.Analyzer, registry.Analyzer, slugmeta.Analyzer,
	}); err != nil {
		log.Fatal(err)
	}
	cfg := passes.Config{
		Enable:        []string{"naming", "registry"},
		Disable:       []string{},
		Locked:        []string{},
		RequireProof:  []string{"nocreds"},
		MinAdapters:   2,
		Handles:       []string{"example.com/released/mcp.Definition"},
		Resolvers:     []string{"example.com/released/mcp.Host"},
		SlugKeys:      []string{"acme-id"},
		AllowEnv:      []string{"ACME_REGION", "OTEL_*"},
		SecretSources: []string{"example.com/released/mcp.lookup"},
		SecretNames:   []string{"handshake"},
		Bridges:       new(true),
		Registry: passes.RegistryConfig{
			Functions:    []string{"example.com/released/mcp.Add"},
			Reserved:     []string{"core"},
			Capabilities: map[string]string{"Detection": "Detect"},
		},
		Exclude: []string{"legacy/..."},
	}
	if err := cfg.Validate(); err != nil || !cfg.Enabled("naming") || !cfg.AllowsEnv("OTEL_X") || !cfg.ChecksBridges() ||
		!cfg.Excludes("x/legacy", "") || cfg.Registry.Method("detection") != "Detect" || cfg.Select(map[string]bool{"purity": false}).Enabled("purity") {
		log.Fatal("the settings mean something else: ", err)
	}
	suite, err := passes.New(cfg)
	if err != nil {
		log.Fatal(err)
	}
	multichecker.Main(suite...)
}

// The kit, which only has to compile.

type (
	definition = adaptertest.Definition
	adapter    = adaptertest.Adapter[definition, string, adaptertest.Degradation]
)

var (
	_ func(adapter) error         = adaptertest.Check
	_ func(*testing.T, adapter)   = adaptertest.Run
	_ func(*testing.T, ...string) = adaptertest.Lint

	_ = adapter{
		Handle: func(definition) (definition, error) {
			return definition{Slug: "s", Name: "n", Description: "d", InputSchema: json.RawMessage("{}"), OutputSchema: json.RawMessage("{}"), Mutates: []string{}, Approval: "a"}, nil
		},
		Project: func(definition) (string, []adaptertest.Degradation, error) {
			return "", []adaptertest.Degradation{{Field: "f", Reason: "r", Handle: "h"}}, nil
		},
		InputSchema:  func(string) ([]byte, error) { return nil, nil },
		OutputSchema: func(string) ([]byte, error) { return nil, nil },
		Call:         func(context.Context, string, json.RawMessage) ([]byte, error) { return nil, nil },
		Override:     func(_, _ definition) (string, []string, error) { return "", nil, nil },
		Overridable:  []adaptertest.Field{adaptertest.Name, adaptertest.Description, adaptertest.InputSchema, adaptertest.OutputSchema},
		SecretEnv:    []string{},
		SlugKeys:     []string{},
	}
)
