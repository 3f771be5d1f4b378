package subject_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/suite/config"
)

const decls = `
type Spec struct{ Slug string }
type From struct { Name, Description string; Schema map[string]any }
type To struct { Name, Description string; Parameters map[string]any }
` + tracetest.Prelude

func TestFind(t *testing.T) {
	const bridge = `func convert(f From) To { return To{Parameters: f.Schema} }`
	for _, test := range []struct {
		source string
		cfg    config.Config
		want   []string
	}{
		{source: `func ToHostTool(*ToolHandle) *Tool { return nil }`, want: []string{"adapter ToHostTool"}},
		{source: `func wrap([]ToolHandle, Resolvers) []Tool { return nil }`, want: []string{"adapter wrap"}},
		{source: `type S struct{ r Resolvers }; func (S) wrap(ToolHandle) *Tool { return nil }`, want: []string{"adapter wrap"}},
		{source: `func ToHostTool(*ToolHandle) string { return "" }`},
		{source: `func Wrap(*ToolHandle) *Tool { return nil }`, want: []string{"near miss example.com/p.Wrap"}},
		{source: `func ToHostTool(Spec) *Tool { return nil }`},
		{source: `func ToHostTool(Spec) *Tool { return nil }`, cfg: config.Config{Handles: []string{"example.com/p.Spec"}}, want: []string{"adapter ToHostTool"}},
		{source: "\n//adaptlint:adapter\nfunc wrap(Spec) *Tool { return nil }", want: []string{"adapter wrap"}},
		{source: `type Adapter func(Spec, int) *Tool; var _ Adapter = wrap; func wrap(Spec, int) *Tool { return nil }`, want: []string{"adapter wrap"}},
		{
			source: `func ToHostTool(h *ToolHandle) *Tool { return toBareTool(h) }; func toBareTool(*ToolHandle) *Tool { return nil }`,
			want:   []string{"adapter ToHostTool", "part toBareTool"},
		},
		{source: bridge, want: []string{"bridge convert"}},
		{source: bridge, cfg: config.Config{Bridges: new(false)}},
		{source: bridge, cfg: config.Config{Exclude: []string{"example.com/p"}}},
		{source: bridge + `; func outer(f From) To { return convert(f) }`, want: []string{"bridge convert"}},
		{source: bridge + `; func ToHostTool(*ToolHandle) To { return convert(From{}) }`, want: []string{"adapter ToHostTool"}},
	} {
		_, set, err := tracetest.LoadWith(t, test.cfg, test.source+decls)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, s := range set.Subjects {
			got = append(got, string(s.Kind)+" "+s.Name)
			for _, part := range s.Parts {
				got = append(got, "part "+part.Name)
			}
		}
		for _, miss := range set.NearMisses {
			got = append(got, "near miss "+miss.Name)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s\n got %q\nwant %q", test.source, got, test.want)
		}
	}
}

func TestNearMissThatIsABridge(t *testing.T) {
	set := tracetest.Load(t, `func Convert(f From, _ Resolvers) To { return To{Parameters: f.Schema} }`+decls)
	const want = "it takes resolvers, but no handle; it is checked only as a bridge"
	if len(set.Subjects) != 1 || len(set.NearMisses) != 1 || set.NearMisses[0].Reason != want {
		t.Errorf("got %d bridges and the near misses %v, want one of each, with the reason %q", len(set.Subjects), set.NearMisses, want)
	}
}

func TestSettingsMustNameWhatExists(t *testing.T) {
	for want, cfg := range map[string]config.Config{
		"has no type Spek":   {Handles: []string{"example.com/p.Spek"}},
		"is not of the form": {Resolvers: []string{"Spec"}},
		"has no Spec.Token":  {SecretSources: []string{"example.com/p.Spec.Token"}},
	} {
		if _, _, err := tracetest.LoadWith(t, cfg, decls); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestNamed(t *testing.T) {
	set := tracetest.Load(t, `type S int; func (S) Add() {}; func Add() {}; func ReAdd() {}`)
	for name, want := range map[string]int{"Add": 2, "S.Add": 1, "p.Add": 1, "example.com/p.Add": 1, "dd": 0} {
		if got := len(set.Named(name)); got != want {
			t.Errorf("%s names %d functions, want %d", name, got, want)
		}
	}
}
