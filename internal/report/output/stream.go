package output

import (
	"fmt"
	"io"
	"os"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/term"

	"github.com/adaptlint/adaptlint/internal/suite/inert"
)

// A Stream is the one way to stdout or stderr. It is no [io.Writer], so that
// nothing can be printed that has not been made inert.
type Stream struct {
	w        io.Writer
	opts     Options
	terminal bool
}

// Options says how to lay out the text formats. The zero value suits a file or
// a pipe.
type Options struct {
	Color bool
	Width int // in columns; 0 means that lines are neither wrapped nor cut
}

// NewStream returns a stream to w, with colour and wrapping if that is a terminal.
func NewStream(w io.Writer) *Stream {
	s := &Stream{w: w}
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		s.terminal = true
		s.opts.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		if width, _, err := term.GetSize(int(f.Fd())); err == nil {
			s.opts.Width = width
		}
	}
	return s
}

// Printf writes plain text, such as a note or an error.
func (s *Stream) Printf(format string, args ...any) error {
	return s.verbatim(inert.Text(fmt.Sprintf(format, args...)))
}

// Patch writes a unified diff of one file. It is the only output that quotes the
// source byte for byte, since it would not apply otherwise.
func (s *Stream) Patch(name string, before, after []byte) error {
	return s.verbatim(string(diff.Diff("a/"+name, before, "b/"+name, after)))
}

// write sends what a format has built in memory, where nothing can fail. Only now
// is it known which text starts a line, and so could be a log command.
func (s *Stream) write(text string) error { return s.verbatim(inert.Commands(text)) }

func (s *Stream) verbatim(text string) error {
	_, err := io.WriteString(s.w, text)
	return err
}
