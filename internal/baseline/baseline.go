// Package baseline records the findings that a code base already has, so that
// only new ones fail a check.
package baseline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/adaptlint/adaptlint/internal/result"
)

// A Key identifies a finding without saying where it is, so that it survives
// the moving of code.
type Key struct {
	Analyzer string `json:"analyzer"`
	Adapter  string `json:"adapter,omitempty"` // empty for a finding that belongs to none
	Subject  string `json:"subject"`
}

func (k Key) compare(l Key) int {
	return cmp.Or(cmp.Compare(k.Analyzer, l.Analyzer), cmp.Compare(k.Adapter, l.Adapter), cmp.Compare(k.Subject, l.Subject))
}

// String quotes what comes from the file, as it is bound for a terminal.
func (k Key) String() string {
	if k.Adapter == "" {
		return fmt.Sprintf("%q about %q", k.Analyzer, k.Subject)
	}
	return fmt.Sprintf("%q in %q about %q", k.Analyzer, k.Adapter, k.Subject)
}

// An Entry waives up to Count findings that have its key.
type Entry struct {
	Key
	Count int `json:"count"`

	why string // it is stale; set by [File.Apply]
}

// String describes the entry and, if it is stale, says why.
func (e Entry) String() string {
	if e.why == "" {
		return e.Key.String()
	}
	return fmt.Sprintf("%s: %s", e.Key, e.why)
}

// A File is the contents of a baseline file.
type File struct {
	Entries []Entry // sorted; no two have the same key
}

// Apply removes from run the findings that f waives, and records them in their
// adapters' judgements. It returns the entries that waive less than they claim
// to, leaving out those of analyzers that did not run.
func (f *File) Apply(run *result.Run, locked []string) (stale []Entry) {
	found := tally(run)
	allowed := make(map[Key]int)
	for _, e := range f.Entries {
		switch n := found[e.Key]; {
		case slices.Contains(locked, e.Analyzer):
			e.why = "the analyzer is locked, so no baseline can waive it"
		case !slices.ContainsFunc(run.Analyzers, func(d result.Doc) bool { return d.Name == e.Analyzer }):
		default:
			allowed[e.Key] = e.Count
			if n < e.Count {
				e.why = fmt.Sprintf("%d listed, %d found", e.Count, n)
			}
		}
		if e.why != "" {
			stale = append(stale, e)
		}
	}

	var standing []result.Finding
	waivers := make(map[judged][]result.Waiver)
	failing := make(map[judged]bool)
	for _, finding := range run.Findings {
		var left []Key
		for _, k := range keys(finding) {
			// Nothing tells which of too many like findings is the new one,
			// so they all stand.
			if j := (judged{k.Analyzer, k.Adapter}); found[k] > allowed[k] {
				left = append(left, k)
				failing[j] = true
			} else {
				waivers[j] = append(waivers[j], result.Waiver{
					Position: finding.Position,
					Reason:   "listed in the baseline",
					Message:  finding.Message,
				})
			}
		}
		if len(left) == 0 {
			continue
		}
		if k := left[0]; allowed[k] > 0 {
			finding.Message += fmt.Sprintf("; the baseline lists %d like this, and there are now %d", allowed[k], found[k])
		}
		finding.Adapters = slices.DeleteFunc(slices.Clone(finding.Adapters), func(name string) bool {
			return !slices.Contains(left, Key{finding.Analyzer, name, finding.Subject})
		})
		standing = append(standing, finding)
	}
	run.Findings = standing
	rejudge(run.Adapters, waivers, failing)
	return stale
}

// A judged names one judgement.
type judged struct{ analyzer, adapter string }

// rejudge adds the waivers to the judgements. A fail becomes waived once no
// finding stands; its gaps stay, and an unproven verdict stays unproven.
func rejudge(adapters []result.Adapter, waivers map[judged][]result.Waiver, failing map[judged]bool) {
	for _, a := range adapters {
		for analyzer, j := range a.Judgements {
			id := judged{analyzer, a.Name}
			if len(waivers[id]) == 0 {
				continue
			}
			j.Waivers = slices.Concat(j.Waivers, waivers[id])
			if j.Verdict == result.Fail && !failing[id] {
				j.Verdict = result.Waived
			}
			a.Judgements[analyzer] = j
		}
	}
}

// keys returns a key for each adapter that leads to f, so that a new adapter
// does not inherit an old one's waiver by calling the same helper.
func keys(f result.Finding) []Key {
	if len(f.Adapters) == 0 {
		return []Key{{f.Analyzer, "", f.Subject}}
	}
	list := make([]Key, len(f.Adapters))
	for i, adapter := range f.Adapters {
		list[i] = Key{f.Analyzer, adapter, f.Subject}
	}
	return list
}

// tally counts the findings of run by key.
func tally(run *result.Run) map[Key]int {
	counts := make(map[Key]int)
	for _, f := range run.Findings {
		for _, k := range keys(f) {
			counts[k]++
		}
	}
	return counts
}
