package constraints

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/keywords"
	"github.com/adaptlint/adaptlint/internal/track/usage"
)

// This file keeps a bridge from passing merely because no loss was found. Each keyword must
// be shown to arrive, to be reported, or to have no place.

// doubt notes a step whose effect on the schema is not evident. The first is enough, since
// all have the same cure.
func (a *audit) doubt(path site.Path, reason string) {
	if a.IsBridge() && !a.doubted {
		a.doubted = true
		a.DoubtWith(path, reason+"; adaptlint probe shows what arrives", "pass the schema on whole, or keep a test that runs it")
	}
}

// prove looks for such steps in one schema.
func (a *audit) prove(s audited) {
	for _, d := range a.Trace.Keywords.Drops {
		if handle.Constraint(d.Schema) == s.schema && a.isUnclear(d, s) {
			a.doubt(d.Path, "what it leaves of "+a.Spell(d.Schema)+" is not evident")
		}
	}
	for _, scan := range a.Trace.Keywords.Scans {
		if handle.Constraint(scan.Over) != s.schema {
			continue
		}
		if isCutShort := scan.Copies && scan.Stops; isCutShort || a.mayLeaveOut(scan) && !a.reportsEntries(scan.Over, s) {
			a.doubt(scan.Path, "it may leave entries of "+a.Spell(scan.Over)+" out")
		}
	}
	for o := range s.schema.All() {
		if unread := a.unreadThrough(o); len(a.owed(unread, nil, a.level(o, s.built))) > 0 {
			a.doubt(o.Selected, "it reads less of "+a.Spell(o)+" than of other schemas")
		}
		keyword := handle.KeywordOf(o.Owner, o.Name)
		if keyword == "" || o == s.schema || !handle.IsKeywordEntry(o) {
			continue
		}
		if !a.isRead(o) || a.carried(o.Parent) || a.isDecodedWhole(o) {
			continue
		}
		// What is told of the arguments says nothing of the schemas that a recursion finds within those.
		isShallow := slices.ContainsFunc(o.Parent.Aliases, func(alias *origin.Origin) bool { return a.Trace.Keywords.RecursedOn[alias] }) &&
			!slices.ContainsFunc(o.Selected, func(hop site.Hop) bool { return a.Trace.Keywords.Recursive[hop.Func.Name] })
		l := a.level(o.Parent, s.built)
		isTold := a.reports(l, keyword) && !isShallow
		if o.Selected != nil && a.canKeep(l, keyword) && !isTold && !a.arrives(o, keyword) {
			a.doubt(o.Selected, "it reads "+a.Spell(o)+", which is not shown to arrive as it is")
		}
	}
}

// isUnclear reports whether a step that is no finding may yet lose something. That is so if the
// copy which it edits is then read key by key, as the artifact does not show the edit.
func (a *audit) isUnclear(d *keywords.Drop, s audited) bool {
	switch l := a.level(d.Schema, s.built); {
	case d.Way == keywords.Filtered:
		return d.Kept && (d.Keyword != "" || !a.reportsEntries(d.Schema, s))
	case d.Kept, a.passed(s.schema), d.Way == keywords.Decoded, d.Way == keywords.Skipped && !d.IsInCopy():
		return false
	case d.Way == keywords.Unlisted:
		return len(a.owed(standard.Keywords, d.Listed, l)) > 0
	default:
		return a.owes(l, d.Keyword) && !a.isExcused(d, l)
	}
}

// unreadThrough returns the keywords that are read of some nested schemas, but not of o. All nested
// schemas share one origin, so a full conversion of the properties would otherwise hide that the
// code reads nothing of s.Items but s.Items.Type.
func (a *audit) unreadThrough(o *origin.Origin) []string {
	isSeenTo := a.passed(o) || a.Trace.Keywords.RecursedOn[o]
	if o.Folded == nil || isSeenTo || !slices.ContainsFunc(o.Reached, a.isHeld) {
		return nil
	}
	unread := slices.DeleteFunc(slices.Clone(o.Folded.Children), func(child *origin.Origin) bool { return slices.Contains(o.Reached, child) })
	return a.keywordsRead(&origin.Origin{Children: unread})
}

// mayLeaveOut reports whether the artifact depends on a loop that may pass some entries by.
func (a *audit) mayLeaveOut(scan *keywords.Scan) bool {
	isCopy := func(other *keywords.Scan) bool { return other.Over == scan.Over && other.Copies }
	isListed := func(d *keywords.Drop) bool { return d.Way == keywords.Unlisted && d.Schema == scan.Over && d.Kept }
	switch {
	case a.passed(scan.Over) && scan.Over.Step != origin.Element, slices.ContainsFunc(a.Trace.Keywords.Drops, isListed):
		return false
	case scan.Copies:
		// The keys of a copy that is then taken apart get no further.
		isLeftBehind := func(key *origin.Origin) bool {
			return key.Step == origin.AnyKey && a.Trace.Usage.Stored(key) && !a.Trace.Bridges.Holds(key)
		}
		return scan.Skips || handle.IsRoot(scan.Over) && slices.ContainsFunc(scan.Over.Children, isLeftBehind)
	case slices.ContainsFunc(a.Trace.Keywords.Scans, isCopy):
		return false
	}
	// No loop copies it, yet a loop over a schema counts as reading every keyword.
	isLoopOverSchema := handle.IsSchema(scan.Over) && !scan.OfCopy
	restsOnLoop := isLoopOverSchema && a.carried(scan.Over) && !a.passed(scan.Over)
	return restsOnLoop || scan.Stops && slices.ContainsFunc(scan.Over.Children, a.isHeld)
}

// reportsEntries reports whether what is left out of o, a schema or the value of one of its
// keywords, is told of or has no place.
func (a *audit) reportsEntries(o *origin.Origin, s audited) bool {
	if !handle.IsSchema(o) {
		return !a.owes(a.level(o.Parent, s.built), standard.Keyword(o.Name))
	}
	return len(a.owed(standard.Keywords, nil, a.level(o, s.built))) == 0
}

// arrives reports whether the artifact has the keyword o, or something that its value decides.
// How a type is translated is for the rule of degradations.
func (a *audit) arrives(o *origin.Origin, keyword string) bool {
	if standard.IsPlainValue(keyword) {
		return a.Trace.Keywords.Placed[o] && a.isHeld(o)
	}
	isFlag := o.Kind == sym.Bool && a.Trace.Usage.Is(o, usage.Tested)
	decides := keyword == "type" || isFlag || anyPart(o, func(part *origin.Origin) bool { return a.Trace.Keywords.Compared[part] })
	isHeld := a.isHeld(o) || o.Folded != nil && a.isHeld(o.Folded)
	return decides || isHeld
}

func (a *audit) isHeld(o *origin.Origin) bool {
	return anyPart(o, func(part *origin.Origin) bool {
		return a.Trace.Bridges.Holds(part) || part.Folded != nil && a.isReadDirectly(part.Folded)
	})
}

func anyPart(o *origin.Origin, ok func(*origin.Origin) bool) bool {
	for part := range o.All() {
		if ok(part) {
			return true
		}
	}
	return false
}
