package constraints

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
	"github.com/adaptlint/adaptlint/internal/track/defaults"
	"github.com/adaptlint/adaptlint/internal/track/fallbacks"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/keywords"
	"github.com/adaptlint/adaptlint/internal/track/usage"
)

// reportFallbacks reports the steps that can lose a schema, or a list in one,
// without a word.
func (a *audit) reportFallbacks() {
	for _, f := range a.Trace.Fallbacks.All {
		i := slices.IndexFunc(a.audited, func(s audited) bool { return s.schema == handle.Constraint(f.Of) })
		if i < 0 || !f.Silent || !a.isOwed(f, a.audited[i].built) {
			continue
		}
		a.Fail(a.Fit(a.madeAt(a.audited[i].built), func(int) rule.Fault { return a.describeFallback(f) }))
	}
}

func (a *audit) isOwed(f *fallbacks.Fallback, built *bridges.Built) bool {
	// A test of several forms is a switch, and for the rule of degradations.
	inSwitch := slices.ContainsFunc(a.Trace.Defaults.Switches, func(sw *defaults.Switch) bool {
		return sw.TestsForm && sw.Decides && !sw.Carried && slices.Contains(sw.Tags, f.Of)
	})
	switch {
	case f.Cause == fallbacks.Guard:
		return a.passed(f.Of) // one that is taken apart is judged by its keywords
	case f.Cause == fallbacks.Decoding:
		return a.isCarriedOver(f.Of)
	case inSwitch:
		return false
	case f.IsWhole():
		isEnough := a.Trace.Forms.IsReply(f.Of) && a.Trace.Forms.Takes(f.Of, standard.JSONObject)
		return a.isCarriedOver(f.Of) && !isEnough
	}
	keyword, schema := standard.Keyword(f.Of.Name), f.Of.Parent
	isLeftOut := slices.ContainsFunc(a.Trace.Keywords.Drops, func(d *keywords.Drop) bool {
		return d.Keyword == keyword && (d.Schema == schema || d.Schema.Folded == schema)
	})
	return !a.Trace.Forms.Takes(f.Of, standard.JSONArray) && (isLeftOut || !a.carried(schema)) &&
		a.isRead(f.Of) && a.level(schema, built).owes(keyword) && !a.named(keyword)
}

// isCarriedOver reports whether the schema is converted, as opposed to looked at.
func (a *audit) isCarriedOver(schema *memory.Origin) bool {
	for o := range schema.All() {
		if a.Trace.Usage.Is(o, usage.Passed) || a.Trace.Bridges.Holds(o) {
			return true
		}
	}
	return slices.ContainsFunc(a.Trace.Keywords.Drops, func(d *keywords.Drop) bool { return d.Schema == schema && d.Kept })
}

func (a *audit) describeFallback(f *fallbacks.Fallback) rule.Fault {
	tell := "log it"
	if !a.IsBridge() {
		tell = "record a Degradation"
	}
	fault := rule.Fault{Path: f.Path, About: "lost " + f.Of.Name, What: "silently loses " + a.Spell(f.Of), Remedy: "return an error, or " + tell}
	switch {
	case f.Cause == fallbacks.Guard:
		fault.What += " on one side of this test"
	case f.Cause == fallbacks.Decoding:
		fault.What += " when it does not decode"
		fault.Remedy = "return the error, or " + tell
	case f.IsWhole():
		fault.What += " unless it is a " + formName(f.Form)
		fault.Remedy = "convert other forms through JSON, or return an error"
	default:
		fault.What = "takes " + a.Spell(f.Of) + " only as a []string"
		fault.Aside, fault.Remedy = ", and so loses it from decoded JSON", "take []any too"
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
