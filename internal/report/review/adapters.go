package review

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

func (c *comparison) compareAdapters() {
	predecessor := make(map[string]result.Adapter)
	for _, old := range c.Base.Adapters {
		if now := c.successor[old.Name]; now != "" {
			predecessor[now] = old
		} else {
			c.lost(old)
		}
	}
	for _, now := range c.Head.Adapters {
		old, existed := predecessor[now.Name]
		if existed {
			c.kept(old, now)
			c.verdicts(old, now, "")
		} else {
			c.add(about(now, Adapter, "is a new %s: %s", now.Kind, c.summary(now)))
		}
		c.excuses(old, now)
		c.looseBridge(old, now)
	}
	for _, held := range c.Held {
		for _, now := range held.Adapters {
			if old, existed := predecessor[now.Name]; existed {
				c.verdicts(old, now, " under the base's settings")
			}
		}
	}
}

func about(a result.Adapter, kind Kind, format string, args ...any) Change {
	return Change{Position: a.Position, Kind: kind, Function: a.Name, Text: fmt.Sprintf(format, args...)}
}

// judges reports whether the rule gave a a verdict.
func judges(rule string, a result.Adapter) bool {
	return cmp.Or(a.Judgements[rule].Verdict, result.NotApplicable) != result.NotApplicable
}

// lockedFor returns the locked rules that judged an adapter of the base.
func (c *comparison) lockedFor(old result.Adapter) []string {
	return slices.DeleteFunc(slices.Clone(c.locked(c.inHead(old.File))), func(rule string) bool { return !judges(rule, old) })
}

// summary gives the verdicts of a new adapter in a few words.
func (c *comparison) summary(a result.Adapter) string {
	var passes, others []string
	for _, rule := range config.Analyzers {
		if verdict := a.Judgements[rule].Verdict; verdict == result.Pass {
			passes = append(passes, rule)
		} else if judges(rule, a) {
			others = append(others, fmt.Sprintf("%s %s", rule, verdict))
		}
	}
	switch {
	case len(passes) > 0 && a.Kind == result.KindBridge: // few rules apply, so name them
		others = append(others, "passes "+strings.Join(passes, ", "))
	case len(passes) > 0 && len(others) > 0:
		others = append(others, "passes the other rules")
	case len(passes) > 0:
		return "it passes every rule"
	}
	return cmp.Or(strings.Join(others, ", "), "no rule judges it")
}

// lost tells of an adapter that has no successor.
func (c *comparison) lost(old result.Adapter) {
	change := Change{Kind: Adapter, Function: old.Name, Text: fmt.Sprintf("(%s) is gone", old.Kind)}
	if now := c.functions[old.Name]; now != "" {
		change.Function, change.Text = now, fmt.Sprintf("still exists, but is no longer checked as %s", article(old.Kind))
	} else if c.leftOut(old) {
		change.Text = "still exists, but its file is no longer checked"
	} else {
		c.add(change)
		return
	}
	change.Blocks = len(c.lockedFor(old)) > 0
	c.add(change)
}

func article(kind result.Kind) string {
	if kind == result.KindAdapter {
		return "an adapter"
	}
	return "a " + string(kind)
}

// kept tells how an adapter that is in both trees is now known.
func (c *comparison) kept(old, now result.Adapter) {
	if old.Name != now.Name {
		name := path.Base(old.Name)
		if name == path.Base(now.Name) {
			name = old.Name
		}
		c.add(about(now, Adapter, "takes the place of %s", name))
	}
	if old.Kind != now.Kind {
		change := about(now, Adapter, "is now %s, and no longer %s", article(now.Kind), article(old.Kind))
		change.Blocks = old.Kind == result.KindAdapter && len(c.lockedFor(old)) > 0
		c.add(change)
	}
}

