package output

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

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
