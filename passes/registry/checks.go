package registry

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/suite/capability"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/track"
	"github.com/adaptlint/adaptlint/internal/track/watch"
)

var kebabCase = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

// check finds the faults of r, which the same function makes after earlier.
func (r *registration) check(cfg config.Registry, earlier []*registration) {
	r.checkID(cfg, earlier)
	for _, matcher := range r.matchers {
		if results := firstResults(matcher); len(results) > 0 && !matcher.Incomplete && !slices.ContainsFunc(results, mayBeFalse) {
			r.fail(r.Path, "matcher", " with a matcher that is true for every input, so it captures all that comes after it",
				"match only what the plug-in handles")
		}
	}
	for _, p := range r.plugIns {
		for _, flag := range r.flags {
			if method := cfg.Method(flag); method != "" && p.indexOf(method) < 0 {
				r.fail(r.Path, flag, fmt.Sprintf(" with the capability %s, but %s has no method %s", flag, p.typ.Name.Last(), method),
					"add the method to the type as it is registered, or clear the flag")
			}
		}
		for _, method := range p.methods {
			r.checkMethod(p, method.Name, r.trace.Probe(p.Method(method), startsProcess))
		}
	}
}

func mayBeFalse(v trace.Value) bool { return !v.IsTrue() }

// fail records a fault. what goes on from "registers <the plug-in>".
func (r *registration) fail(path site.Path, about, what, remedy string) {
	r.faults = append(r.faults, rule.Fault{Path: path, About: r.id + " " + about, What: "registers " + r.label() + what, Remedy: remedy})
}

func (r *registration) label() string {
	switch {
	case r.id != "":
		return strconv.Quote(r.id)
	case len(r.plugIns) > 0:
		return r.plugIns[0].typ.Name.Last()
	}
	return "a plug-in"
}

func (r *registration) checkID(cfg config.Registry, earlier []*registration) {
	// The fault lies with whoever supplies the ID, not with a helper that passes it on.
	switch at := r.Path[:1]; {
	case r.id == "":
	case !kebabCase.MatchString(r.id):
		r.fail(at, "spelling", ", which is not lower-case kebab-case", "use lower-case letters and digits, with single hyphens between words")
	case slices.Contains(cfg.Reserved, r.id):
		r.fail(at, "reserved", ", which is reserved", "choose another ID")
	case slices.ContainsFunc(earlier, r.repeats):
		r.fail(at, "twice", " twice", "give each plug-in an ID of its own")
	}
}

func (r *registration) repeats(other *registration) bool {
	return r.id == other.id && r.Callee == other.Callee && slices.Contains(r.After, other.Call) && (!r.isMethod() || r.Args[0].Is(other.Args[0]))
}

func (r *registration) checkMethod(p plugIn, name string, t *track.Trace) {
	if t == nil {
		return
	}
	if name == "Execute" {
		r.checkActions(t)
		if len(r.fields) > 0 {
			r.checkPayload(t)
		}
	}
	for _, path := range shellsIn(t) {
		r.fail(path, name+" shell", ", whose "+name+" gives a shell a command built from its input",
			"name the program and pass the input as separate arguments")
	}
	if len(p.typ.Allowed) == 0 {
		return
	}
	for _, use := range capability.Beyond(t, p.typ.Allowed) {
		r.fail(use.Path, name+" "+use.About, ", whose "+name+" "+use.What,
			fmt.Sprintf("%s allows only %s, so add %s or do without", p.typ.Name.Last(), strings.Join(p.typ.Allowed, ","), use.Capability))
		r.faults[len(r.faults)-1].Beyond = use.Beyond
	}
}

// checkActions compares the listed actions with those that execute tells apart.
func (r *registration) checkActions(execute *track.Trace) {
	action := r.actionIn(execute)
	if action == nil || execute.Incomplete {
		return
	}
	unhandled := slices.DeleteFunc(slices.Clone(r.actions), func(name string) bool {
		return slices.ContainsFunc(execute.Cases.Of(action), func(c watch.Case) bool { return strings.EqualFold(c.Text, name) })
	})
	if len(unhandled) > 0 && !execute.Cases.OpenEnded(action) {
		r.fail(r.Path, "unhandled", ", which lists "+quoted(unhandled)+" among its actions although Execute has no case for that",
			"handle each action, or take it off the list")
	}
	cases := slices.DeleteFunc(slices.Clone(execute.Cases.Of(action)), func(c watch.Case) bool {
		return !r.allActions || slices.ContainsFunc(r.actions, func(name string) bool { return strings.EqualFold(c.Text, name) })
	})
	var unlisted []string
	for _, c := range cases {
		unlisted = append(unlisted, c.Text)
	}
	if len(cases) > 0 {
		r.fail(cases[0].Path, "unlisted", ", whose Execute handles "+quoted(unlisted)+" although its actions do not list that",
			"list each action, or remove its case")
	}
}

func quoted(texts []string) string {
	var all []string
	for _, text := range texts {
		all = append(all, strconv.Quote(text))
	}
	return rule.List(all, 6)
}

// actionIn returns the input that selects the action: the one whose cases have
// most in common with the list, or else one that is named so.
func (r *registration) actionIn(execute *track.Trace) *origin.Origin {
	var best *origin.Origin
	most := 0
	for _, root := range execute.Roots {
		for o := range root.All() {
			score := 0
			if len(execute.Cases.Of(o)) > 0 && mentions(o.Name, "action") {
				score++
			}
			for _, c := range execute.Cases.Of(o) {
				if slices.Contains(r.actions, c.Text) {
					score += 2
				}
			}
			if score > most {
				best, most = o, score
			}
		}
	}
	return best
}
