package driver

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/driver/prereq"
	"github.com/adaptlint/adaptlint/internal/front/facts"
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
func TestAgreesWithFacts(t *testing.T) { compareDrivers(t, *module, strings.Fields(*patterns)) }

// Each adapter calls down a chain of imports to a write that only a body can show.
func TestBodiesTravelAsFarAsFacts(t *testing.T) {
	const length = facts.MaxHops + 4
	files := fstest.MapFS{
		"go.mod":  {Data: []byte("module example.com/chain\n\ngo 1.26\n")},
		"p0/p.go": {Data: []byte("package p\n\nfunc Touch(tags []string) { clear(tags) }\n")},
	}
	for i := 1; i < length; i++ {
		files[fmt.Sprintf("p%d/p.go", i)] = &fstest.MapFile{Data: fmt.Appendf(nil, `package p

import below "example.com/chain/p%d"

type ToolHandle struct{ Slug string; Tags []string }

func Touch(tags []string) { below.Touch(tags) }

func ToHostTool(h *ToolHandle) *struct{} { Touch(h.Tags); return nil }
`, i-1)}
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOWORK", "off")
	counts := make(map[result.Verdict]int)
	for _, adapter := range compareDrivers(t, dir, []string{"./..."}).Adapters {
		counts[adapter.Judgements[config.NoMutate].Verdict]++
	}
	if want := map[result.Verdict]int{result.Fail: facts.MaxHops + 1, result.Unproven: 2}; !maps.Equal(counts, want) {
		t.Errorf("got the verdicts %v, want %v", counts, want)
	}
}

// compareDrivers returns the command's run.
func compareDrivers(t *testing.T, dir string, patterns []string) *result.Run {
	t.Helper()
	cfg := config.Config{Enable: config.Analyzers}
	got, err := Check(Options{Dir: dir, Patterns: patterns, Config: &cfg})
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
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: dir}, patterns...)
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
		parts = append(parts, new(runner).report(results))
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
	return got
}
