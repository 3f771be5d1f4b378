package baseline

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

func finding(line int, subject string, adapters ...string) result.Finding {
	return result.Finding{
		Position: result.Position{File: "a.go", Line: line},
		Analyzer: "nocreds", Adapters: adapters, Subject: subject, Message: "reads " + subject,
	}
}

func entry(adapter, subject string, count int) Entry {
	return Entry{Key: Key{"nocreds", adapter, subject}, Count: count}
}

// newRun returns a run in which nocreds fails the adapters A and B if a finding names them.
func newRun(findings ...result.Finding) *result.Run {
	run := &result.Run{Analyzers: []result.Doc{{Name: "nocreds"}}, Findings: findings}
	for _, name := range []string{"A", "B"} {
		verdict := result.Pass
		for k := range tally(run) {
			if k.Adapter == name {
				verdict = result.Fail
			}
		}
		run.Adapters = append(run.Adapters, result.Adapter{Name: name, Judgements: map[string]result.Judgement{"nocreds": {Verdict: verdict}}})
	}
	return run
}

func TestApply(t *testing.T) {
	outnumbered := func(f result.Finding) result.Finding {
		f.Message += "; the baseline lists 1 like this, and there are now 2"
		return f
	}
	for _, test := range []struct {
		name            string
		entries         []Entry
		locked          []string
		found, standing []result.Finding
		a, b            result.Verdict
		stale           []string
	}{{
		name:    "listed",
		entries: []Entry{entry("A", "$K", 2), entry("", "$L", 1)},
		found:   []result.Finding{finding(1, "$K", "A"), finding(2, "$K", "A"), finding(3, "$L")},
		a:       result.Waived, b: result.Pass,
	}, {
		name:     "another subject",
		entries:  []Entry{entry("A", "$K", 1)},
		found:    []result.Finding{finding(1, "$K", "A"), finding(2, "$L", "A")},
		standing: []result.Finding{finding(2, "$L", "A")},
		a:        result.Fail, b: result.Pass,
	}, {
		name:     "a second like finding",
		entries:  []Entry{entry("A", "$K", 1)},
		found:    []result.Finding{finding(1, "$K", "A"), finding(2, "$K", "A")},
		standing: []result.Finding{outnumbered(finding(1, "$K", "A")), outnumbered(finding(2, "$K", "A"))},
		a:        result.Fail, b: result.Pass,
	}, {
		name:     "a new adapter reaches a listed finding",
		entries:  []Entry{entry("A", "$K", 1)},
		found:    []result.Finding{finding(1, "$K", "A", "B")},
		standing: []result.Finding{finding(1, "$K", "B")},
		a:        result.Waived, b: result.Fail,
	}, {
		name:    "stale",
		entries: []Entry{entry("A", "$K", 2), entry("", "\x1b", 1)},
		found:   []result.Finding{finding(1, "$K", "A")},
		a:       result.Waived, b: result.Pass,
		stale: []string{`"nocreds" about "\x1b": 1 listed, 0 found`, `"nocreds" in "A" about "$K": 2 listed, 1 found`},
	}, {
		name:    "an analyzer that did not run",
		entries: []Entry{{Key: Key{"purity", "A", "timers"}, Count: 1}},
		a:       result.Pass, b: result.Pass,
	}, {
		name:     "locked",
		entries:  []Entry{entry("A", "$K", 1)},
		locked:   []string{"nocreds"},
		found:    []result.Finding{finding(1, "$K", "A")},
		standing: []result.Finding{finding(1, "$K", "A")},
		a:        result.Fail, b: result.Pass,
		stale: []string{`"nocreds" in "A" about "$K": the analyzer is locked, so no baseline can waive it`},
	}} {
		t.Run(test.name, func(t *testing.T) {
			run := newRun(test.found...)
			var stale []string
			for _, e := range (&File{test.entries}).Apply(run, test.locked) {
				stale = append(stale, e.String())
			}
			if diff := cmp.Diff(test.standing, run.Findings, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("findings (-want +got):\n%s", diff)
			}
			if diff := cmp.Diff(test.stale, stale); diff != "" {
				t.Errorf("stale entries (-want +got):\n%s", diff)
			}
			for i, want := range []result.Verdict{test.a, test.b} {
				if got := run.Adapters[i].Judgements["nocreds"].Verdict; got != want {
					t.Errorf("%s: got %s, want %s", run.Adapters[i].Name, got, want)
				}
			}
		})
	}
}

func TestApplyKeepsGrounds(t *testing.T) {
	for before, after := range map[result.Verdict]result.Verdict{result.Fail: result.Waived, result.Unproven: result.Unproven} {
		f := finding(7, "$K", "A")
		gaps := []result.Gap{{Reason: "reflection"}}
		directive := result.Waiver{Reason: "by a directive"}
		run := newRun(f)
		run.Adapters[0].Judgements["nocreds"] = result.Judgement{Verdict: before, Gaps: gaps, Waivers: []result.Waiver{directive}}

		(&File{[]Entry{entry("A", "$K", 1)}}).Apply(run, nil)

		want := result.Judgement{Verdict: after, Gaps: gaps, Waivers: []result.Waiver{
			directive,
			{Position: f.Position, Reason: "listed in the baseline", Message: f.Message},
		}}
		if diff := cmp.Diff(want, run.Adapters[0].Judgements["nocreds"]); diff != "" {
			t.Errorf("%s (-want +got):\n%s", before, diff)
		}
	}
}

func TestApplyRecordsWaiversOfNoAdapter(t *testing.T) {
	run := newRun(finding(1, "$K"), finding(2, "$K", "Transform"))
	(&File{[]Entry{entry("", "$K", 1), entry("Transform", "$K", 1)}}).Apply(run, nil)
	if len(run.Findings) > 0 || len(run.Waivers["nocreds"]) != 2 {
		t.Errorf("got findings %v and waivers %v, want two waivers alone", run.Findings, run.Waivers)
	}
}
