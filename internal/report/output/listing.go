package output

import (
	"slices"
	"strings"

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
	settings := each(v.Narrowing, func(s result.Setting) note { return note{result.Position{File: s.File}, s.Key + ": " + s.Value, ""} })
	excluded := each(v.Excluded, func(name string) note { return note{subject: name} })
	return []listing{
		{"Not checked", v.unchecked()},
		{"Settings that narrow the check", settings},
		{"Excluded by the settings", excluded},
	}
}

func (v *view) unchecked() (notes []note) {
	for _, failed := range v.Unchecked.Failed {
		notes = append(notes, note{subject: failed.Package, text: "does not load: " + strings.Join(strings.Fields(v.shorten(failed.Reason)), " ")})
	}
	for _, miss := range v.NearMisses {
		notes = append(notes, note{miss.Position, result.ShortName(miss.Name), "is no adapter: " + miss.Reason})
	}
	paths := func(names []string, text string) []note {
		return each(v.paths(names), func(name string) note { return note{subject: name, text: text} })
	}
	return slices.Concat(notes,
		paths(v.Unchecked.NestedModules, "is a module of its own, which -all-modules would check"),
		paths(v.Unchecked.OtherBuilds, "belongs to another build, which the setting builds can add"),
		paths(v.Unchecked.Skipped, "is imported, but ./... skips it; name it among the packages"))
}
