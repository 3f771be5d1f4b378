package baseline

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// Migrate returns f with its entries of version 1 turned into those of version 2.
//
// An entry of version 1 counts positions, not faults, and may stand for a finding
// with several subjects: "Mutates enum" for what is never read, or the name of a
// struct for all the keywords that it lacks. So the findings of run say what an
// entry stood for. One that names no finding is merely split into its subjects.
func (f *File) Migrate(run *result.Run) *File {
	byOwner := make(map[Key][]result.Finding) // without subjects
	for _, finding := range run.Findings {
		for _, adapter := range finding.Owners() {
			k := Key{Analyzer: finding.Analyzer, Adapter: adapter}
			byOwner[k] = append(byOwner[k], finding)
		}
	}
	counts := make(map[Key]int)
	left := slices.Clone(f.Entries)
	// A finding goes to the entry that has its very subject, if there is one.
	for _, listed := range []func(Entry, result.Finding) []string{listedExactly, listedInPart} {
		for i, e := range left {
			if e.Version != 1 {
				continue
			}
			owner, claimed := Key{Analyzer: e.Analyzer, Adapter: e.Adapter}, make(map[result.Position]bool)
			byOwner[owner] = slices.DeleteFunc(byOwner[owner], func(finding result.Finding) bool {
				subjects := listed(e, finding)
				if len(subjects) == 0 || !claimed[finding.Position] && len(claimed) == e.Count {
					return false
				}
				claimed[finding.Position] = true
				for _, subject := range subjects {
					counts[newKey(e.Analyzer, e.Adapter, subject)]++
				}
				return true
			})
			left[i].Count -= len(claimed)
		}
	}
	for _, e := range left {
		subjects := []string{e.Subject}
		if e.Version == 1 && e.Analyzer == config.Constraints && !strings.HasPrefix(e.Subject, "lost ") {
			subjects = strings.Split(e.Subject, " ")
		}
		for _, subject := range subjects {
			counts[Key{e.Analyzer, e.Adapter, subject}] += e.Count
		}
	}
	return newFile(counts)
}

// listedExactly returns the finding's subjects if the entry names it as a whole.
func listedExactly(e Entry, f result.Finding) []string {
	if e.canonical() != newKey(f.Analyzer, e.Adapter, f.Subject).canonical() {
		return nil
	}
	return f.Subjects()
}

// neverListed holds what version 1 left out of a list of omissions, besides the
// keywords without a place.
var neverListed = []string{"dependencies", "additionalItems", "$dynamicRef", "Strict"}

// listedInPart returns the parts of a finding that the entry waived, if it names some.
func listedInPart(e Entry, f result.Finding) []string {
	names := strings.Fields(e.Subject)
	isNamed := func(part string) bool { return slices.Contains(names, strings.TrimSuffix(part, result.NoPlace)) }
	if strings.HasPrefix(e.Subject, "lost ") || !slices.ContainsFunc(f.Parts, isNamed) {
		return nil
	}
	if isOmission := f.Subject == strings.Join(f.Parts, " "); !isOmission {
		if len(names) > 1 {
			return nil
		}
		return f.Parts // a statement that deletes several keywords went by one of them
	}
	return slices.DeleteFunc(slices.Clone(f.Parts), func(part string) bool {
		return !isNamed(part) && !slices.Contains(neverListed, part) && !strings.HasSuffix(part, result.NoPlace)
	})
}
