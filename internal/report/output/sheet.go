package output

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// maxMarkdown is the most that GitHub takes in a comment, and far less than it
// takes in a job summary. It counts characters, so as many bytes always fit.
const maxMarkdown = 65536

// A sheet is a Markdown document that leaves out what does not fit, and says so.
type sheet struct{ sections []*section }

// A section is some items between a head and a tail, which are always shown.
type section struct {
	head, tail string
	noun       string // for an item
	items      []item
}

type item struct {
	text    string
	minor   bool // it is left out first
	omitted bool
}

// section starts a section, which does not show while it has no item.
func (s *sheet) section(head, noun string) *section {
	sec := &section{head: head, noun: noun}
	s.sections = append(s.sections, sec)
	return sec
}

// textf adds a short text that is always shown.
func (s *sheet) textf(format string, args ...any) { s.section(fmt.Sprintf(format, args...), "") }

func (sec *section) add(text string) { sec.items = append(sec.items, item{text: text}) }

func (sec *section) size() (n int) {
	for _, it := range sec.items {
		n += len(it.text)
	}
	return n
}

// table starts a section whose items are rows.
func (s *sheet) table(head string, titles []string) *section {
	return s.section(head+tableRow(titles)+strings.Repeat("|---", len(titles))+"|\n", "row")
}

func tableRow(cells []string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func omission(n int, noun string) string {
	return fmt.Sprintf("\n*Left out to fit GitHub's limit: %s. The text and JSON formats have everything.*\n", plural(n, noun))
}

// render gives each section an equal share of the room, and what a short one
// does not need to the longer ones.
func (s *sheet) render() string {
	sections := slices.DeleteFunc(slices.Clone(s.sections), func(sec *section) bool { return sec.noun != "" && len(sec.items) == 0 })
	room := maxMarkdown
	for _, sec := range sections {
		room -= len(sec.head + sec.tail + omission(len(sec.items), sec.noun))
	}
	for i, sec := range slices.SortedStableFunc(slices.Values(sections), func(a, b *section) int { return cmp.Compare(a.size(), b.size()) }) {
		sec.fit(room / (len(sections) - i))
		room -= sec.size()
	}
	var buf strings.Builder
	for _, sec := range sections {
		buf.WriteString(sec.head)
		for _, it := range sec.items {
			buf.WriteString(it.text)
		}
		buf.WriteString(sec.tail)
	}
	return buf.String()
}

// fit keeps the first items that fit in room, taking minor ones last, and says how many
// it left out. It skips none, since an item may continue the one before it.
func (sec *section) fit(room int) {
	for _, minor := range []bool{false, true} {
		for i, it := range sec.items {
			if it.minor == minor {
				room -= len(it.text)
				sec.items[i].omitted = room < 0
			}
		}
	}
	kept := slices.DeleteFunc(sec.items, func(it item) bool { return it.omitted })
	if n := len(sec.items) - len(kept); n > 0 {
		sec.items, sec.tail = kept, omission(n, sec.noun)+sec.tail
	}
}
