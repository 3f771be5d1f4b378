package trial

import (
	"regexp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/fidelity"
	"github.com/adaptlint/adaptlint/internal/probe/invoke"
)

// A converter has reported a loss if it says something for that sample that it does not
// say for the plain one. No list of words is needed, but notes must be compared without
// what differs anyway: times, counts, and the tool's own name.

// usualNotes holds what a converter says of any tool.
type usualNotes struct {
	notes []invoke.Note
	// These hold the starts of the notes that say nothing by being new: those that echo
	// each schema, and those that differ between two calls with the same tool.
	echoes, noise []invoke.Note
}

// plainWords are those of the plain sample's schema.
var plainWords = []string{"type", "object", "properties", fidelity.PlainArgument, "string", "required"}

func usualOf(plain, again *run) (u usualNotes) {
	for _, note := range plain.Notes {
		note = plain.generalise(note)
		u.notes = append(u.notes, note)
		if words := strings.Fields(note.Text); slices.Contains(words, fidelity.PlainArgument) {
			lead := slices.IndexFunc(words, func(w string) bool { return slices.Contains(plainWords, strings.ToLower(w)) })
			if note = startOf(note, lead); lead > 0 { // a list of notes may hold other kinds too
				note.Text = strings.Join(words[:lead], " ")
			}
			u.echoes = append(u.echoes, note)
		}
	}
	for _, note := range again.Notes {
		if note = again.generalise(note); !slices.Contains(u.notes, note) {
			u.noise = append(u.noise, startOf(note, 2))
		}
	}
	return u
}

// startOf returns what stands for all the notes of that place or, for a printed line, for those
// that share its first words.
func startOf(note invoke.Note, words int) invoke.Note {
	start := strings.Fields(note.Text)
	if note.Text = ""; note.Place == invoke.Printed {
		note.Text = strings.Join(start[:min(len(start), max(words, 1))], " ")
	}
	return note
}

// isProse tells a report from a copy of the schema among the results, which gives a note for each key and value.
func isProse(note invoke.Note) bool {
	return note.Place == invoke.Printed || strings.Contains(note.Text, " ")
}

// firstNew returns the first thing that the run says and the plain one does not, or "".
func (u usualNotes) firstNew(r *run) string {
	for _, note := range r.Notes {
		general := r.generalise(note)
		// A report may start as an echo does. It is then one line too many, and names no argument.
		isKey := func(word string) bool { return strings.Contains(string(r.samples[0].InputSchema), `"`+word+`":{`) }
		mayReport := isProse(note) && !slices.ContainsFunc(strings.Fields(general.Text), isKey) && len(r.Notes) > len(u.notes)
		isNoise := func(start invoke.Note) bool {
			return start.Place == general.Place && strings.HasPrefix(general.Text, start.Text)
		}
		isEcho := slices.ContainsFunc(u.echoes, isNoise) && !mayReport
		if general.Text != "" && !slices.Contains(u.notes, general) && !slices.ContainsFunc(u.noise, isNoise) && !isEcho {
			return withoutTime(note.Text)
		}
	}
	return ""
}

// hasOtherKindOfNote reports whether r has a note that starts as none of the other run's does.
func (r *run) hasOtherKindOfNote(other *run) bool {
	return slices.ContainsFunc(r.Notes, func(note invoke.Note) bool {
		isAlike := func(known invoke.Note) bool {
			return isProse(known) && startOf(other.generalise(known), 2) == startOf(r.generalise(note), 2)
		}
		return isProse(note) && !slices.ContainsFunc(other.Notes, isAlike)
	})
}

var (
	timestamp = regexp.MustCompile(`(time=)?\d{4}[/-]\d\d[/-]\d\d[ T][\d:.]+(Z|[+-][\d:]+)?`)
	numbers   = regexp.MustCompile(`0x[0-9a-f]+|\d+(\.\d+)?([nµm]?s\b)?`)
	word      = regexp.MustCompile(`\pL+`)
)

func withoutTime(line string) string { return oneLine(timestamp.ReplaceAllString(line, "")) }

// generalise reduces a note to its words, less those of the tools' names and descriptions.
func (r *run) generalise(note invoke.Note) invoke.Note {
	text := note.Text
	for _, made := range r.Made {
		text = strings.ReplaceAll(text, made.Name, "")
	}
	for _, sample := range r.samples {
		text = strings.ReplaceAll(strings.ReplaceAll(text, sample.Description, ""), sample.Tool.Name, "")
	}
	note.Text = strings.Join(word.FindAllString(numbers.ReplaceAllString(text, ""), -1), " ")
	return note
}

// LastWords returns the last line that a process printed, without its time.
func LastWords(printed string) string {
	lines := strings.Split(strings.TrimSpace(printed), "\n")
	return withoutTime(lines[len(lines)-1])
}

// letters returns a name without what a converter may replace in it.
func letters(name string) string {
	return strings.ToLower(strings.Join(word.FindAllString(name, -1), ""))
}
