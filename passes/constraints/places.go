package constraints

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/hosts"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/keywords"
)

// A level is the root of an artifact's schema, or all the schemas nested in it. The two may have
// different types, and so places for different keywords.
type level struct {
	standard.Places
	schema *origin.Origin
	host   *hosts.Host
	root   bool
	// all is set if every keyword is owed, with a place or without.
	all bool
	// inlines is set if $defs can be written out where they are used, and own if the
	// module can add a field.
	inlines, own bool
}

// level returns the level that node belongs at. built is nil for an adapter.
func (a *audit) level(node *origin.Origin, built *bridges.Built) level {
	return a.levelOf(handle.Constraint(node), handle.IsRoot(node), built)
}

func (a *audit) levelOf(schema *origin.Origin, root bool, built *bridges.Built) level {
	l := level{schema: schema, root: root, all: built == nil || a.IsStrict(), host: a.hostOf(built)}
	switch {
	case built == nil, standard.MemberOf(schema.Name) == standard.OutputSchema && len(built.Type.Tool.Outputs) == 0:
	case root:
		l.Places, l.inlines = built.Type.Tool.Root, built.Type.Tool.Inlines
	default:
		l.Places = built.Type.Tool.Nested
		// An unnamed struct is as much the module's as the tool that it is in.
		t := a.Set.Code.Type(l.Struct)
		isForeign := t != nil && !t.FirstParty && l.Struct[0] != '?'
		l.own = l.Struct != "" && built.Type.FirstParty && !isForeign
	}
	return l
}

// hostOf returns the host that a bridge's tool is meant for, in the mode that the tool asks for.
func (a *audit) hostOf(built *bridges.Built) *hosts.Host {
	if built == nil || a.IsStrict() {
		return hosts.Unknown
	}
	tool := built.Type.Tool
	i := slices.IndexFunc(tool.Inputs, func(name string) bool { _, isSet := built.Artifact.Part(name); return isSet })
	host := a.HostOf(built.Type, tool.Inputs[max(i, 0)])
	if strict, ok := built.Artifact.Part(tool.Strict); ok && strict.Value.Zero() != trace.Always && len(strict.Value.Reaches()) == 0 {
		return host.Strict()
	}
	return host
}

// isRefused reports whether the host would refuse the keyword, so that it is right to leave
// it out. The definitions are owed all the same while references to them go out.
func (a *audit) isRefused(l level, keyword string) bool {
	dropsRefs := func(d *keywords.Drop) bool {
		leavesOut := d.Way == keywords.Unlisted && !handle.IsRoot(d.Schema) && !slices.Contains(d.Listed, "$ref")
		return d.Keyword == "$ref" || leavesOut
	}
	isPassedSchema := func(o *origin.Origin) bool {
		isUnopened := o.Step == origin.Element && len(o.Children) == 0
		isOneProperty := isUnopened && isProperty(o) && !handle.IsKeywordEntry(o)
		mayHoldRef := o == l.schema || isOneProperty || standard.Keyword(o.Name) == "properties"
		return mayHoldRef && a.passed(o)
	}
	dangles := keyword == "$defs" && anyPart(l.schema, isPassedSchema) && !slices.ContainsFunc(a.Trace.Keywords.Drops, dropsRefs)
	return l.host.Refuses(keyword, l.root) && !dangles
}

func (l level) holds(o *origin.Origin) bool {
	return handle.Constraint(o) == l.schema && handle.IsRoot(o) == l.root
}

func (l level) hasPlace(keyword string) bool {
	canInline := l.inlines && keyword == "$defs"
	return l.all || l.Has(keyword) || canInline
}

// subject names the loss of a keyword at this level.
func (l level) subject(keyword string) string {
	if l.hasPlace(keyword) {
		return keyword
	}
	return keyword + result.NoPlace
}

// advice says where the keywords, which are lost at the level, would go.
func (a *audit) advice(keywords []string, l level, built *bridges.Built, listed int) string {
	if built == nil {
		return "pass on what is lost, or record a Degradation that names it"
	}
	them, holder := "them", typeName(built.Type.Name, "the target")
	if len(keywords) == 1 {
		them = "it"
	}
	var fields []string
	if t := a.Set.Code.Type(l.Struct); t != nil {
		holder = typeName(t.Name, "the target's schema")
		for _, keyword := range keywords {
			if i := slices.IndexFunc(t.Keywords, func(k standard.KeywordField) bool { return k.Keyword == keyword }); i >= 0 {
				fields = append(fields, t.Keywords[i].Field)
			}
		}
	}
	placeless := listset.Without(keywords, l.Has)
	switch tool := built.Type.Tool; {
	case len(fields) == len(keywords):
		return "set " + rule.List(fields, min(listed, 3)) + " of " + holder + ", or log the loss"
	case l.Rest != "" && (slices.Contains(tool.Inputs, strings.Trim(l.Rest, `"`)) || l.Rest == "Properties"):
		return "pass the whole schema in " + l.Rest + ", or log the loss"
	case l.Rest != "":
		return "put " + them + " in " + l.Rest + ", or log the loss"
	case len(placeless) == 0:
		return "set Required of " + holder + ", or log the loss"
	case l.inlines && slices.Contains(placeless, "$defs"):
		return holder + " has no place for $defs, so inline them"
	case l.own:
		return holder + " has no place for " + rule.List(placeless, min(listed, 2)) + ", so add one"
	}
	return holder + " has no place for " + rule.List(placeless, min(listed, 2)) + ", so log the loss"
}

// typeName returns the name of a type without its package, or otherwise if it has none.
func typeName(name sym.Name, otherwise string) string {
	if name.Package() == "" || name[0] == '?' {
		return otherwise
	}
	return name.Last()
}
