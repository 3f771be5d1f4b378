// Package inert makes text from the checked code safe to print: it can neither
// drive a terminal nor give a command to the CI runner that reads the log.
package inert

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line spells out, as Go would, whatever in s could end a line, drive a
// terminal or reorder the text around it. It also breaks up the log commands that
// a runner obeys anywhere in a line.
func Line(s string) string {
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
	return Brackets(b.String(), `\[`)
}

// Text makes each line of a text inert, and keeps the tabs that indent them. Lines
// that are inert already stay as they are.
func Text(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		rest := strings.TrimLeft(line, "\t")
		lines[i] = line[:len(line)-len(rest)] + Line(strings.ReplaceAll(rest, "\t", " "))
	}
	return Commands(strings.Join(lines, "\n"))
}

var (
	// GitHub obeys ##[error] anywhere in a line, as Azure does ##vso[...] and
	// TeamCity ##teamcity[...].
	bracketCommand = regexp.MustCompile(`##[a-z]*\[`)
	// GitHub obeys ::error:: at the start of a line, after any space.
	colonCommand = regexp.MustCompile(`(?m)^([\t\pZ]*)::`)
)

// Commands breaks up the log commands in text, and changes nothing else.
func Commands(text string) string {
	return colonCommand.ReplaceAllString(Brackets(text, `\[`), `$1:\:`)
}

// Brackets respells the bracket that opens each command such as ##[error].
func Brackets(text, spelling string) string {
	if !strings.Contains(text, "##") {
		return text
	}
	return bracketCommand.ReplaceAllStringFunc(text, func(command string) string { return strings.TrimSuffix(command, "[") + spelling })
}
