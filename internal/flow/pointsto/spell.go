package pointsto

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Limits on the strings that are worked out. Past them a string is a hole.
const (
	maxSpellings = 64
	maxSpelling  = 8 // operations within each other
)

// Spellings returns the strings that a cell may hold, with [sym.Hole] for any part that
// is not known. It returns none for a cell that holds only the empty string.
func Spellings(c *Cell) []string { return spell(c, maxSpelling) }

// ItemSpellings returns the strings that the items of a list may be, joined by a separator.
func ItemSpellings(list *Cell, separator string) []string {
	return joined(items(list), []string{separator}, maxSpelling)
}

func spell(c *Cell, depth int) (texts []string) {
	if c == nil {
		return nil
	}
	for _, t := range c.Targets {
		switch {
		case t.Kind == Text:
			texts = append(texts, t.Text)
		case t.Kind == Boxed && depth > 0:
			texts = append(texts, spell(t.Cell, depth-1)...)
		case t.Kind == Unknown && depth > 0:
			texts = append(texts, spellResult(t.Cell, depth-1)...)
		default:
			texts = append(texts, sym.Hole)
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

var verb = regexp.MustCompile(`%[-+# 0-9.]*[a-zA-Z]`)

// spellResult works out the string that is computed in a cell.
func spellResult(c *Cell, depth int) []string {
	if c.operands != nil {
		return joined(c.operands, []string{""}, depth)
	}
	if c.Call == nil {
		return []string{sym.Hole}
	}
	switch call := c.Call; {
	case call.Callee == "path:Join" || call.Callee == "path/filepath:Join":
		return joined(items(call.Arg(0)), []string{"/"}, depth)
	case call.Callee == "strings:Join":
		return joined(items(call.Arg(0)), spell(call.Arg(1), depth), depth)
	case call.Callee == "fmt:Sprintf":
		return formatted(spell(call.Arg(0), depth), items(call.Arg(1)), depth)
	case call.Callee == "strings:ToUpper":
		texts := spell(call.Arg(0), depth)
		for i, text := range texts {
			texts[i] = strings.ToUpper(text)
		}
		return texts
	case call.Callee == "strings:Replacer.Replace":
		return spell(call.Arg(1), depth)
	case known.Alters(call.Callee), strings.HasPrefix(string(call.Callee), "strings:Replace"), call.Callee.Last() == "Clean":
		return spell(call.Arg(0), depth) // near enough, for telling what a name means
	}
	return []string{sym.Hole}
}

// items returns the elements of a list literal in order, or else one unknown element.
func items(list *Cell) (cells []*Cell) {
	if list == nil {
		return nil
	}
	if len(list.Targets) != 1 || list.Targets[0].Kind != Address {
		return []*Cell{unknownCell}
	}
	for _, part := range list.Targets[0].Cell.Parts {
		if i, err := strconv.Atoi(part.Name); err == nil && part.IsKey() && i < maxSpellings {
			cells = append(cells, make([]*Cell, max(0, i+1-len(cells)))...)
			cells[i] = part
		}
	}
	return cells
}

var unknownCell = &Cell{Targets: []*Target{{Kind: Unknown, Cell: new(Cell)}}}

func joined(cells []*Cell, separators []string, depth int) []string {
	wholes := []string{""}
	for i, c := range cells {
		if i > 0 {
			wholes = product(wholes, separators)
		}
		wholes = product(wholes, spell(c, depth))
	}
	return wholes
}

func formatted(formats []string, args []*Cell, depth int) (texts []string) {
	for _, format := range formats {
		wholes := []string{""}
		for i, literal := range verb.Split(format, -1) {
			if i > 0 {
				wholes = product(wholes, spell(at(args, i-1), depth))
			}
			wholes = product(wholes, []string{literal})
		}
		texts = append(texts, wholes...)
	}
	return texts
}

// product returns each start followed by each end.
func product(starts, ends []string) (wholes []string) {
	if len(ends) == 0 {
		return starts
	}
	if len(starts)*len(ends) > maxSpellings {
		ends = []string{sym.Hole}
	}
	for _, start := range starts {
		for _, end := range ends {
			wholes = append(wholes, start+end)
		}
	}
	return wholes
}
