package output

import (
	"go/scanner"
	"go/token"
	"os"
	"strings"
	"unicode/utf16"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// sources caches the lines of source files.
type sources map[string][]string

// lines returns those of the file, or none if it cannot be read: a finding
// stands without its source line.
func (s sources) lines(file string) []string {
	lines, ok := s[file]
	if !ok {
		if data, err := os.ReadFile(file); err == nil {
			lines = strings.SplitAfter(string(data), "\n")
		}
		s[file] = lines
	}
	return lines
}

// split returns the line of pos, cut in two at its column.
func (s sources) split(pos result.Position) (before, after string, ok bool) {
	lines := s.lines(pos.File)
	if pos.Line < 1 || pos.Line > len(lines) {
		return "", "", false
	}
	line := strings.TrimRight(lines[pos.Line-1], "\r\n")
	if pos.Column < 1 || pos.Column > len(line)+1 {
		return "", "", false
	}
	return line[:pos.Column-1], line[pos.Column-1:], true
}

// utf16Column returns the column of pos as editors and SARIF count it.
func (s sources) utf16Column(pos result.Position) int {
	before, _, ok := s.split(pos)
	if !ok {
		return pos.Column
	}
	return len(utf16.Encode([]rune(before))) + 1
}

// splitMasked is like split, but hides what could be a hard-coded secret: the
// strings that public does not hold, and any comment but the one at pos.
func (s sources) splitMasked(pos result.Position, public string) (before, after string, ok bool) {
	before, after, ok = s.split(pos)
	if !ok {
		return "", "", false
	}
	// The line may begin inside a raw string, so scan from the top of the file.
	// The scanner drops carriage returns from its tokens; drop them first.
	clean := strings.NewReplacer("\r", "").Replace
	above := clean(strings.Join(s.lines(pos.File)[:pos.Line-1], ""))
	before, after = clean(before), clean(after)
	src := above + before + after
	at := len(above) + len(before)

	hidden := make([]bool, len(src))
	file := token.NewFileSet().AddFile("", -1, len(src))
	var scan scanner.Scanner
	scan.Init(file, []byte(src), nil, scanner.ScanComments)
	for p, tok, lit := scan.Scan(); tok != token.EOF; p, tok, lit = scan.Scan() {
		start := file.Offset(p)
		var inner string // lit without its delimiters
		switch {
		case tok == token.STRING && !strings.Contains(public, strings.Trim(lit, "\"`")):
			start, inner = start+1, strings.TrimSuffix(lit[1:], lit[:1])
		case tok == token.COMMENT && start != at:
			start, inner = start+2, strings.TrimSuffix(lit[2:], "*/")
		}
		for i := range len(inner) {
			hidden[start+i] = true
		}
	}
	return mask(before, hidden[len(above):]), mask(after, hidden[at:]), true
}

// mask replaces each run of hidden bytes in s with an ellipsis.
func mask(s string, hidden []bool) string {
	var b strings.Builder
	for i := range len(s) {
		if !hidden[i] {
			b.WriteByte(s[i])
		} else if i == 0 || !hidden[i-1] {
			b.WriteString("…")
		}
	}
	return b.String()
}

// credentialFiles returns the files in which credentials were found, whether
// or not the finding was waived.
func (v *view) credentialFiles() map[string]bool {
	files := make(map[string]bool)
	for _, f := range v.Findings {
		if f.Analyzer == credentialRule {
			files[f.File] = true
			for _, step := range f.Path {
				files[step.File] = true
			}
		}
	}
	for _, a := range v.Adapters {
		for _, w := range a.Judgements[credentialRule].Waivers {
			files[w.File] = true
		}
	}
	return files
}
