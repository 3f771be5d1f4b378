package directives

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard/directive"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/passes/constraints"
	"github.com/adaptlint/adaptlint/passes/degradation"
	"github.com/adaptlint/adaptlint/passes/nocreds"
	"github.com/adaptlint/adaptlint/passes/nomutate"
	"github.com/adaptlint/adaptlint/passes/precedence"
	"github.com/adaptlint/adaptlint/passes/purity"
	"github.com/adaptlint/adaptlint/passes/slugmeta"
)

//go:embed doc.go
var doc string

// Analyzer is the rule, with the default settings. It requires the other
// default rules, whose results say which waivers were needed.
var Analyzer = rule.Bind(rule.New("directives", doc, run), rule.Adapters,
	nocreds.Analyzer, nomutate.Analyzer, slugmeta.Analyzer, degradation.Analyzer, constraints.Analyzer, precedence.Analyzer, purity.Analyzer)

// A place is a set of the kinds of declaration that a directive can stand on.
type place uint8

const (
	onFunc place = 1 << iota
	onType
)

var (
	verbs  = []string{directive.Ignore, directive.Adapter, directive.Helper, directive.Allow, directive.Pure, directive.Handle, directive.Resolvers, directive.Degradation}
	places = map[string]place{
		directive.Adapter: onFunc, directive.Helper: onFunc, directive.Pure: onFunc, directive.Allow: onFunc | onType,
		directive.Handle: onType, directive.Resolvers: onType, directive.Degradation: onType,
	}
)

// A checker checks one directive. The rest is shared by those of a file, which may have thousands.
type checker struct {
	*rule.Pass
	directive.Directive
	file     *ast.File
	outcomes map[string]outcome // by analyzer
	homes    func() map[*ast.Comment]home
	hasCode  func() map[int]bool // by line
}

// An outcome is what came of a rule that ran.
type outcome struct {
	applied    map[result.Position]bool // the waivers that it used
	unfinished []*subject.Subject       // those that it could not follow to the end
}

// A home is the declaration whose doc comment holds a directive.
type home struct {
	decl ast.Node
	at   place
}

func run(p *rule.Pass) {
	c := checker{Pass: p, outcomes: outcomesOf(p)}
	for _, file := range p.Set.Files {
		c.file = file
		c.homes = sync.OnceValue(func() map[*ast.Comment]home { return homesIn(file) })
		c.hasCode = sync.OnceValue(func() map[int]bool { return rule.LinesWithCode(p.Fset, file) })
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if d, ok := directive.Parse(comment); ok {
					c.Directive = d
					c.check()
				}
			}
		}
	}
}

func outcomesOf(p *rule.Pass) map[string]outcome {
	outcomes := map[string]outcome{}
	for analyzer, res := range p.ResultOf {
		ran, ok := res.(*result.Rule)
		if !ok {
			continue
		}
		o := outcome{applied: map[result.Position]bool{}}
		for _, at := range ran.Applied {
			o.applied[at] = true
		}
		o.unfinished = slices.DeleteFunc(slices.Clone(p.Set.Subjects), func(s *subject.Subject) bool { return len(ran.Judgements[s.FullName].Gaps) == 0 })
		outcomes[analyzer.Name] = o
	}
	return outcomes
}

func (c checker) complain(fixes []analysis.SuggestedFix, format string, args ...any) {
	about := strings.TrimSpace(c.Verb + " " + strings.Join(c.Names, ","))
	c.Complain(c.Comment.Pos(), about, fmt.Sprintf(format, args...), fixes...)
}

func (c checker) check() {
	known := slices.Contains(verbs, c.Verb)
	home := c.homes()[c.Comment]
	switch decl, at := home.decl, home.at; {
	case c.Spaced && known:
		text := c.Comment.Text
		end := c.Comment.Pos() + token.Pos(strings.Index(text, "adaptlint:"))
		fix := analysis.SuggestedFix{Message: "Remove the space", TextEdits: []analysis.TextEdit{{Pos: c.Comment.Pos() + 2, End: end}}}
		c.complain([]analysis.SuggestedFix{fix}, "// adaptlint:%s has no effect because of the space; write //adaptlint:%[1]s", c.Verb)
	case !known:
		c.complain(nil, "//adaptlint:%s is not a directive; the nearest is //adaptlint:%s", c.Verb, config.Nearest(c.Verb, verbs))
	case c.Verb == directive.Ignore:
		c.checkWaiver()
	case at&places[c.Verb] == 0 && places[c.Verb] == onType:
		c.complain(nil, "//adaptlint:%s has no effect here; put it in the doc comment of a type", c.Verb)
	case at&places[c.Verb] == 0, c.Verb == directive.Allow && at == onType && !c.isPlugIn(decl):
		c.complain(nil, "//adaptlint:%s has no effect here; put it in the doc comment of a function", c.Verb)
	case c.Verb == directive.Allow:
		c.checkAllowance(at)
	case c.Verb == directive.Helper && c.Reason == "":
		c.complain(nil, "//adaptlint:helper gives no reason, and so has no effect; say why the function is no adapter")
	case c.Verb == directive.Adapter && !slices.ContainsFunc(c.Set.Subjects, c.documents):
		c.complain(nil, "//adaptlint:adapter is on a function with no handle; give it a parameter that is not a context")
	}
}

