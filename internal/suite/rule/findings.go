package rule

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/standard/directive"
	"github.com/adaptlint/adaptlint/internal/suite/inert"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
)

// A finding is a fault that stands, with what tells it from others at its position.
type finding struct {
	result.Finding
	pos   token.Pos
	fixes []analysis.SuggestedFix
	// statement is the offending one, which may be in another package than pos.
	statement result.Position
	// deed is the fault's What if that includes its About, as "reads $KEY" does.
	deed string
}

// repeats reports whether f adds nothing to an earlier finding of its adapter at its
// position. Two statements have one fault only if the message names its subject: a helper
// that "reads $KEY" twice has one, but one that "uses a secret store" twice may fetch two secrets.
func (f *finding) repeats(earlier *finding) bool {
	if f.statement == earlier.statement {
		return f.SameFault(earlier.Finding) || result.DifferInDepth(f.Analyzer, earlier.Subject, f.Subject)
	}
	return f.SameFault(earlier.Finding) && f.deed != "" && f.deed == earlier.deed
}

// Fail reports a fault of the subject, unless it is waived.
func (j *Judge) Fail(f Fault) {
	found := &finding{
		Finding: result.Finding{
			Adapters: []string{j.FullName},
			Subject:  f.About,
			Parts:    f.Parts,
			Message:  j.message(f),
			Path:     j.steps(f),
		},
		pos:   cmp.Or(f.Pos, j.Anchor(f.Path), j.Pos),
		fixes: f.Fixes,
	}
	if own := f.Path.FirstParty(); len(own) > 0 {
		found.statement = subject.HopPosition(own.Last())
	}
	if strings.Contains(f.What, f.About) {
		found.deed = f.What
	}
	if j.FileAt(found.pos) == nil {
		found.pos = j.Pos // the fault is in an excluded file, but the adapter is not
	}
	directives := slices.Clip(j.Directives)
	for _, part := range j.Parts {
		if slices.ContainsFunc(f.Path, func(h site.Hop) bool { return h.Func.Name == part.ID() }) {
			directives = append(directives, part.Directives...)
		}
	}
	if waiver, waived := j.report(found, directives); waived {
		j.judgement.Waivers = listset.Add(j.judgement.Waivers, waiver)
	} else {
		j.failed = true
	}
}

// Complain reports a finding that belongs to no subject, unless it is waived.
func (p *Pass) Complain(pos token.Pos, about, message string, fixes ...analysis.SuggestedFix) {
	if p.FileAt(pos) != nil {
		p.report(&finding{Finding: result.Finding{Subject: about, Message: message}, pos: pos, fixes: fixes}, nil)
	}
}

// FileAt returns the file that holds pos, or nil if nothing may be reported there.
func (p *Pass) FileAt(pos token.Pos) *ast.File {
	for _, file := range p.Set.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return file
		}
	}
	return nil
}

// report adds a finding, which has one adapter or none. Adapters that reach the
// same fault share its finding.
func (p *Pass) report(f *finding, doc []directive.Directive) (_ result.Waiver, waived bool) {
	f.Position, f.Analyzer = subject.Position(p.Fset, f.pos), p.Analyzer.Name
	if d, ok := p.waiverAt(f.pos, doc); ok && !slices.Contains(p.Set.Config.Locked, p.Analyzer.Name) {
		at := subject.Position(p.Fset, d.Comment.Pos())
		p.result.Applied = append(p.result.Applied, at)
		return result.Waiver{Position: at, Reason: d.Reason, Message: f.Message}, true
	}
	var shared *finding
	for _, earlier := range p.findings[f.pos] {
		isOwn := len(f.Adapters) == 0 || slices.Contains(earlier.Adapters, f.Adapters[0])
		if isOwn && f.repeats(earlier) {
			return result.Waiver{}, false
		}
		if !isOwn && shared == nil && f.statement == earlier.statement && f.SameFault(earlier.Finding) {
			shared = earlier
		}
	}
	if shared != nil {
		shared.Adapters = append(shared.Adapters, f.Adapters...)
	} else {
		p.findings[f.pos] = append(p.findings[f.pos], f)
	}
	return result.Waiver{}, false
}

// publish hands the findings to the driver, in the order of the source.
func (p *Pass) publish() {
	var all []*finding
	for _, here := range p.findings {
		tellApart(here)
		all = append(all, here...)
	}
	slices.SortStableFunc(all, func(a, b *finding) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.pos, b.pos), cmp.Compare(a.Message, b.Message))
	})
	for _, f := range all {
		slices.Sort(f.Adapters)
		f.Fixes = plainFixes(p.Fset, f.fixes)
		p.result.Findings = append(p.result.Findings, f.Finding)
		p.Report(analysis.Diagnostic{Pos: f.pos, Message: inert.Line(f.Message) + " (" + f.Analyzer + ")", SuggestedFixes: f.fixes})
	}
}

// tellApart adds the offending statement to the messages at one position that are
// otherwise alike, since the drivers show such messages once.
func tellApart(findings []*finding) {
	uses := map[string]int{}
	for _, f := range findings {
		uses[f.Message]++
	}
	for _, f := range findings {
		if at := f.statement; uses[f.Message] > 1 && at.File != "" {
			f.Message += fmt.Sprintf(" (at %s:%d:%d)", filepath.Base(at.File), at.Line, at.Column)
		}
	}
}
