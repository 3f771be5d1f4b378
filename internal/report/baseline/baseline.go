// Package baseline records the findings that a code base already has, so that
// only new ones fail a check.
package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/inert"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A Key identifies a fault without saying where it is, so that it survives
// the moving of code.
type Key struct {
	Analyzer string `json:"analyzer"`
	Adapter  string `json:"adapter,omitempty"` // empty for a finding that belongs to none
	Subject  string `json:"subject"`
}

// newKey replaces each byte of the subject that is not UTF-8, as JSON will. So
// subjects that differ only in those bytes have one key.
func newKey(analyzer, adapter, subject string) Key {
	return Key{analyzer, adapter, string([]rune(subject))}
}

// canonical returns the form in which keys are matched.
func (k Key) canonical() Key {
	k.Subject = result.Canonical(k.Analyzer, k.Subject)
	return k
}

func (k Key) compare(l Key) int {
	return cmp.Or(cmp.Compare(k.Analyzer, l.Analyzer), cmp.Compare(k.Adapter, l.Adapter), cmp.Compare(k.Subject, l.Subject))
}

// String quotes what comes from the file, as it is bound for a terminal or a log.
func (k Key) String() string {
	if k.Adapter == "" {
		return inert.Line(fmt.Sprintf("%q about %q", k.Analyzer, k.Subject))
	}
	return inert.Line(fmt.Sprintf("%q in %q about %q", k.Analyzer, k.Adapter, k.Subject))
}

// An Entry waives up to Count findings that have its key.
type Entry struct {
	Key
	Count int `json:"count"`
	// Version is 1 for an entry of that version, which [File.Migrate] has yet to
	// match with its findings, and otherwise 0.
	Version int `json:"version,omitempty"`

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
	Entries []Entry // sorted; no two have the same key and version
}

// Allows returns how many findings about the subject f waives for the adapter.
func (f *File) Allows(analyzer, adapter, subject string) (n int) {
	want := newKey(analyzer, adapter, subject).canonical()
	for _, e := range f.Entries {
		if e.Analyzer == analyzer && e.Adapter == adapter && e.canonical() == want {
			n += e.Count
		}
	}
	return n
}

// Apply removes from run the findings that f waives, and records them as
// waivers. It returns the entries that waive less than they claim to, leaving
// out those of analyzers that did not run.
func (f *File) Apply(run *result.Run, locked []string) (stale []Entry) {
	entries := f.Migrate(run).Entries
	found, allowed := make(map[Key]int), make(map[Key]int)
	for k, n := range tally(run) {
		found[k.canonical()] += n
	}
	for _, e := range entries {
		if !slices.Contains(locked, e.Analyzer) {
			allowed[e.canonical()] += e.Count
		}
	}
	for _, e := range entries {
		switch k := e.canonical(); {
		case slices.Contains(locked, e.Analyzer):
			e.why = "the analyzer is locked, so no baseline can waive it"
		case found[k] < allowed[k] && isWithinReach(e, run) && slices.ContainsFunc(run.Analyzers, func(d result.Doc) bool { return d.Name == e.Analyzer }):
			e.why = fmt.Sprintf("%d listed, %d found", allowed[k], found[k])
		default:
			continue
		}
		stale = append(stale, e)
	}

	judgements := make(map[string]map[string]result.Judgement) // by adapter
	for _, a := range run.Adapters {
		judgements[a.Name] = a.Judgements
	}
	var standing []result.Finding
	for _, finding := range run.Findings {
		var left []string // the adapters for which it stands
		var why string
		for _, adapter := range finding.Owners() {
			if covered, note := covers(allowed, found, finding, adapter); covered {
				waive(run, judgements[adapter], finding)
			} else {
				left, why = append(left, adapter), cmp.Or(why, note)
			}
		}
		if len(left) > 0 {
			finding.Message += why
			finding.Adapters = slices.DeleteFunc(slices.Clone(finding.Adapters), func(name string) bool { return !slices.Contains(left, name) })
			standing = append(standing, finding)
		}
	}
	run.Findings = standing
	rejudge(run)
	return stale
}

// isWithinReach reports whether the run could have shown the entry's finding. A check
// shows none of a probe's findings, and a probe only those of the converters that it calls.
func isWithinReach(e Entry, run *result.Run) bool {
	if run.Probe == nil || !result.IsForProbe(e.Subject) {
		return run.Probe == nil && !result.IsForProbe(e.Subject)
	}
	isGone := !slices.Contains(run.Functions, e.Adapter)
	return isGone || slices.ContainsFunc(run.Probe.Converters, func(c result.Converter) bool { return c.Name == e.Adapter && c.Skipped == "" })
}

// covers reports whether each subject of f is found in the adapter no more often
// than is allowed. Nothing tells which of too many like findings is the new one,
// so none is covered. If the baseline lists f in part, note says what it lacks.
func covers(allowed, found map[Key]int, f result.Finding, adapter string) (ok bool, note string) {
	var unlisted []string
	for _, subject := range f.Subjects() {
		switch k := newKey(f.Analyzer, adapter, subject).canonical(); {
		case allowed[k] == 0:
			unlisted = append(unlisted, subject)
		case found[k] > allowed[k]:
			note = fmt.Sprintf("; the baseline lists %d like this, and there are now %d", allowed[k], found[k])
		}
	}
	if len(unlisted) > 0 && len(unlisted) < len(f.Subjects()) {
		note = "; the baseline does not list " + strings.Join(unlisted, ", ")
	}
	return len(unlisted) == 0 && note == "", note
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

// tally counts the findings of run by key.
func tally(run *result.Run) map[Key]int {
	counts := make(map[Key]int)
	for _, f := range run.Findings {
		for _, adapter := range f.Owners() {
			for _, subject := range f.Subjects() {
				counts[newKey(f.Analyzer, adapter, subject)]++
			}
		}
	}
	return counts
}
