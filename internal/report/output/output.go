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
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/report/review"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// The formats of a check, a report, a review and a probe. The first of each is the default.
var (
	CheckFormats  = []string{"text", "json", "sarif", "github"}
	ReportFormats = []string{"text", "markdown", "json"}
	ReviewFormats = []string{"text", "markdown", "json", "sarif", "github"}
	ProbeFormats  = ReviewFormats
)

// Check writes the findings of run in one of the [CheckFormats].
func (s *Stream) Check(format string, run *result.Run) error {
	v := newView(run)
	return s.print(format, layout{"check", CheckFormats, v.checkText, nil, v.document, v})
}

// Report writes the verdicts of run and their grounds in one of the
// [ReportFormats].
func (s *Stream) Report(format string, run *result.Run) error {
	v := newView(run)
	return s.print(format, layout{"report", ReportFormats, v.reportText, v.reportMarkdown, v.document, v})
}

// Review writes r in one of the [ReviewFormats].
func (s *Stream) Review(format string, r *review.Review) error {
	v := newReviewView(r)
	return s.print(format, layout{"review", ReviewFormats, v.reviewText, v.reviewMarkdown, v.reviewDocument, v.brought()})
}

// Probe writes a run that has a [result.Probe] in one of the [ProbeFormats].
func (s *Stream) Probe(format string, run *result.Run) error {
	v := newView(run)
	return s.print(format, layout{"probe", ProbeFormats, v.probeText, v.probeMarkdown, v.probeDocument, v})
}

// A layout says how one kind of result is written in each of its formats.
type layout struct {
	kind     string
	formats  []string
	text     func(*page)
	markdown func(*sheet)
	json     func() any
	findings *view // for SARIF and GitHub's annotations, which show nothing else
}

func (s *Stream) print(format string, l layout) error {
	if !slices.Contains(l.formats, format) {
		return fmt.Errorf("unknown format %q for a %s; use one of %s", format, l.kind, strings.Join(l.formats, ", "))
	}
	switch format {
	case "text":
		p := &page{Options: s.opts}
		l.text(p)
		return s.write(p.String())
	case "markdown":
		doc := new(sheet)
		l.markdown(doc)
		return s.write(doc.render())
	case "json":
		return s.writeJSON(l.json())
	case "sarif":
		return s.writeJSON(newSARIF(l.findings))
	}
	return s.verbatim(annotations(l.findings))
}