// verdicts tells of those that changed. If under names other settings than the
// working tree's, it tells only of proofs that would otherwise seem to stand.
func (c *comparison) verdicts(old, now result.Adapter, under string) {
	for _, rule := range config.Analyzers {
		was, is := old.Judgements[rule], now.Judgements[rule]
		if was.Verdict == "" || is.Verdict == "" || old.Kind != now.Kind { // this shows as a change of setting or of kind
			continue
		}
		weakened := was.Verdict == result.Pass && is.Verdict == result.Unproven
		if under != "" && (!weakened || c.after[now.Name].Judgements[rule].Verdict == result.Unproven) {
			continue
		}
		_, gaps := match(was.Gaps, is.Gaps, func(g result.Gap) string { return g.Reason }, nil)
		change := about(now, Verdict, "goes from %s to %s on %s%s", was.Verdict, is.Verdict, rule, under)
		if was.Verdict == is.Verdict {
			change.Text = "has another trail that " + rule + " cannot follow"
		}
		if len(gaps) > 0 {
			change.Position, change.Text = gaps[0].Position, change.Text+": "+gaps[0].Reason
		}
		if was.Verdict != is.Verdict || len(gaps) > 0 {
			change.Analyzer, change.Blocks = rule, weakened && slices.Contains(c.locked(now.File), rule)
			c.add(change)
		}
	}
}

var (
	lineNumber = regexp.MustCompile(`line \d+`)
	pathOrCure = regexp.MustCompile(` via .*|; .*`)
)

// fault returns what a waived finding's message says was done, without the
// adapter's name, the way there and the remedy.
func fault(w result.Waiver) string {
	_, what, _ := strings.Cut(w.Message, " ")
	return pathOrCure.ReplaceAllString(what, "")
}

// excuses tells what an adapter newly gets away with. old may be the zero value.
func (c *comparison) excuses(old, now result.Adapter) {
	for _, rule := range config.Analyzers {
		was, is := old.Judgements[rule], now.Judgements[rule]
		_, waivers := match(was.Waivers, is.Waivers, func(w result.Waiver) [2]string {
			return [2]string{w.Reason, lineNumber.ReplaceAllString(fault(w), "")}
		}, nil)
		for _, w := range waivers {
			change := about(now, Waiver, "%s; %s is waived with the reason: %s", fault(w), rule, w.Reason)
			change.Position, change.Analyzer = w.Position, rule
			c.add(change)
		}
		_, allowances := match(was.Allowances, is.Allowances, func(a result.Allowance) [2]string { return [2]string{a.Setting, a.Subject} }, nil)
		for _, a := range allowances {
			change := about(now, Allowance, "uses %s, which the setting %s lets past %s", a.Subject, a.Setting, rule)
			change.Position, change.Analyzer = a.Position, rule
			c.add(change)
		}
	}
	// A resolver is named by the parameter that holds it, which may be renamed.
	_, resolvers := match(old.Resolvers, now.Resolvers, func(name string) string { return parameter.ReplaceAllString(name, "") }, nil)
	for _, name := range resolvers {
		c.add(about(now, Resolver, "calls %s, whose code is the host's and is not checked", name))
	}
	_, inputs := match(old.Inputs, now.Inputs, func(input result.Input) string { return parameter.ReplaceAllString(input.Name, "") }, nil)
	for _, input := range inputs {
		change := about(now, OutsideInput, "reads %s, which comes from outside", input.Name)
		change.Position = input.Position
		c.add(change)
	}
	for _, name := range listset.Without(now.Capabilities, func(name string) bool { return slices.Contains(old.Capabilities, name) }) {
		c.add(about(now, Capability, "declares that it may use %s", name))
	}
}

// looseBridge tells of a new or edited bridge that a locked nocreds leaves alone.
// Forwarding a credential there changes no verdict.
func (c *comparison) looseBridge(old, now result.Adapter) {
	if now.Kind != result.KindBridge || judges(config.NoCreds, now) || !slices.Contains(c.locked(now.File), config.NoCreds) {
		return
	}
	if how := c.sources.howDeclared(old.Position, now.Position); how != "" {
		change := about(now, Unchecked, "%s, and nocreds does not check a bridge. Read it for credentials, or list its package under strict-bridges", how)
		change.Analyzer = config.NoCreds
		c.add(change)
	}
}

// parameter matches the start of "r.Warn", which is the adapter's to name.
var parameter = regexp.MustCompile(`(^|\s)[\pL_][\pL\pN_]*\.`)
