// Package output prints the results of a run: as a check, which lists the
// findings, as a report, which sets every adapter against every rule, or as a
// review, which shows what a change does to both.
//
// Names, messages and reasons come from the checked code, so every format
// escapes them: see [printable], and each format's own quoting on top of it.
package output

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// The formats of [Check], [Report] and [Review]. The first of each is the default.
var (
	CheckFormats  = []string{"text", "json", "sarif", "github"}
	ReportFormats = []string{"text", "markdown", "json"}
	ReviewFormats = []string{"text", "markdown", "json", "sarif", "github"}
)

// Options says how to lay out the text formats. The zero value suits a file or
// a pipe.
type Options struct {
	Color bool
	Width int // in columns; 0 means that lines are neither wrapped nor cut
}

// Check writes the findings of run in one of the [CheckFormats].
func Check(w io.Writer, format string, run *result.Run, opts Options) error {
	v := newView(run)
	switch format {
	case "text":
		return write(w, checkText(v, opts))
	case "json":
		return writeJSON(w, newDocument(v))
	case "sarif":
		return writeJSON(w, newSARIF(v))
	case "github":
		return write(w, annotations(v))
	}
	return fmt.Errorf("unknown format %q for a check; use one of %s", format, strings.Join(CheckFormats, ", "))
}

// Report writes the verdicts of run and their grounds in one of the
// [ReportFormats].
func Report(w io.Writer, format string, run *result.Run, opts Options) error {
	v := newView(run)
	switch format {
	case "text":
		return write(w, reportText(v, opts))
	case "markdown":
		return write(w, reportMarkdown(v))
	case "json":
		return writeJSON(w, newDocument(v))
	}
	return fmt.Errorf("unknown format %q for a report; use one of %s", format, strings.Join(ReportFormats, ", "))
}

// write lets the formats build their output in memory, where nothing can fail.
func write(w io.Writer, buf *bytes.Buffer) error {
	_, err := buf.WriteTo(w)
	return err
}
