// Package rule is what the rules have in common. A rule says what is wrong and
// by which path; this package places the finding, words it, applies waivers and
// settings, and gives the verdict.
package rule

import (
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard/directive"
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
	waivers  map[line]directive.Directive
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
	p.waivers = p.readWaivers()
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

// Refer runs check on each adapter of another package whose inputs this one sets. The
// findings stand here, and the command adds the verdict to the adapter's own.
func (p *Pass) Refer(check func(*Judge)) {
	for _, fed := range p.Set.Fed {
		judgement := p.Check(fed, check)
		p.result.Referrals = append(p.result.Referrals, result.Referral{
			Adapter: fed.FullName, Analyzer: p.Analyzer.Name, Judgement: judgement, Inputs: fed.DescribeInputs(),
		})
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
			j.doubt(nil, "", reason, "please report that")
			j.judgement.Gaps[len(j.judgement.Gaps)-1].Stack = string(debug.Stack())
		}
	}()
	check(j)
}

// IsStrict reports whether the package's bridges are held to more than others.
func (p *Pass) IsStrict() bool { return p.Set.Config.IsStrict(p.Pkg.Path()) }

// IsBridge reports whether the subject is a bridge.
func (j *Judge) IsBridge() bool { return j.Kind == result.KindBridge }

// HasFindings reports whether a fault has been reported or waived so far.
func (j *Judge) HasFindings() bool { return j.failed || len(j.judgement.Waivers) > 0 }

// NotApplicable gives the verdict n/a.
func (j *Judge) NotApplicable() { j.judgement.Verdict = result.NotApplicable }

// Doubt records that the trail ends at path, or at the subject if that is nil.
func (j *Judge) Doubt(path site.Path, reason string) { j.DoubtWith(path, reason, "") }

// DoubtWith is [Judge.Doubt] with what would let the trail go on. All that is in doubt
// within one call into a dependency counts as one gap, at that call.
func (j *Judge) DoubtWith(path site.Path, reason, cure string) {
	j.doubt(path, "", reason, cure)
}

// DoubtMaker records that the artifact which is returned at path may come from, or have been
// changed by, code that was not followed. maker stands for what that code left.
func (j *Judge) DoubtMaker(path site.Path, maker *origin.Origin) {
	// What a cache holds, and what its callback does to an entry, are one cause.
	name, cure := strings.TrimSuffix(maker.Name, "()"), ""
	if maker.Variable {
		cure = "if that is a cache, keep it in the adapter's caller"
	}
	j.DoubtWith(path, "the artifact is left to "+name+", which was not followed", cure)
}

// doubt records a gap, at which callee is called and not entered if that is known.
func (j *Judge) doubt(path site.Path, callee sym.Name, reason, cure string) {
	gap := result.Gap{Position: subject.Position(j.Fset, j.Pos), Reason: reason}
	if own := path.FirstParty(); len(own) > 0 {
		if gap.Position = subject.HopPosition(own.Last()); len(own) < len(path) {
			callee = path[len(own)].Func.Name
			gap.Reason = "inside " + callee.Short() + ", " + reason
		}
	}
	if slices.ContainsFunc(j.judgement.Gaps, func(other result.Gap) bool { return other.Position == gap.Position }) {
		return
	}
	fault := Fault{
		Path: path, About: "unproven: " + reason, What: "cannot be proved to keep this rule: " + reason,
		Remedy: cmp.Or(cure, "call that code by its name, or move it behind a resolver"),
	}
	if j.isDependency(callee) && !known.InStandardLibrary(callee.Package()) {
		// One line in the settings cures every gap in a package, so they are one cause.
		fault.Path, fault.About = path.FirstParty(), "unproven: "+callee.Package()
		fault.What = "cannot be proved to keep this rule, since " + callee.Home().Short() + " cannot be followed"
		fault.Remedy = "if you have read that package, add to the settings: trusted: [" + callee.Package() + "]"
		fault.Notes = []Note{{path, reason}}
	}
	j.judgement.Gaps = append(j.judgement.Gaps, gap)
	// Under require-proof, the gaps with one cause make one finding.
	if !slices.ContainsFunc(j.doubts, func(other Fault) bool { return other.About == fault.About }) {
		j.doubts = append(j.doubts, fault)
	}
}

// DoubtGaps records the trace's gaps that leave the aspect unknown, in code that runs at any time.
func (j *Judge) DoubtGaps(aspect gaps.Aspect) {
	for _, gap := range j.Trace.Gaps {
		if gap.Aspects&aspect != 0 {
			j.DoubtGap(gap)
		}
	}
}

// DoubtConstruction is [Judge.DoubtGaps] for the code that runs before the subject returns.
func (j *Judge) DoubtConstruction(aspect gaps.Aspect) {
	for _, gap := range j.Trace.Gaps {
		if gap.Aspects&aspect != 0 && gap.Phase == site.Construction {
			j.DoubtGap(gap)
		}
	}
}

// DoubtGap records a gap, unless it lies in a dependency that the settings trust.
func (j *Judge) DoubtGap(gap gaps.Gap) {
	for i, hop := range gap.Path {
		callee := hop.Next
		if i == len(gap.Path)-1 {
			callee = gap.Callee
		}
		if j.isDependency(callee) && j.Set.Config.Trusts(callee.Home().Split()) {
			j.Allow(gap.Path[:i+1], "trusted", callee.Home().String())
			return
		}
	}
	var cure string
	if gap.Input != nil {
		cure = "move " + gap.Input.String() + " into the resolvers, or call the function by its name"
	}
	j.doubt(gap.Path, gap.Callee, gap.Reason, cure)
}

func (j *Judge) isDependency(name sym.Name) bool {
	if name == "" {
		return false
	}
	fn := j.Set.Code.Func(name)
	return fn == nil || !fn.FirstParty
}

// Allow records that a setting let through what the path leads to.
func (j *Judge) Allow(path site.Path, setting, what string) {
	allowance := result.Allowance{Position: subject.HopPosition(path.Last()), Setting: setting, Subject: what}
	j.judgement.Allowances = listset.Add(j.judgement.Allowances, allowance)
}
