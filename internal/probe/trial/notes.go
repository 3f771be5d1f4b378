package trial

import (
	"regexp"
	"strings"

	"github.com/adaptlint/adaptlint/internal/fidelity"
	"github.com/adaptlint/adaptlint/internal/probe/invoke"
)

// A converter has reported a loss if it says something for that sample that it does not
// say for the plain one. No list of words is needed, but notes must be compared without
// what differs anyway: times, counts, and the tool's own name.

// usualNotes holds what a converter says of any tool.
type usualNotes struct {
	texts map[invoke.Note]bool
	// noisy holds the places whose notes say nothing by being new: those that echo each
	// schema, and those that differ between two calls with the same tool.
	noisy map[string]bool
}

func usualOf(plain, again *run) usualNotes {
	u := usualNotes{texts: map[invoke.Note]bool{}, noisy: map[string]bool{}}
	for _, note := range plain.Notes {
		note = plain.generalise(note)
		u.texts[note] = true
		u.noisy[note.Place] = u.noisy[note.Place] || strings.Contains(note.Text, fidelity.PlainArgument)
	}
	for _, note := range again.Notes {
		if note = again.generalise(note); !u.texts[note] {
			u.noisy[note.Place] = true
		}
	}
	return u
}

// firstNew returns the first thing that the run says and the plain one does not, or "".
func (u usualNotes) firstNew(r *run) string {
	for _, note := range r.Notes {
		if general := r.generalise(note); general.Text != "" && !u.texts[general] && !u.noisy[general.Place] {
			if note.Place == "calls" {
				return "a call of its logger"
			}
			return oneLine(timestamp.ReplaceAllString(note.Text, ""))
		}
	}
	return ""
}

var (
	timestamp = regexp.MustCompile(`(time=)?\d{4}[/-]\d\d[/-]\d\d[ T][\d:.]+(Z|[+-][\d:]+)?`)
	numbers   = regexp.MustCompile(`0x[0-9a-f]+|\d+(\.\d+)?([nµm]?s\b)?`)
	word      = regexp.MustCompile(`\pL+`)
)

// generalise reduces a note to its words, less those of the tools' names and descriptions.
// A line of a log is placed by its first words.
func (r *run) generalise(note invoke.Note) invoke.Note {
	text := note.Text
	for _, made := range r.Made {
		text = strings.ReplaceAll(text, made.Name, "")
	}
	for _, sample := range r.samples {
		text = strings.ReplaceAll(strings.ReplaceAll(text, sample.Description, ""), sample.Tool.Name, "")
	}
	words := word.FindAllString(numbers.ReplaceAllString(text, ""), -1)
	if note.Place == "" {
		const leadingWords = 3
		before, _, _ := strings.Cut(strings.Join(words[:min(len(words), leadingWords)], " "), " type")
		note.Place = "log: " + before
	}
	if note.Place != "calls" {
		note.Text = strings.Join(words, " ")
	}
	return note
}

// LastWords returns the last line that a process printed, without its time.
func LastWords(printed string) string {
	lines := strings.Split(strings.TrimSpace(printed), "\n")
	return oneLine(timestamp.ReplaceAllString(lines[len(lines)-1], ""))
}

// letters returns a name without what a converter may replace in it.
func letters(name string) string {
	return strings.ToLower(strings.Join(word.FindAllString(name, -1), ""))
}