// homesIn returns the home of each directive in the file that has one.
func homesIn(file *ast.File) map[*ast.Comment]home {
	homes := map[*ast.Comment]home{}
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		add := func(directives []directive.Directive, at place) {
			for _, d := range directives {
				homes[d.Comment] = home{n, at}
			}
		}
		switch n := n.(type) {
		case *ast.FuncDecl:
			add(directive.In(n.Doc), onFunc)
		case *ast.TypeSpec:
			add(directive.OnSpec(stack[len(stack)-1].(*ast.GenDecl), n.Doc), onType)
		case *ast.ValueSpec:
			if slices.ContainsFunc(n.Values, func(e ast.Expr) bool { _, ok := e.(*ast.FuncLit); return ok }) {
				add(directive.OnSpec(stack[len(stack)-1].(*ast.GenDecl), n.Doc), onFunc)
			}
		}
		return true
	})
	return homes
}

// isPlugIn reports whether the type could be registered. The registration may
// be in another package, so having methods is all that can be asked.
func (c checker) isPlugIn(decl ast.Node) bool {
	t := c.TypesInfo.TypeOf(decl.(*ast.TypeSpec).Name)
	return !types.IsInterface(t) && types.NewMethodSet(types.NewPointer(t)).Len() > 0
}

func (c checker) documents(s *subject.Subject) bool {
	return slices.ContainsFunc(s.Directives, func(d directive.Directive) bool { return d.Comment == c.Comment })
}

func (c checker) checkAllowance(at place) {
	if len(c.Names) == 0 {
		c.complain(nil, "//adaptlint:allow names no capability; choose from %s", strings.Join(known.Capabilities, ", "))
	}
	for _, name := range c.Names {
		switch name := strings.ToLower(name); {
		case !slices.Contains(known.Capabilities, name):
			c.complain(nil, "%q is not a capability; the nearest is %s", name, config.Nearest(name, known.Capabilities))
		case name == known.Environment.Capability() && at == onFunc && slices.ContainsFunc(c.Set.Subjects, c.documents):
			c.complain(nil, "the environment cannot be allowed to an adapter; let the host pass a resolver, or list the variable in allow-env")
		}
	}
}

func (c checker) checkWaiver() {
	if len(c.Names) == 0 {
		c.complain(nil, "//adaptlint:ignore names no analyzer; write //adaptlint:ignore <analyzer> <reason>")
		return
	}
	var stale []string
	for _, name := range c.Names {
		switch name := strings.ToLower(name); {
		case !slices.Contains(config.Analyzers, name):
			c.complain(nil, "%q is not an analyzer; the nearest is %s", name, config.Nearest(name, config.Analyzers))
		case slices.Contains(c.Set.Config.Locked, name):
			c.complain(nil, "%s is locked and cannot be waived; mend the finding and remove the waiver", name)
		case c.Reason == "":
			c.complain(nil, "the waiver of %s gives no reason, and so waives nothing; say why after the analyzer's name", name)
		case !result.IsForProbe(c.Reason) && c.waivesNothing(name):
			stale = append(stale, name)
		}
	}
	if len(stale) > 0 {
		c.complain(c.removal(stale), "the waiver of %s waives nothing; remove it", rule.List(stale, len(stale)))
	}
}

// waivesNothing reports whether the named rule ran to the end here, and had no
// use for the waiver.
func (c checker) waivesNothing(name string) bool {
	o, ran := c.outcomes[name]
	return ran && !o.applied[subject.Position(c.Fset, c.Comment.Pos())] &&
		!slices.ContainsFunc(o.unfinished, func(s *subject.Subject) bool { return c.documents(s) || c.isReachedBy(s) })
}

func (c checker) isReachedBy(s *subject.Subject) bool {
	for _, decl := range c.file.Decls {
		if decl.Pos() > c.Comment.Pos() || c.Comment.End() > decl.End() {
			continue
		}
		fn, ok := decl.(*ast.FuncDecl)
		return !ok || s.Trace.Incomplete || fn.Pos() <= s.Pos && s.Pos < fn.End() || s.Reaches(sym.NameOf(c.TypesInfo.Defs[fn.Name]))
	}
	return false
}

// removal takes the stale analyzers out of the waiver, or the waiver out of the file.
func (c checker) removal(stale []string) []analysis.SuggestedFix {
	edit := analysis.TextEdit{Pos: c.Comment.Pos(), End: c.Comment.End()}
	kept := slices.DeleteFunc(slices.Clone(c.Names), func(name string) bool { return slices.Contains(stale, strings.ToLower(name)) })
	file := c.Fset.File(edit.Pos)
	switch line := c.Fset.PositionFor(edit.Pos, false).Line; {
	case len(kept) > 0:
		edit.NewText = fmt.Appendf(nil, "//adaptlint:ignore %s %s", strings.Join(kept, ","), c.Reason)
	case !c.hasCode()[line] && line < file.LineCount():
		edit.Pos, edit.End = file.LineStart(line), file.LineStart(line+1)
	}
	return []analysis.SuggestedFix{{Message: "Remove the waiver of " + strings.Join(stale, ", "), TextEdits: []analysis.TextEdit{edit}}}
}
