package output

import (
	"cmp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A listing is a titled list, which the text and Markdown formats lay out alike.
type listing struct {
	title string
	notes []note
}

// A note is a name and, if there is more to say, the rest of a sentence about it.
type note struct {
	result.Position
	subject, text string
}

// listings returns what a report says of the check itself: how far it went.
func (v *view) listings() []listing {
	var settings, excluded []note
	for _, s := range v.Narrowing {
		settings = append(settings, note{result.Position{File: s.File}, s.Key + ": " + s.Value, ""})
	}
	for _, name := range v.Excluded {
		excluded = append(excluded, note{subject: name})
	}
	return []listing{
		{"Not checked", v.unchecked()},
		{"Settings that narrow the check", settings},
		{"Excluded by the settings", excluded},
	}
}

func (v *view) unchecked() (notes []note) {
	for _, miss := range v.NearMisses {
		notes = append(notes, note{miss.Position, shortName(miss.Name), "is no adapter: " + miss.Reason})
	}
	return notes
}

func sortedMisses(misses []result.NearMiss) []result.NearMiss {
	return slices.SortedFunc(slices.Values(misses), func(a, b result.NearMiss) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Name, b.Name))
	})
}
