package constraints

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/fallbacks"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/keywords"
	"github.com/adaptlint/adaptlint/internal/track/usage"
)

// reportFallbacks reports the steps that can lose a schema without a word.
func (a *audit) reportFallbacks() {
	for _, f := range a.Trace.Fallbacks.All {
		i := slices.IndexFunc(a.audited, func(s audited) bool { return s.schema == handle.Constraint(f.Of) })
		switch {
		case i < 0 || !f.IsSilent() || !a.isOwed(f):
		case a.IsBridge() && f.HandlesOnlyMalformed():
			// Only malformed text fails to decode into a map, and the code has chosen what to do then.
			a.doubt(f.Path, "it leaves out "+a.Spell(f.Of)+" if that is malformed")
		default:
			a.Fail(a.Fit(a.madeAt(a.audited[i].built), func(int) rule.Fault { return a.describeFallback(f) }))
		}
	}
}

func (a *audit) isOwed(f *fallbacks.Fallback) bool {
	isReply := a.Trace.Forms.IsReply(f.Of)
	switch f.Cause {
	case fallbacks.Guard:
		isWalked := slices.ContainsFunc(a.Trace.Keywords.Scans, func(s *keywords.Scan) bool { return s.Over == f.Of })
		return a.passed(f.Of) && !isWalked // one that is taken apart is judged by its keywords
	case fallbacks.Decoding:
		return a.isCarriedOver(f.Of) && (f.IntoStruct || !isReply) // the text in a reply is JSON
	}
	cannotFail := isReply && a.Trace.Forms.Takes(f.Of, standard.JSONObject)
	return a.isCarriedOver(f.Of) && !a.isSwitchedOn(f.Of) && !cannotFail
}

// isCarriedOver reports whether the schema is converted, as opposed to looked at.
func (a *audit) isCarriedOver(schema *origin.Origin) bool {
	return anyPart(schema, func(o *origin.Origin) bool { return a.Trace.Usage.Is(o, usage.Passed) || a.Trace.Bridges.Holds(o) }) ||
		slices.ContainsFunc(a.Trace.Keywords.Drops, func(d *keywords.Drop) bool { return d.Schema == schema && d.Kept })
}

func (a *audit) describeFallback(f *fallbacks.Fallback) rule.Fault {
	tell := "log it"
	if !a.IsBridge() {
		tell = "record a Degradation"
	}
	fault := rule.Fault{Path: f.Path, About: "lost " + f.Of.Name, What: "silently loses " + a.Spell(f.Of), Remedy: "return an error, or " + tell}
	switch f.Cause {
	case fallbacks.Guard:
		fault.What += " on one side of this test"
	case fallbacks.Decoding:
		fault.What += " when it does not decode"
		fault.Remedy = "return the error, or " + tell
	default:
		fault.What += " unless it is a " + formName(f.Form)
		fault.Remedy = "convert other forms through JSON, or return an error"
	}
	return fault
}

// formName spells an asserted type.
func formName(form sym.TypeID) string {
	if element := form.Element(); strings.Contains(string(element), ":") && !strings.HasPrefix(string(element), "map[") {
		return strings.TrimSuffix(string(form), string(element)) + element.Named().Short()
	}
	return string(form)
}
