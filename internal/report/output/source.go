package output

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"sort"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A source is a file, read, scanned and parsed at most once however many
// findings it has.
type source struct {
	text  string
	lines []int // the offset at which each starts
	ascii bool

	literals func() []literal
	ends     func() map[int]int
}

// A literal is the inside of a string or a comment.
type literal struct {
	comment           bool
	token, start, end int // the offsets of its opening delimiter, and of its inside
}

func newSource(text string) *source {
	// The scanner drops carriage returns from its tokens, which would shift them.
	s := &source{text: strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", " ")}
	offset := 0
	for line := range strings.Lines(s.text) {
		s.lines = append(s.lines, offset)
		offset += len(line)
	}
	s.lines = append(s.lines, offset)
	s.ascii = !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
	s.literals, s.ends = sync.OnceValue(s.scan), sync.OnceValue(s.parse)
	return s
}

// sources caches files by name.
type sources map[string]*source

// A spot is a position as offsets in its source.
type spot struct {
	*source
	lineStart, at, lineEnd int
}

// find fails if the file cannot be read or has no such place, as a //line
// directive may claim. A finding stands without its source line.
func (all sources) find(pos result.Position) (spot, bool) {
	s := all[pos.File]
	if s == nil {
		data, _ := os.ReadFile(pos.File)
		s = newSource(string(data))
		all[pos.File] = s
	}
	if pos.Line < 1 || pos.Line >= len(s.lines) || pos.Column < 1 {
		return spot{}, false
	}
	start := s.lines[pos.Line-1]
	p := spot{s, start, start + pos.Column - 1, start + len(strings.TrimSuffix(s.text[start:s.lines[pos.Line]], "\n"))}
	return p, p.at <= p.lineEnd
}

// column returns that of an offset in the spot's line, as editors and SARIF
// count it: in UTF-16.
func (p spot) column(offset int) int {
	if p.ascii {
		return offset - p.lineStart + 1
	}
	return len(utf16.Encode([]rune(p.text[p.lineStart:offset]))) + 1
}

// columnRange returns the UTF-16 columns of the statement or expression at pos,
// as far as it lies on that line. The end is 0 if the source is not at hand.
func (all sources) columnRange(pos result.Position) (start, end int) {
	p, ok := all.find(pos)
	if !ok {
		return pos.Column, 0
	}
	last, ok := p.ends()[p.at]
	if !ok || last > p.lineEnd {
		last = p.lineEnd
	}
	return p.column(p.at), p.column(last)
}

// parse maps the offset at which nodes start to the end of the largest.
func (s *source) parse() map[int]int {
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, "", s.text, parser.SkipObjectResolution) // what does parse is enough
	ends := make(map[int]int)
	for n := range ast.Preorder(file) {
		if tf := fset.File(n.Pos()); tf != nil {
			ends[tf.Offset(n.Pos())] = max(ends[tf.Offset(n.Pos())], tf.Offset(n.End()))
		}
	}
	return ends
}

// scan starts at the top of the file, since a line may begin inside a raw string.
func (s *source) scan() []literal {
	file := token.NewFileSet().AddFile("", -1, len(s.text))
	var scan scanner.Scanner
	scan.Init(file, []byte(s.text), nil, scanner.ScanComments)
	var all []literal
	for p, tok, lit := scan.Scan(); tok != token.EOF; p, tok, lit = scan.Scan() {
		switch at := file.Offset(p); tok {
		case token.STRING:
			all = append(all, literal{false, at, at + 1, at + 1 + len(strings.TrimSuffix(lit[1:], lit[:1]))})
		case token.COMMENT:
			all = append(all, literal{true, at, at + 2, at + 2 + len(strings.TrimSuffix(lit[2:], "*/"))})
		}
	}
	return all
}

// excerptReach is how many bytes of a line are shown on each side of a finding.
// Generated code can have thousands of findings on one line.
const excerptReach = 200

// excerpt returns the text around the spot, cut in two there, as show gives it.
func (p spot) excerpt(show func(from, to int) string) (before, after string) {
	from, to := max(p.lineStart, p.at-excerptReach), min(p.lineEnd, p.at+excerptReach)
	before, after = show(from, p.at), show(p.at, to)
	if from > p.lineStart {
		before = "…" + strings.ToValidUTF8(before, "")
	}
	if to < p.lineEnd {
		after = strings.ToValidUTF8(after, "") + "…"
	}
	return before, after
}

// masked shows text without what could be a hard-coded secret: the strings that
// public does not hold, and any comment but the one at the spot.
func (p spot) masked(public string) func(from, to int) string {
	return func(from, to int) string {
		var b strings.Builder
		all := p.literals()
		for _, l := range all[sort.Search(len(all), func(i int) bool { return all[i].end > from }):] {
			if l.start >= to {
				break
			}
			if l.start == l.end || l.comment && l.token == p.at || !l.comment && strings.Contains(public, p.text[l.start:l.end]) {
				continue
			}
			b.WriteString(p.text[from:max(from, l.start)] + "…")
			from = min(l.end, to)
		}
		return b.String() + p.text[from:to]
	}
}
