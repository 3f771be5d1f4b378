package constraints

import (
	"cmp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
	"github.com/adaptlint/adaptlint/internal/track/defaults"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/keywords"
	"github.com/adaptlint/adaptlint/internal/track/notices"
	"github.com/adaptlint/adaptlint/internal/track/usage"
)

// A removal is what one statement takes out of a copy of a schema.
type removal struct {
	*keywords.Drop // the first, which gives the finding its subject
	lost           []string
	level          level
	built          *bridges.Built
}

// drop notes what d loses. It reports true if that covers all that the schema can lose, as a
// decoding into a narrower struct does.
func (a *audit) drop(d *keywords.Drop, built *bridges.Built) bool {
	l, held := a.level(d.Schema, built), keywordsOf(a.typeOf(d.Schema))
	switch d.Way {
	case keywords.Decoded:
		return a.decoded(d, built)
	case keywords.Unlisted:
		// A switch on the key is for the rule of degradations.
		hasSwitch := slices.ContainsFunc(a.Trace.Defaults.Switches, func(sw *defaults.Switch) bool {
			return sw.Decides && sw.Tags[0].Step == origin.AnyKey && sw.Tags[0].Parent == d.Schema
		})
		if !hasSwitch {
			a.remove(d, a.owed(held, slices.Concat(d.Listed, a.readByKey(d.Schema)), l), l, built)
		}
	case keywords.Filtered:
	default:
		switch {
		case !l.hasPlace(d.Keyword) || !slices.Contains(held, d.Keyword) || a.isExcused(d, l):
		case a.IsBridge() && a.isAtUnclearLevel(d, built):
			a.doubt(d.Path, "it is not evident at which levels it takes out "+d.Keyword)
		case a.IsBridge() && d.WasTranslated:
			a.doubt(d.Path, "it is not evident what takes the place of "+d.Keyword)
		case a.reportsRest(l, d.Keyword):
			a.doubt(d.Path, "it is not evident that what it logs is about "+d.Keyword)
		default:
			a.remove(d, []string{d.Keyword}, l, built)
		}
	}
	return false
}

// isAtUnclearLevel reports whether d edits a recursive copy, where the trace cannot tell the root
// from the nested schemas, and would be harmless at one of those levels.
func (a *audit) isAtUnclearLevel(d *keywords.Drop, built *bridges.Built) bool {
	isRecursive := slices.ContainsFunc(a.Trace.Keywords.Scans, func(s *keywords.Scan) bool {
		return s.Copies && s.Over.Step == origin.Element && s.Over.Parent == handle.Constraint(d.Schema)
	})
	mayBeMoved := d.Keyword == "properties" || d.Keyword == "required"
	return isRecursive && (mayBeMoved || slices.ContainsFunc(a.Trace.Keywords.Drops, func(other *keywords.Drop) bool {
		return other.At.Instr == d.At.Instr && other.Keyword == d.Keyword && a.isExcused(other, a.level(other.Schema, built))
	}))
}

// readByKey returns the keywords of a map that are read under their own keys.
func (a *audit) readByKey(schema *origin.Origin) []string {
	return a.keywordsRead(cmp.Or(schema.Folded, schema))
}

// isExcused reports whether one keyword that is taken out is carried over elsewhere,
// is implied, or is told of.
func (a *audit) isExcused(d *keywords.Drop, l level) bool {
	isOwn := d.Entry != nil && d.Entry.Step != origin.Element // it has an origin to itself
	isOverwritten, isLookedInto := d.Way == keywords.Overwritten, isOwn && len(d.Entry.Children) > 0
	switch {
	case a.reports(l, d.Keyword), a.anyNotice(func(n *notices.Notice) bool { return d.IsComputed && n.IsGiven(d.Keyword, d.At) }):
		return true
	case a.isRefused(l, d.Keyword), isOverwritten && l.host.IsStrict() && slices.Contains([]string{"required", "additionalProperties"}, d.Keyword):
		return true // the host demands it
	case d.Keyword == "$defs" && a.resolvesRefs(l.schema):
		a.doubt(d.Path, "it is not evident that each $ref is written out")
		return true
	case d.Keyword == "type" && handle.IsRoot(d.Schema):
		// A tool's input is an object.
		if a.IsBridge() || a.Trace.Keywords.WritesObject {
			return true
		}
	case isOverwritten && (a.Trace.Keywords.Compared[d.Entry] || isLookedInto):
		if standard.ListsTexts(d.Keyword) {
			a.doubt(d.Path, "it is not evident what takes the place of "+d.Keyword)
		}
		return true // what replaces it depends on it, or is filled from it afterwards
	}
	if isOwn {
		isMoved := a.Trace.Usage.Stored(d.Entry) && a.Trace.Usage.Is(d.Entry, usage.Passed)
		if isNestedKey := !l.root && d.Entry.Step == origin.Key; isNestedKey && isMoved && !d.WasRead {
			a.doubt(d.Path, "it may read "+d.Keyword+" only once that is gone")
		}
		return isMoved && d.Entry.Selected != nil && !d.IsComputed
	}
	arrives := func(o *origin.Origin) bool {
		// A test of a list, as of its Go type, says nothing of what becomes of its items.
		isKept := a.isHeld(o) || !standard.ListsTexts(d.Keyword) && a.arrives(o, d.Keyword)
		return handle.KeywordOf(o.Owner, o.Name) == d.Keyword && isKept
	}
	isRead := slices.Contains(a.readByKey(d.Schema), d.Keyword)
	if isRead && !slices.ContainsFunc(cmp.Or(d.Schema.Folded, d.Schema).Children, arrives) {
		a.doubt(d.Path, "it leaves "+d.Keyword+" out, and what it reads of that is not shown to arrive")
	}
	return isRead
}

