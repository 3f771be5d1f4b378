package constraints

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/defaults"
	"github.com/adaptlint/adaptlint/internal/track/forms"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/keywords"
	"github.com/adaptlint/adaptlint/internal/track/notices"
)

// checkForms reports a keyword that is taken in only some of its Go forms, as in
//
//	required, _ := schema["required"].([]string) // decoded JSON has a []any
func (a *audit) checkForms(entry *origin.Origin, s audited) {
	taken, path := a.Trace.Forms.Tried(entry)
	keyword := standard.Keyword(entry.Name)
	isKeyword := keyword != "" && entry.Selected != nil && handle.IsKeywordEntry(entry)
	isAsked := len(taken) > 0 && isKeyword && a.isRead(entry)
	if !isAsked || a.isSwitchedOn(entry) {
		return
	}
	l := a.level(entry.Parent, s.built)
	isLeftOut := a.Trace.Keywords.Removed[entry] || slices.ContainsFunc(a.Trace.Keywords.Drops, func(d *keywords.Drop) bool {
		isOfSchema := d.Schema == entry.Parent || d.Schema.Folded == entry.Parent
		isSkipped := d.Way == keywords.Skipped && d.Kept
		return isOfSchema && isSkipped && d.Keyword == keyword
	})
	arrivesAnyway := (a.carried(entry.Parent) || a.isDecodedWhole(entry)) && !isLeftOut
	isRootType := l.root && keyword == "type"
	if arrivesAnyway || isRootType || !a.canKeep(l, keyword) {
		return
	}
	if a.isNamed(keyword) || a.anyNotice(func(n *notices.Notice) bool { return n.ConcernsOtherForms(keyword, l.holds) }) {
		return
	}
	if keyword == "required" && slices.Contains(taken, standard.JSONBool) {
		return // it is a table of parameters, each of which says so itself
	}
	if t := a.typeOf(entry.Parent); t != nil && slices.Contains(t.Keywords, standard.KeywordField{Field: "Type", Keyword: keyword, Kind: sym.String}) {
		return // it was encoded from a string
	}
	fail := func(from, remedy string) {
		a.Fail(a.Fit(a.madeAt(s.built), func(int) rule.Fault {
			what := "takes " + a.Spell(entry) + " only as a " + formName(taken[0])
			return rule.Fault{Path: path, About: "lost " + entry.Name, What: what, Aside: ", and so loses " + from, Remedy: remedy}
		}))
	}
	valid := forms.Of(entry)
	takesAll := a.Trace.Forms.Takes(entry, valid...) && (!a.Trace.Forms.MayBeStrings(entry) || slices.Contains(taken, forms.GoStrings))
	written := slices.DeleteFunc(a.Set.WrittenForms(keyword), func(w subject.Form) bool { return slices.Contains(taken, w.Type) })
	switch {
	case a.Trace.Forms.IsTakenWhole(entry):
		// That may be only into a copy, from which the elements are then taken.
		isTakenApart := len(entry.Children) > 0 || s.built != nil && s.built.Type.Tool.Root.Struct != ""
		mayMissForm := standard.ListsTexts(keyword) && !takesAll
		if mayMissForm && isTakenApart && !a.passed(entry.Parent) {
			a.doubt(path, "it takes "+a.Spell(entry)+" in only some of its forms")
		}
	case keyword == "type" && !slices.Contains(taken, standard.JSONArray):
		fail(`a list such as ["string","null"]`, "take []any too")
	case len(listset.Intersect(valid, taken)) == 0:
		fail("it from decoded JSON", "take "+formName(valid[0])+" too")
	case len(written) > 0 && !a.Trace.Forms.IsDecoded(entry):
		fail("the "+formName(written[0].Type)+" that "+written[0].Package+" writes", "take that too")
	case !takesAll:
		a.doubt(path, "it takes "+a.Spell(entry)+" in only some of its forms")
	}
}

// isSwitchedOn reports whether a switch on the form of o loses some form. That is for the rule of degradations.
func (a *audit) isSwitchedOn(o *origin.Origin) bool {
	return slices.ContainsFunc(a.Trace.Defaults.Switches, func(sw *defaults.Switch) bool {
		translatesForm := sw.TestsForm && sw.Decides && !sw.Carried && len(sw.Unanswered) > 0
		return translatesForm && slices.Contains(sw.Tags, o) && !a.Trace.Forms.Takes(o, forms.Of(o)...)
	})
}
