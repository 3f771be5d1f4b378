package review

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// runOf makes a run from one line for each function: its name, its kind ("func"
// if it is not checked), its artifact, and then for each rule that does not pass
// rule=subject for a finding or rule? for a gap. A + in a subject is a space.
func runOf(root string, lines ...string) *result.Run {
	run := &result.Run{Dir: root, Root: root, Analyzers: []result.Doc{{Name: config.NoCreds}, {Name: config.Constraints}}}
	for i, line := range lines {
		words := strings.Fields(line)
		name, pos := "example.com/"+words[0], result.Position{File: root + "/a.go", Line: i + 1}
		if run.Functions = append(run.Functions, name); words[1] == "func" {
			continue
		}
		a := result.Adapter{Position: pos, Name: name, Kind: result.Kind(words[1]), Artifact: words[2], Judgements: map[string]result.Judgement{
			config.NoCreds: {Verdict: result.Pass}, config.Constraints: {Verdict: result.Pass},
		}}
		if a.Kind == result.KindBridge {
			a.Judgements[config.NoCreds] = result.Judgement{Verdict: result.NotApplicable}
		}
		for _, word := range words[3:] {
			if rule, subject, found := strings.Cut(word, "="); found {
				a.Judgements[rule] = result.Judgement{Verdict: result.Fail}
				run.Findings = append(run.Findings, result.Finding{Position: pos, Analyzer: rule, Adapters: []string{name}, Subject: strings.ReplaceAll(subject, "+", " "), Parts: strings.Split(subject, "+")})
			} else {
				a.Judgements[strings.TrimSuffix(word, "?")] = result.Judgement{Verdict: result.Unproven}
			}
		}
		run.Adapters = append(run.Adapters, a)
	}
	return run
}

func TestCompare(t *testing.T) {
	type lines = []string
	for _, test := range []struct {
		name             string
		base, head, want lines // want has the new and mended findings, and what blocks
	}{
		{"renamed", lines{"a.A adapter T nocreds=$K"}, lines{"b.B adapter T nocreds=$K"}, nil},
		{"made a method", lines{"a.A adapter T nocreds=$K"}, lines{"a.Host.A adapter T nocreds=$K"}, nil},
		{
			"two renamed, in another order",
			lines{"a.A adapter T nocreds=$K", "a.B adapter T nocreds=$L"}, lines{"a.C adapter T nocreds=$L", "a.D adapter T nocreds=$K"}, nil,
		},
		{"renamed, with one more fault", lines{"a.A adapter T nocreds=$K"}, lines{"a.B adapter T nocreds=$K nocreds=$L"}, lines{"new a.B $L"}},
		{"replaced by another", lines{"a.A adapter T nocreds=$K"}, lines{"a.B adapter U nocreds=$K"}, lines{"mended a.A $K", "new a.B $K"}},
		{"copied", lines{"a.A adapter T nocreds=$K"}, lines{"b.A adapter T nocreds=$K", "a.A adapter T nocreds=$K"}, lines{"new b.A $K"}},
		{"another variable", lines{"a.A adapter T nocreds=$K"}, lines{"a.A adapter T nocreds=$L"}, lines{"mended a.A $K", "new a.A $L"}},
		{"partly mended", lines{"a.A adapter T constraints=enum+format"}, lines{"a.A adapter T constraints=enum"}, nil},
		{
			"more dropped", lines{"a.A adapter T constraints=enum"}, lines{"a.A adapter T constraints=enum+format"},
			lines{"new a.A enum format"},
		},
		{"lost from sight", lines{"a.A adapter T nocreds=$K"}, lines{"a.A adapter T nocreds?"}, nil},
		{"deleted", lines{"a.A adapter T"}, nil, nil},
		{"a bridge moves into a helper", lines{"a.A bridge T constraints=enum"}, lines{"a.A func", "a.one bridge T constraints=enum"}, nil},
		{"a literal is renumbered", lines{"a.F.func1 adapter T"}, lines{"a.F.func1 func", "a.F.func2 adapter T"}, nil},
		{"no longer a bridge", lines{"a.A bridge T"}, lines{"a.A func"}, nil},
		{"no longer an adapter", lines{"a.A adapter T nocreds=$K"}, lines{"a.A func"}, lines{"blocks a.A"}},
		{"moved, and no longer an adapter", lines{"a.A adapter T"}, lines{"b.A func"}, lines{"blocks b.A"}},
		{"no longer an adapter, beside a twin", lines{"a.A adapter T"}, lines{"a.A func", "b.A adapter T"}, lines{"blocks a.A"}},
		{"now a bridge", lines{"a.A adapter T"}, lines{"a.A bridge T"}, lines{"blocks a.A"}},
		{"renamed and unproven", lines{"a.A adapter T"}, lines{"a.B adapter T nocreds?"}, lines{"blocks a.B"}},
		{"unproven, but not locked", lines{"a.A adapter T"}, lines{"a.A adapter T constraints?"}, nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			gate := Settings{Config: config.Config{Locked: []string{config.NoCreds}}}
			head := runOf(t.TempDir(), test.head...)
			r := Compare(Input{
				Base:     runOf(t.TempDir(), test.base...),
				Head:     head,
				Standing: head,
				Modules:  []Module{{head.Root, gate, gate}},
			})
			var got lines
			for label, findings := range map[string][]result.Finding{"new": r.New, "mended": r.Mended} {
				for _, f := range findings {
					got = append(got, fmt.Sprint(label, " ", path.Base(f.Adapters[0]), " ", f.Subject))
				}
			}
			for _, c := range r.Changes {
				if c.Blocks {
					got = append(got, "blocks "+path.Base(c.Function))
				}
			}
			slices.Sort(got)
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestNewNearMiss(t *testing.T) {
	for kind, want := range map[string]string{"func": "is new, and no rule checks it: why.", "bridge": "is new, and is no adapter: why."} {
		head := runOf(t.TempDir(), "a.A "+kind+" T")
		head.NearMisses = []result.NearMiss{{Name: "example.com/a.A", Reason: "why"}}
		r := Compare(Input{Base: runOf(t.TempDir()), Head: head, Standing: head, Modules: []Module{{Dir: head.Root}}})
		if !slices.ContainsFunc(r.Changes, func(c Change) bool { return strings.HasPrefix(c.Text, want) }) {
			t.Errorf("%s: got %v, want a change that starts %q", kind, r.Changes, want)
		}
	}
}
