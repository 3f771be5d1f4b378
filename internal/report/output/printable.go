package output

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// printable spells out, as Go would, whatever in s could end a line, drive a
// terminal or reorder the text around it.
func printable(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if char := s[:size]; unicode.IsGraphic(r) && utf8.ValidString(char) {
			b.WriteString(char)
		} else {
			b.WriteString(strings.Trim(strconv.Quote(char), `"`))
		}
		s = s[size:]
	}
	// GitHub's runner obeys ##[command] anywhere in a line of a job's log.
	return strings.ReplaceAll(b.String(), "##[", `##\[`)
}

// PrintableLines makes a message of several lines printable, keeping the tabs that
// indent them. An error may quote the checked code, or name its files.
func PrintableLines(message string) string {
	lines := strings.Split(strings.TrimRight(message, "\n"), "\n")
	for i, line := range lines {
		text := strings.TrimLeft(line, "\t")
		lines[i] = line[:len(line)-len(text)] + lead(printable(strings.ReplaceAll(text, "\t", " ")))
	}
	return strings.Join(lines, "\n")
}

// lead is for text that starts a line, where GitHub's runner obeys ::command::.
func lead(s string) string {
	if strings.HasPrefix(strings.TrimSpace(s), "::") {
		return strconv.Quote(s)
	}
	return s
}

// columns returns how wide a terminal shows the printable text s.
func columns(s string) int {
	n := 0
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

// padding returns the spaces that fill up s to n columns.
func padding(s string, n int) string { return strings.Repeat(" ", max(n-columns(s), 0)) }

// cutEnd shortens s to at most n columns, keeping its start.
func cutEnd(s string, n int) string {
	if columns(s) <= n {
		return s
	}
	used := 0
	for i, r := range s {
		if used += columns(string(r)); used >= n {
			return s[:i] + "…"
		}
	}
	return s
}

// cutStart shortens s to at most n columns, keeping its end.
func cutStart(s string, n int) string {
	left := columns(s)
	if left <= n {
		return s
	}
	for i, r := range s {
		if left < n {
			return "…" + s[i:]
		}
		left -= columns(string(r))
	}
	return "…"
}
