// Package output prints the results of a run: as a check, which lists the
// findings, as a report, which sets every adapter against every rule, or as a
// review, which shows what a change does to both.
//
// Names, messages and reasons come from the checked code, so every format
// escapes them: see package inert, and each format's own quoting on top of it. All
// output leaves through a [Stream].
package output

import (
	"fmt"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// The formats of a check, a report and a review. The first of each is the default.
var (
	CheckFormats  = []string{"text", "json", "sarif", "github"}
	ReportFormats = []string{"text", "markdown", "json"}
	ReviewFormats = []string{"text", "markdown", "json", "sarif", "github"}
)

// Check writes the findings of run in one of the [CheckFormats].
func (s *Stream) Check(format string, run *result.Run) error {
	v := newView(run)
	switch format {
	case "text":
		return s.write(checkText(v, s.opts))
	case "json":
		return writeJSON(s, newDocument(v))
	case "sarif":
		return writeJSON(s, newSARIF(v))
	case "github":
		return s.verbatim(annotations(v))
	}
	return fmt.Errorf("unknown format %q for a check; use one of %s", format, strings.Join(CheckFormats, ", "))
}

// Report writes the verdicts of run and their grounds in one of the
// [ReportFormats].
func (s *Stream) Report(format string, run *result.Run) error {
	v := newView(run)
	switch format {
	case "text":
		return s.write(reportText(v, s.opts))
	case "markdown":
		return s.write(reportMarkdown(v))
	case "json":
		return writeJSON(s, newDocument(v))
	}
	return fmt.Errorf("unknown format %q for a report; use one of %s", format, strings.Join(ReportFormats, ", "))
}
