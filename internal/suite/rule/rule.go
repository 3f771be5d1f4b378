// Package rule is what the rules have in common. A rule says what is wrong and
// by which path; this package places the finding, words it, applies waivers and
// settings, and gives the verdict.
package rule

import (
	"fmt"
	"go/parser"
	"go/token"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Adapters finds the subjects with the default settings.
var Adapters = subject.NewAnalyzer(config.Config{})

// New returns the analyzer that runs check on a package. doc is the source of
// the rule's doc.go, whose package comment has a section "# Analyzer name" that
// starts with "name: summary".
func New(name, doc string, check func(*Pass)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       name,
		Doc:        extractDoc(name, doc),
		URL:        "https://github.com/adaptlint/adaptlint/blob/main/docs/rules.md#" + name,
		Requires:   []*analysis.Analyzer{Adapters},
		ResultType: reflect.TypeFor[*result.Rule](),
		Run:        func(pass *analysis.Pass) (any, error) { return run(pass, check), nil },
	}
}

// Bind returns a copy of a that reads the results of other analyzers: the one
// that finds subjects under some settings and, for directives, the rules.
func Bind(a *analysis.Analyzer, requires ...*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{Name: a.Name, Doc: a.Doc, URL: a.URL, Requires: requires, ResultType: a.ResultType, FactTypes: a.FactTypes, Run: a.Run}
}

func extractDoc(name, source string) string {
	file, err := parser.ParseFile(token.NewFileSet(), "doc.go", source, parser.ParseComments|parser.PackageClauseOnly)
	if err != nil {
		panic(err)
	}
	_, text, ok := strings.Cut(file.Doc.Text(), "# Analyzer "+name+"\n\n"+name+": ")
	if !ok {
		panic("doc.go has no section for the analyzer " + name)
	}
	return strings.TrimSpace(text)
}

// A Pass is one rule at work on one package.
type Pass struct {
	*analysis.Pass
	Set *subject.Set

	result   result.Rule
	findings map[token.Pos][]*finding
	waivers  *waivers
}

func run(pass *analysis.Pass, check func(*Pass)) *result.Rule {
	p := &Pass{Pass: pass, findings: map[token.Pos][]*finding{}}
	for _, res := range pass.ResultOf {
		if set, ok := res.(*subject.Set); ok {
			p.Set = set
		}
	}
	if len(p.Set.Files) == 0 {
		return &p.result
	}
	p.Set.Lock()
	defer p.Set.Unlock()
	p.waivers = readWaivers(pass.Fset, p.Set.Files, pass.Analyzer.Name)
	check(p)
	p.publish()
	return &p.result
}

// A Judge gathers one rule's findings and doubts about one subject.
type Judge struct {
	*Pass
	*subject.Subject

	judgement result.Judgement
	failed    bool
	doubts    []Fault
}

// Judge runs check on each adapter, and on each bridge too if bridges is set,
// and records the verdicts.
func (p *Pass) Judge(bridges bool, check func(*Judge)) {
	p.result.Judgements = map[string]result.Judgement{}
	for _, s := range p.Set.Subjects {
		judgement := result.Judgement{Verdict: result.NotApplicable}
		if s.Kind == result.KindAdapter || bridges && (!s.OnlyEdits || p.Analyzer.Name == config.NoMutate) {
			judgement = p.Check(s, check)
		}
		p.result.Judgements[s.FullName] = judgement
	}
}

// Check runs check on one subject, without recording a verdict.
func (p *Pass) Check(s *subject.Subject, check func(*Judge)) result.Judgement {
	j := &Judge{Pass: p, Subject: s}
	j.guarded(check)
	switch {
	case j.judgement.Verdict != "":
	case j.failed:
		j.judgement.Verdict = result.Fail
	case len(j.judgement.Waivers) > 0:
		j.judgement.Verdict = result.Waived
	case len(j.doubts) > 0:
		j.judgement.Verdict = result.Unproven
	default:
		j.judgement.Verdict = result.Pass
	}
	if slices.Contains(p.Set.Config.RequireProof, p.Analyzer.Name) {
		for _, doubt := range j.doubts {
			j.Fail(doubt)
		}
	}
	return j.judgement
}

// guarded turns a panic in check into a gap at the subject's name.
func (j *Judge) guarded(check func(*Judge)) {
	defer func() {
		if cause := recover(); cause != nil {
			reason := fmt.Sprint("adaptlint failed on it: ", cause)
			j.addGap(nil, result.Gap{Position: subject.Position(j.Fset, j.Pos), Reason: reason, Stack: string(debug.Stack())}, reason)
		}
	}()
	check(j)
}

// IsStrict reports whether the package's bridges are held to more than others.
func (p *Pass) IsStrict() bool { return p.Set.Config.IsStrict(p.Pkg.Path()) }

// IsBridge reports whether the subject is a bridge.
func (j *Judge) IsBridge() bool { return j.Kind == result.KindBridge }

// NotApplicable gives the verdict n/a.
func (j *Judge) NotApplicable() { j.judgement.Verdict = result.NotApplicable }

// Doubt records that the trail ends at path, or at the subject if that is nil.
// All that is in doubt within one call into a dependency counts as one gap, at that call.
func (j *Judge) Doubt(path site.Path, reason string) {
	gap := result.Gap{Position: subject.Position(j.Fset, j.Pos), Reason: reason}
	if own := path.FirstParty(); len(own) > 0 {
		if gap.Position = positionOf(own.Last()); len(own) < len(path) {
			gap.Reason = "inside " + path[len(own)].Func.Name.Short() + ", " + reason
		}
	}
	if !slices.ContainsFunc(j.judgement.Gaps, func(other result.Gap) bool { return other.Position == gap.Position }) {
		j.addGap(path, gap, reason)
	}
}

func (j *Judge) addGap(path site.Path, gap result.Gap, reason string) {
	j.judgement.Gaps = append(j.judgement.Gaps, gap)
	j.doubts = append(j.doubts, Fault{
		Path: path, About: "unproven: " + reason, What: "cannot be proved to keep this rule: " + reason,
		Remedy: "make that code evident, or move it behind a resolver",
	})
}

// DoubtGaps records the trace's gaps that leave the aspect unknown.
func (j *Judge) DoubtGaps(aspect interp.Aspect) {
	for _, gap := range j.Trace.Gaps {
		if gap.Aspects&aspect != 0 {
			j.DoubtGap(gap)
		}
	}
}

// DoubtGap records a gap, unless it lies in a dependency that the settings trust.
func (j *Judge) DoubtGap(gap interp.Gap) {
	for i, hop := range gap.Path {
		callee := hop.Next
		if i == len(gap.Path)-1 {
			callee = gap.Callee
		}
		if j.trusts(callee) {
			j.Allow(gap.Path[:i+1], "trusted", callee.Home().String())
			return
		}
	}
	j.Doubt(gap.Path, gap.Reason)
}

func (j *Judge) trusts(name sym.Name) bool {
	fn := j.Set.Code.Func(name)
	return name != "" && (fn == nil || !fn.FirstParty) && j.Set.Config.Trusts(name.Home().Split())
}

// Allow records that a setting let through what the path leads to.
func (j *Judge) Allow(path site.Path, setting, what string) {
	allowance := result.Allowance{Position: positionOf(path.Last()), Setting: setting, Subject: what}
	if !slices.Contains(j.judgement.Allowances, allowance) {
		j.judgement.Allowances = append(j.judgement.Allowances, allowance)
	}
}