// resolvesRefs reports whether a branch depends on a $ref in the schema, as it does in
// code that writes the definitions out where they are used.
func (a *audit) resolvesRefs(schema *origin.Origin) bool {
	return anyPart(schema, func(o *origin.Origin) bool {
		return standard.Keyword(o.Name) == "$ref" && a.Trace.Usage.Is(o, usage.Tested)
	})
}

// decoded is [audit.drop] for a decoding.
func (a *audit) decoded(d *keywords.Drop, built *bridges.Built) bool {
	if a.passed(d.Schema) || !d.OfCopy && a.carried(d.Schema) {
		return false // the struct is only a view of it
	}
	source, nested := a.Trace.Keywords.TypeOf(d.Schema), d.Into
	if !d.Table {
		kept := keywordsOf(d.Into)
		for _, child := range d.Schema.Children {
			if !d.OfCopy && child.Step == origin.Key && a.Trace.Usage.Is(child, usage.Passed) {
				kept = append(kept, standard.Keyword(child.Name))
			}
		}
		l := a.level(d.Schema, built)
		lost := a.owed(keywordsOf(source), kept, l)
		if a.remove(d, lost, l, built); len(lost) > 0 {
			return true
		}
		if nested = a.Set.Code.Type(d.Into.Property); nested == nil || len(nested.Spare) > 0 {
			return false
		}
	}
	// The root has lost nothing, but its properties may.
	source = a.nestedType(source)
	inner, l := *d, a.levelOf(handle.Constraint(d.Schema), false, built)
	inner.Into, inner.Table = nested, true
	a.remove(&inner, a.owed(keywordsOf(source), keywordsOf(nested), l), l, built)
	return false
}

// typeOf returns the struct that a schema was encoded from, or nil if it can have any keyword.
func (a *audit) typeOf(schema *origin.Origin) *code.Type {
	if handle.IsRoot(schema) {
		return a.Trace.Keywords.TypeOf(schema)
	}
	return cmp.Or(a.Trace.Keywords.TypeOf(schema), a.nestedType(a.Trace.Keywords.TypeOf(handle.Constraint(schema))))
}

// nestedType returns the struct of the schemas in one of type t: that of its properties or,
// if it has items, t itself. Otherwise they can have any keyword, and it returns nil.
func (a *audit) nestedType(t *code.Type) *code.Type {
	if t == nil || t.Property == "" && slices.Contains(keywordsOf(t), "items") {
		return t
	}
	return a.Set.Code.Type(t.Property)
}

// remove adds the keywords to what the statement of d takes out.
func (a *audit) remove(d *keywords.Drop, lost []string, l level, built *bridges.Built) {
	if len(lost) == 0 {
		return
	}
	i := slices.IndexFunc(a.removals, func(r *removal) bool { return r.Way == d.Way && a.Anchor(r.Path) == a.Anchor(d.Path) })
	if i < 0 {
		i, a.removals = len(a.removals), append(a.removals, &removal{Drop: d, level: l, built: built})
	}
	a.removals[i].lost = standard.SortKeywords(append(a.removals[i].lost, lost...))
}

func (a *audit) reportRemovals() {
	for _, r := range a.removals {
		a.Fail(a.Fit(a.madeAt(r.built), func(listed int) rule.Fault { return a.describe(r, listed) }))
	}
}

func (a *audit) describe(r *removal, listed int) rule.Fault {
	fault := rule.Fault{Path: r.Path, About: r.Keyword, Parts: r.lost, Remedy: brief(a.advice(r.lost, r.level, r.built, listed), listed)}
	lost, copied := rule.List(r.lost, listed), "its copy of "+a.Spell(handle.Constraint(r.Schema))
	switch r.Way {
	case keywords.Decoded:
		fault.About, fault.What = r.Into.Name.Short(), "decodes "+a.Spell(r.Schema)
		if r.Table && handle.IsRoot(r.Schema) {
			fault.What = "decodes the properties of " + a.Spell(r.Schema)
		}
		into := r.Into.Name.Short()
		if r.Into.FirstParty || listed < 3 || r.Into.Name[0] == '?' {
			into = typeName(r.Into.Name, "a struct")
		}
		fault.What += " into " + into + ", which drops " + lost
		return fault
	case keywords.Unlisted:
		fault.About, fault.What = "unlisted", "keeps only listed keywords in "+copied+", which drops "+lost
	case keywords.Overwritten:
		fault.What = "overwrites " + lost + " in " + copied
	case keywords.Skipped:
		fault.What = "leaves " + lost + " out of " + copied
	default:
		fault.What = "deletes " + lost + " from " + copied
	}
	if a.IsBridge() {
		fault.Remedy = "keep what the target accepts, and log the rest"
		if len(r.lost) == 1 {
			fault.Remedy = "keep it or, if the target refuses it, log the loss"
		}
	}
	return fault
}
