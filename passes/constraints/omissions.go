package constraints

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// reportOmissions makes one finding of all that is never read.
func (a *audit) reportOmissions() {
	if len(a.unread)+len(a.groups) == 0 {
		return
	}
	var built *bridges.Built
	if len(a.groups) > 0 {
		built = a.groups[0].built
	} else {
		built = a.unread[0].built
	}
	fault := a.Fit(a.madeAt(built), a.describeOmissions)
	fault.Parts = slices.Compact(slices.Sorted(slices.Values(a.lost)))
	fault.About = strings.Join(fault.Parts, " ")
	fault.Fixes = a.copyFields(built)
	a.Fail(fault)
}

// madeAt returns the statement that builds the tool, if that is known and is the user's.
func (a *audit) madeAt(built *bridges.Built) site.Path {
	var made site.Path
	if built != nil {
		made = built.Made
	}
	for _, ret := range a.Trace.Returns {
		if made == nil && ret.Succeeds() {
			made = ret.Results[0].Made()
		}
	}
	for len(made) > 0 && !made.Last().Func.FirstParty {
		made = made[:len(made)-1]
	}
	return made
}

// describeOmissions names up to so many in each list.
func (a *audit) describeOmissions(listed int) rule.Fault {
	var replaced, withheld, members, parts []string
	for _, u := range a.unread {
		switch name := a.spellMember(u); {
		case isReplaced(u.built) && standard.MemberOf(u.name) == standard.InputSchema:
			replaced = listset.Add(replaced, name)
		case u.isChecked:
			withheld = listset.Add(withheld, name)
		default:
			members = listset.Add(members, name)
		}
	}
	if len(replaced) > 0 {
		parts = append(parts, "puts a placeholder in place of "+rule.List(replaced, listed))
		if built := a.unread[0].built; built.Decoded {
			parts[0] = "loses " + rule.List(replaced, listed) + ", whose key in JSON is not that of " + built.Type.Tool.Inputs[0]
		}
	}
	if len(withheld) > 0 {
		parts = append(parts, "uses "+rule.List(withheld, listed)+" where the model does not see it")
	}
	// The input schema matters most, then its keywords, and then the output schema and the hints.
	leads := slices.ContainsFunc(a.unread, func(u unread) bool {
		return u.built == nil || standard.MemberOf(u.name) == standard.InputSchema || u.name == "Required"
	})
	if len(members) > 0 && leads {
		parts = append(parts, "never reads "+rule.List(members, listed))
	}
	groups := a.groups
	if listed <= 3 && len(groups) > 1 {
		// There is no room to say which level loses what.
		all := group{where: a.Spell(handle.Constraint(groups[0].node))}
		for _, g := range groups {
			all.keywords = append(all.keywords, g.keywords...)
		}
		all.keywords = standard.SortKeywords(all.keywords)
		groups = []group{all}
	}
	for i, g := range groups {
		part := rule.List(g.keywords, listed) + " from " + g.where
		if i == 0 {
			part = "drops " + part
		}
		parts = append(parts, part)
	}
	losesRefs := slices.ContainsFunc(a.groups, func(g group) bool { return !handle.IsRoot(g.node) })
	if a.dangling && !losesRefs && listed > 0 {
		parts[len(parts)-1] += ", so every $ref dangles"
	}
	if len(members) > 0 && !leads {
		parts = append(parts, "never reads "+rule.List(members, listed))
	}
	remedy := a.advice(nil, level{}, nil, listed)
	if isOfBridge := len(a.unread) > 0 && a.unread[0].built != nil; isOfBridge && (leads || len(groups) == 0) {
		remedy = a.placeOfMembers(listed)
	} else if len(groups) > 0 && a.groups[0].built != nil {
		g := a.groups[0]
		remedy = a.advice(g.keywords, a.level(g.node, g.built), g.built, listed)
	}
	return rule.Fault{What: strings.Join(parts, ", and "), Remedy: brief(remedy, listed)}
}

// isReplaced reports whether a bridge's tool has a schema of its own, or has lost the source's
// in being decoded. built is nil for an adapter.
func isReplaced(built *bridges.Built) bool {
	hasPlaceholder := built != nil && built.Placeholder
	return hasPlaceholder && (!built.Absent || built.Decoded)
}

// brief leaves the second choice out of a remedy, where there is little room.
func brief(remedy string, listed int) string {
	if listed <= 1 {
		remedy, _, _ = strings.Cut(remedy, ", or ")
	}
	return remedy
}

func (a *audit) spellMember(u unread) string {
	switch {
	case strings.HasSuffix(u.name, "Hint"):
		return u.name // it may be in a struct of annotations
	case u.built != nil && a.Trace.Bridges.TypeOf(u.handle).Name.Package() == "":
		return a.Spell(u.handle) + origin.KeySelector(u.name).String()
	}
	return a.Spell(u.handle) + "." + u.name
}

// placeOfMembers says where the unread members of a bridge's source would go.
func (a *audit) placeOfMembers(listed int) string {
	target := a.unread[0].built.Type
	var places []string
	for _, u := range a.unread {
		switch tool := target.Tool; {
		case standard.MemberOf(u.name) == standard.InputSchema:
			places = listset.Add(places, tool.Inputs[0])
		case standard.MemberOf(u.name) == standard.OutputSchema && len(tool.Outputs) > 0:
			places = listset.Add(places, tool.Outputs[0])
		case u.name == "Required" && tool.Root.Has("required") && !tool.Required:
			places = listset.Add(places, tool.Inputs[0])
		case tool.Strict != "" && u.name == a.Trace.Bridges.TypeOf(u.handle).Tool.Strict:
			places = listset.Add(places, tool.Strict)
		case u.name == "Required" && tool.Required, slices.Contains(tool.Hints, u.name):
			places = listset.Add(places, u.name)
		}
	}
	holder := typeName(target.Name, "the target")
	if len(places) == 0 {
		return holder + " has no place for that, so log the loss"
	}
	return "carry that over to " + rule.List(places, min(listed, 2)) + " of " + holder + ", or log the loss"
}
