package outline

import "bytes"

// WithoutComments returns src without the text of its // comments, but for
// directives. Every token keeps its line and column. Generated clients are mostly
// comments, which the parser reads one character at a time.
func WithoutComments(src []byte) []byte {
	s := newStripper(src)
	for i := 0; i < len(src); i++ {
		if startsToken[src[i]] {
			i = s.token(i)
		}
	}
	return s.finish()
}

// withoutBodies is like [WithoutComments], and also leaves only the line breaks
// of functions' bodies. Matching braces is many times faster than parsing what is
// between them.
//
// It knows a function by a line that starts with "func " outside all brackets,
// as gofmt writes it. Any other is left for the parser.
func (s *stripper) withoutBodies() []byte {
	var (
		src         = s.src
		depth       int  // of all kinds of bracket
		inSignature bool // of a function
		body        = -1 // where the current body starts, after its brace
	)
	for i := 0; i < len(src); i++ {
		switch src[i] {
		case '"', '\'', '`', '/':
			if body >= 0 {
				i = endOfToken(src, i)
			} else {
				i = s.token(i)
			}
		case '\n':
			if depth == 0 {
				inSignature = bytes.HasPrefix(src[i+1:], []byte("func "))
			}
		case ';':
			inSignature = inSignature && depth > 0
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '{':
			if depth++; depth == 1 && inSignature && endsSignature(src[:i]) {
				body = i + 1
			}
		case '}':
			if depth--; depth == 0 && body >= 0 {
				s.drop(body, i)
				body, inSignature = -1, false
			}
		}
	}
	return s.finish()
}

// startsToken holds the bytes that may start a string, a rune or a comment.
var startsToken = [256]bool{'"': true, '\'': true, '`': true, '/': true}

// A stripper copies source text, less the parts that it is told to drop.
type stripper struct {
	src, out []byte
	copied   int  // src[:copied] is accounted for in out
	pads     bool // what it drops turns into spaces, so that the rest keeps its offset
}

func newStripper(src []byte) *stripper {
	return &stripper{src: src, out: make([]byte, 0, len(src)/2)}
}

// drop leaves only the line breaks of src[from:to].
func (s *stripper) drop(from, to int) {
	s.out = append(s.out, s.src[s.copied:from]...)
	for line := range bytes.Lines(s.src[from:to]) {
		text := bytes.TrimSuffix(line, []byte("\n"))
		for i := 0; s.pads && i < len(text); i++ {
			s.out = append(s.out, ' ')
		}
		s.out = append(s.out, line[len(text):]...)
	}
	s.copied = to
}

// token is like [endOfToken], and drops a comment that is prose.
func (s *stripper) token(i int) int {
	end := endOfToken(s.src, i)
	if bytes.HasPrefix(s.src[i:], []byte("// ")) {
		s.drop(i, end+1)
	}
	return end
}

func (s *stripper) finish() []byte { return append(s.out, s.src[s.copied:]...) }

// endsSignature reports whether a brace that follows the text surely opens a
// body, and not the type of a result, as in func f() struct{}.
func endsSignature(text []byte) bool {
	text = bytes.TrimRight(text, " \t\r\n")
	line := text[bytes.LastIndexByte(text, '\n')+1:]
	mayHideKeyword := bytes.Contains(line, []byte("//")) || bytes.HasSuffix(line, []byte("*/"))
	return !mayHideKeyword && !bytes.HasSuffix(text, []byte("struct")) && !bytes.HasSuffix(text, []byte("interface"))
}

// endOfToken returns the index of the last byte of the string, rune or comment
// that starts at src[i], or i for a slash that divides. The line break after a
// comment is not part of it.
func endOfToken(src []byte, i int) int {
	through := func(from int, end string) int {
		if n := bytes.Index(src[from:], []byte(end)); n >= 0 {
			return from + n + len(end) - 1
		}
		return len(src)
	}
	switch rest := src[i:]; {
	case rest[0] == '`':
		return through(i+1, "`")
	case bytes.HasPrefix(rest, []byte("//")):
		return through(i, "\n") - 1
	case bytes.HasPrefix(rest, []byte("/*")):
		return through(i+2, "*/")
	case rest[0] == '/':
		return i
	}
	quote := src[i]
	for i++; i < len(src) && src[i] != quote; i++ {
		if src[i] == '\\' {
			i++
		}
	}
	return i
}
