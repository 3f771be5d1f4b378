package output

import (
	"bytes"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/inert"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A style is the parameter of an ANSI graphics sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "32"
	yellow style = "1;33"
	cyan   style = "36"
)

var verdictStyles = map[result.Verdict]style{
	result.Pass:          green,
	result.Fail:          red,
	result.Unproven:      yellow,
	result.Waived:        cyan,
	result.NotApplicable: faint,
	allowed:              cyan,
}

// A span is text in one style.
type span struct {
	style style
	text  string
}

// A page is text on its way to a terminal. Its methods make all spans printable.
type page struct {
	bytes.Buffer
	Options
}

// fits reports whether a line may be n columns wide.
func (p *page) fits(n int) bool { return p.Width == 0 || n <= p.Width }

func (p *page) paint(s span) {
	if text := inert.Line(s.text); p.Color && s.style != plain && text != "" {
		p.WriteString("\x1b[" + string(s.style) + "m" + text + "\x1b[0m")
	} else {
		p.WriteString(text)
	}
}

// line writes the spans as they are, on one line.
func (p *page) line(spans ...span) {
	for _, s := range spans {
		p.paint(s)
	}
	p.WriteByte('\n')
}

// gap starts a paragraph.
func (p *page) gap() {
	if p.Len() > 0 {
		p.line()
	}
}

// heading starts a paragraph with a title.
func (p *page) heading(title string) {
	p.gap()
	p.line(span{bold, title})
}

// wrap writes the spans with a space between them, breaking lines between
// words. The first line is indented by first columns and the rest by hang.
func (p *page) wrap(first, hang int, spans ...span) {
	p.WriteString(strings.Repeat(" ", first))
	used, separator := first, ""
	for _, s := range spans {
		if s.text == "" {
			continue
		}
		var run strings.Builder // the words of s on this line
		for word := range strings.SplitSeq(inert.Line(s.text), " ") {
			if separator != "" && used > hang && !p.fits(used+columns(separator+word)) {
				p.line(span{s.style, run.String()})
				p.WriteString(strings.Repeat(" ", hang))
				run.Reset()
				used, separator = hang, ""
			}
			run.WriteString(separator + word)
			used += columns(separator + word)
			separator = " "
		}
		p.paint(span{s.style, run.String()})
	}
	p.WriteByte('\n')
}
