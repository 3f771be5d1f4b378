package driver

import (
	"flag"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/driver/prereq"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/passes"
)

var (
	module   = flag.String("module", "../../testdata/rules", "the `directory` in which TestAgreesWithFacts compares the drivers")
	patterns = flag.String("patterns", "./...", "the packages there")
)

// The command asks each package for its code, where other drivers have only
// facts. The scripts compare their findings; this compares the verdicts and their
// grounds too, which go vet does not print.
func TestAgreesWithFacts(t *testing.T) {
	cfg := config.Config{Enable: config.Analyzers}
	got, err := Check(Options{Dir: *module, Patterns: strings.Fields(*patterns), Config: &cfg})
	if err != nil {
		t.Fatal(err)
	}
	if len(got.Adapters) == 0 {
		t.Fatal("there is nothing to compare")
	}

	rules, err := passes.New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: *module}, strings.Fields(*patterns)...)
	if err != nil {
		t.Fatal(err)
	}
	// The checker keeps the results of only those analyzers that it is asked for.
	graph, err := checker.Analyze(prereq.Closure(rules), pkgs, nil)
	if err != nil {
		t.Fatal(err)
	}
	byPackage := make(map[*packages.Package]load.Results)
	for _, action := range graph.Roots {
		if action.Err != nil {
			t.Fatal(action.Err)
		}
		if byPackage[action.Package] == nil {
			byPackage[action.Package] = make(load.Results)
		}
		byPackage[action.Package][action.Analyzer] = action.Result
	}
	var parts []*result.Run
	for _, results := range byPackage {
		parts = append(parts, partOf(results))
	}
	want := merge(parts)

	type verdicts struct {
		Findings   []result.Finding
		Adapters   []result.Adapter
		NearMisses []result.NearMiss
	}
	if diff := cmp.Diff(verdicts{want.Findings, want.Adapters, want.NearMisses}, verdicts{got.Findings, got.Adapters, got.NearMisses}, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-with facts +the command):\n%s", diff)
	}
}
