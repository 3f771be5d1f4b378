package constraints

import (
	"cmp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
	"github.com/adaptlint/adaptlint/internal/track/defaults"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/keywords"
	"github.com/adaptlint/adaptlint/internal/track/usage"
)

// A removal is what one statement takes out of a copy of a schema.
type removal struct {
	*keywords.Drop // the first, which gives the finding its subject
	lost           []string
	level          level
	built          *bridges.Built
}

// drop notes what d loses, and says whether that accounts for all that its schema does.
func (a *audit) drop(d *keywords.Drop, built *bridges.Built) bool {
	l := a.level(d.Schema, built)
	switch d.Way {
	case keywords.Decoded:
		return a.decoded(d, built)
	case keywords.Unlisted:
		// A switch on the key is for the rule of degradations.
		hasSwitch := slices.ContainsFunc(a.Trace.Defaults.Switches, func(sw *defaults.Switch) bool { return sw.Tags[0].Parent == d.Schema })
		if !hasSwitch {
			a.remove(d, a.owed(standard.Keywords, slices.Concat(d.Listed, a.readByKey(d.Schema)), l), l, built)
		}
	default:
		if l.hasPlace(d.Keyword) && !a.isExcused(d) {
			a.remove(d, []string{d.Keyword}, l, built)
		}
	}
	return false
}

// readByKey returns the keywords of a map that are read under their own keys.
func (a *audit) readByKey(schema *memory.Origin) []string {
	return a.keywordsRead(cmp.Or(schema.Folded, schema))
}

// isExcused reports whether one keyword that is taken out is carried over elsewhere,
// is implied, or is told of.
func (a *audit) isExcused(d *keywords.Drop) bool {
	isOwn := d.Entry != nil && d.Entry.Step != memory.Element
	switch {
	case a.named(d.Keyword), d.Keyword == "$defs" && a.resolvesRefs(handle.Constraint(d.Schema)):
		return true
	case d.Keyword == "type" && isRoot(d.Schema):
		// A tool's input is an object.
		if a.IsBridge() || a.Trace.Keywords.WritesObject {
			return true
		}
	case d.Way == keywords.Overwritten && (a.Trace.Keywords.IsCompared(d.Entry) || isOwn && len(d.Entry.Children) > 0):
		return true // what replaces it depends on it, or is filled from it afterwards
	}
	if isOwn {
		return a.Trace.Usage.Stored(d.Entry) && a.Trace.Usage.Is(d.Entry, usage.Passed)
	}
	return slices.Contains(a.readByKey(d.Schema), d.Keyword)
}

// resolvesRefs reports whether a branch depends on a $ref in the schema, as it does in
// code that writes the definitions out where they are used.
func (a *audit) resolvesRefs(schema *memory.Origin) bool {
	for o := range schema.All() {
		if standard.Keyword(o.Name) == "$ref" && a.Trace.Usage.Is(o, usage.Tested) {
			return true
		}
	}
	return false
}

// decoded is [audit.drop] for a decoding.
func (a *audit) decoded(d *keywords.Drop, built *bridges.Built) bool {
	if a.carried(d.Schema) {
		return false // the struct is only a view of it
	}
	source, nested := a.Trace.Keywords.TypeOf(d.Schema), d.Into
	if !d.Table {
		kept := keywordsOf(d.Into)
		for _, child := range d.Schema.Children {
			if child.Step == memory.Key && a.Trace.Usage.Is(child, usage.Passed) {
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
	if source != nil {
		source = cmp.Or(a.Set.Code.Type(source.Property), a.selfIfNested(source))
	}
	inner, l := *d, a.levelOf(handle.Constraint(d.Schema), false, built)
	inner.Into, inner.Table = nested, true
	a.remove(&inner, a.owed(keywordsOf(source), keywordsOf(nested), l), l, built)
	return false
}

// selfIfNested returns t, a schema's struct that names no other for its properties,
// unless it holds those in a form that can have any keyword.
func (a *audit) selfIfNested(t *code.Type) *code.Type {
	if slices.ContainsFunc(t.Keywords, func(k standard.KeywordField) bool { return k.Keyword == "items" }) {
		return t
	}
	return nil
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
		if r.Table && isRoot(r.Schema) {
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
