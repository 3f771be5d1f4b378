// Package baseline records the findings that a code base already has, so that
// only new ones fail a check.
package baseline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A Key identifies a finding without saying where it is, so that it survives
// the moving of code.
type Key struct {
	Analyzer string `json:"analyzer"`
	Adapter  string `json:"adapter,omitempty"` // empty for a finding that belongs to none
	Subject  string `json:"subject"`
}

// newKey replaces each byte of the subject that is not UTF-8, as JSON will. So
// subjects that differ only in those bytes have one key.
func newKey(f result.Finding, adapter string) Key {
	return Key{f.Analyzer, adapter, string([]rune(f.Subject))}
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

// Apply removes from run the findings that f waives, and records them as
// waivers. It returns the entries that waive less than they claim to, leaving
// out those of analyzers that did not run.
func (f *File) Apply(run *result.Run, locked []string) (stale []Entry) {
	found := tally(run)
	allowed := make(map[Key]int)
	for _, e := range f.Entries {
		switch n := found[e.Key]; {
		case slices.Contains(locked, e.Analyzer):
			e.why = "the analyzer is locked, so no baseline can waive it"
		case slices.ContainsFunc(run.Analyzers, func(d result.Doc) bool { return d.Name == e.Analyzer }):
			allowed[e.Key] = e.Count
			if n < e.Count {
				e.why = fmt.Sprintf("%d listed, %d found", e.Count, n)
			}
		}
		if e.why != "" {
			stale = append(stale, e)
		}
	}

	judgements := make(map[string]map[string]result.Judgement) // by adapter
	for _, a := range run.Adapters {
		judgements[a.Name] = a.Judgements
	}
	var standing []result.Finding
	for _, finding := range run.Findings {
		// Nothing tells which of too many like findings is the new one, so
		// they all stand.
		var left []Key
		for _, k := range keys(finding) {
			if found[k] > allowed[k] {
				left = append(left, k)
			} else {
				waive(run, judgements[k.Adapter], finding)
			}
		}
		if len(left) == 0 {
			continue
		}
		if k := left[0]; allowed[k] > 0 {
			finding.Message += fmt.Sprintf("; the baseline lists %d like this, and there are now %d", allowed[k], found[k])
		}
		finding.Adapters = slices.DeleteFunc(slices.Clone(finding.Adapters), func(name string) bool {
			k := newKey(finding, name)
			return found[k] <= allowed[k]
		})
		standing = append(standing, finding)
	}
	run.Findings = standing
	rejudge(run)
	return stale
}

// waive records that the baseline waives f, in an adapter's judgements if they
// have a place for it.
func waive(run *result.Run, judgements map[string]result.Judgement, f result.Finding) {
	waiver := result.Waiver{Position: f.Position, Reason: "listed in the baseline", Message: f.Message}
	if j, ok := judgements[f.Analyzer]; ok {
		j.Waivers = append(j.Waivers, waiver)
		judgements[f.Analyzer] = j
		return
	}
	if run.Waivers == nil {
		run.Waivers = make(map[string][]result.Waiver)
	}
	run.Waivers[f.Analyzer] = append(run.Waivers[f.Analyzer], waiver)
}

// rejudge turns a fail into waived if only waivers are left of it. Its gaps
// stay, and so does an unproven verdict whose finding was waived.
func rejudge(run *result.Run) {
	failing := make(map[Key]bool) // without subjects
	for k := range tally(run) {
		failing[Key{Analyzer: k.Analyzer, Adapter: k.Adapter}] = true
	}
	for _, a := range run.Adapters {
		for analyzer, j := range a.Judgements {
			if j.Verdict == result.Fail && len(j.Waivers) > 0 && !failing[Key{Analyzer: analyzer, Adapter: a.Name}] {
				j.Verdict = result.Waived
				a.Judgements[analyzer] = j
			}
		}
	}
}

// keys returns a key for each adapter that leads to f, so that a new adapter
// does not inherit an old one's waiver by calling the same helper.
func keys(f result.Finding) []Key {
	if len(f.Adapters) == 0 {
		return []Key{newKey(f, "")}
	}
	list := make([]Key, len(f.Adapters))
	for i, adapter := range f.Adapters {
		list[i] = newKey(f, adapter)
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
