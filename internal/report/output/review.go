package output

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/report/review"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// ReviewSummary says whether r passed, and lists the changes that block it, which
// the formats for findings alone cannot show. There is no final newline.
func ReviewSummary(r *review.Review) string {
	v := newReviewView(r)
	var p page
	p.line(span{plain, "adaptlint: " + v.headline(func(s string) string { return s })})
	for _, n := range v.blocking().notes {
		p.note(v.view, n)
	}
	return strings.TrimSuffix(p.String(), "\n")
}

// A reviewView is a review with a view of the working tree.
type reviewView struct {
	*view
	review *review.Review
}

func newReviewView(r *review.Review) reviewView {
	// The hidden findings join the others, for their fingerprints.
	run := *r.Run
	run.Findings = slices.Clone(run.Findings)
	listed := make(map[findingID]bool)
	for _, f := range run.Findings {
		listed[idOf(f)] = true
	}
	for _, f := range r.Hidden {
		if !listed[idOf(f)] {
			run.Findings = append(run.Findings, f)
		}
	}
	return reviewView{newView(&run), r}
}

func (v reviewView) brought() *view { return v.only(slices.Concat(v.review.New, v.review.Hidden)) }

// headline sums the review up in one line. quote sets off the revision.
func (v reviewView) headline(quote func(string) string) string {
	r := v.review
	fork := fmt.Sprintf("%s (%.7s)", quote(r.Fork.Revision), r.Fork.Commit)
	var counts counts
	blocking := len(v.blocking().notes)
	unchecked := len(v.notes(func(c review.Change) bool { return c.Kind == review.Unchecked }))
	counts.add(len(r.New)+len(r.Hidden), "new finding", "new findings")
	counts.add(blocking, "change that weakens the gate", "changes that weaken the gate")
	counts.add(unchecked, "unchecked change to read", "unchecked changes to read")
	counts.add(len(r.Mended), "mended finding", "mended findings")
	if others := len(r.Changes) - blocking - unchecked; len(counts) > 0 {
		counts.add(others, "other change", "other changes")
	} else {
		counts.add(others, "change", "changes")
	}
	outcome := "Passed"
	switch {
	case len(counts) == 0:
		return fmt.Sprintf("Nothing that adaptlint sees has changed since %s, in %s and %s.", fork,
			plural(v.Count(result.KindAdapter), "adapter"), plural(v.Count(result.KindBridge), "bridge"))
	case r.Blocked():
		outcome = "Blocked"
	case !r.Passed():
		outcome = "Incomplete"
	case unchecked > 0:
		outcome = "Passed, but not all was checked"
	}
	return fmt.Sprintf("%s. Since %s: %s.", outcome, fork, strings.Join(counts, ", "))
}

const (
	newTitle    = "New findings"
	hiddenTitle = "New findings that the change's own settings would hide"
	mendedTitle = "Mended findings"
	howToAccept = "If an owner approves the change to the settings, run the review with -accept-settings."
)

// changeTitles orders the kinds by how much they ask of a reviewer.
var changeTitles = []struct {
	title string
	kinds []review.Kind
}{
	{"Not checked", []review.Kind{review.Unchecked}},
	{"Newly let through", []review.Kind{review.Waiver, review.Allowance, review.Capability, review.Resolver, review.OutsideInput}},
	{"Settings and baseline", []review.Kind{review.Setting, review.Baseline}},
	{"Adapters and verdicts", []review.Kind{review.Adapter, review.Verdict}},
}

func (v reviewView) notes(keep func(review.Change) bool) (notes []note) {
	for _, c := range v.review.Changes {
		if keep(c) {
			notes = append(notes, note{c.Position, cmp.Or(v.name(c.Function), c.Subject), v.shorten(c.Text)})
		}
	}
	return notes
}

func (v reviewView) blocking() listing {
	return listing{"Weakens the gate", v.notes(func(c review.Change) bool { return c.Blocks })}
}

func (v reviewView) otherChanges() (all []listing) {
	for _, group := range changeTitles {
		all = append(all, listing{group.title, v.notes(func(c review.Change) bool { return !c.Blocks && slices.Contains(group.kinds, c.Kind) })})
	}
	return all
}

// awaitsOwner reports whether -accept-settings would lift some objection.
func (v reviewView) awaitsOwner() bool {
	return len(v.review.Hidden) > 0 || slices.ContainsFunc(v.review.Changes, func(c review.Change) bool { return c.Blocks && c.Kind == review.Setting })
}

func (v reviewView) reviewText(p *page) {
	p.wrap(0, indent, span{bold, v.headline(func(s string) string { return s })})
	p.listing(v.view, v.blocking())
	findings := func(title string, findings []result.Finding) {
		if len(findings) > 0 {
			p.heading(title)
			p.findings(v.view, sortedFindings(findings))
		}
	}
	findings(newTitle, v.review.New)
	findings(hiddenTitle, v.review.Hidden)
	for _, l := range v.otherChanges() {
		p.listing(v.view, l)
	}
	if len(v.review.Mended) > 0 { // whose source lines are gone
		p.heading(mendedTitle)
		for _, f := range sortedFindings(v.review.Mended) {
			p.ground(v.view, span{green, f.Analyzer + ":"}, f.Message, f.Position)
		}
	}
	if v.awaitsOwner() {
		p.gap()
		p.wrap(0, 0, span{plain, howToAccept})
	}
}

func (v reviewView) reviewMarkdown(s *sheet) {
	s.textf("**adaptlint:** %s\n", v.headline(code))
	v.markdownListing(s, "###", v.blocking())
	findings := func(title string, findings []result.Finding, path func(result.Finding) string) {
		sec := s.section("\n### "+title+"\n\n", "finding")
		for _, f := range sortedFindings(findings) {
			sec.add(v.markdownItem(f.Analyzer, f.Position, f.Message) + path(f))
		}
	}
	findings(newTitle, v.review.New, v.markdownPath)
	findings(hiddenTitle, v.review.Hidden, v.markdownPath)
	for _, l := range v.otherChanges() {
		v.markdownListing(s, "###", l)
	}
	findings(mendedTitle, v.review.Mended, func(result.Finding) string { return "" })
	if v.awaitsOwner() {
		s.textf("\n%s\n", prose(howToAccept))
	}
}

// A reviewDocument is the JSON form of a review. Users rely on its keys, as on
// those of a [document].
type reviewDocument struct {
	Version  int           `json:"version"`
	Base     jsonFork      `json:"base"`
	Passed   bool          `json:"passed"`
	Findings []jsonFinding `json:"findings"`
	Mended   []jsonFinding `json:"mended"`
	Changes  []jsonChange  `json:"changes"`
}

type jsonFork struct {
	Revision string `json:"revision"`
	Commit   string `json:"commit"`
}

type jsonChange struct {
	Kind     review.Kind `json:"kind"`
	Blocks   bool        `json:"blocks"`
	Analyzer string      `json:"analyzer"`
	Subject  string      `json:"subject"`
	Text     string      `json:"text"`
	jsonPlace
}

func (v reviewView) reviewDocument() any {
	r := v.review
	return reviewDocument{
		Version:  1,
		Base:     jsonFork(r.Fork),
		Passed:   r.Passed(),
		Findings: v.brought().jsonFindings(),
		Mended:   newView(&result.Run{Dir: v.Dir, Findings: r.Mended}).jsonFindings(),
		Changes: each(r.Changes, func(c review.Change) jsonChange {
			return jsonChange{c.Kind, c.Blocks, c.Analyzer, cmp.Or(c.Function, c.Subject), v.shorten(c.Text), v.jsonPlace(c.Position)}
		}),
	}
}
