package constraints

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/usage"
)

// A group is the keywords that are lost at one place in a schema, which where spells.
type group struct {
	keywords []string
	node     *origin.Origin
	where    string
	built    *bridges.Built
}

// schema audits the keywords of one of the handle's schemas.
func (a *audit) schema(root *origin.Origin, built *bridges.Built) {
	if a.isDegradedWhole(root) {
		return
	}
	a.audited = append(a.audited, audited{root, built})
	narrowed := false
	for _, drop := range a.Trace.Keywords.Drops {
		if drop.Kept && handle.Constraint(drop.Schema) == root {
			narrowed = a.drop(drop, built) || narrowed
		}
	}
	if narrowed {
		return
	}
	var nodes []*origin.Origin
	for o := range root.All() {
		if len(a.declared(o)) > 0 && !a.carried(o) && !a.isDecodedWhole(o) {
			nodes = append(nodes, o)
		}
	}
	for _, node := range nodes {
		lost := a.lostBy(node, root, built)
		if len(lost) == 0 {
			continue
		}
		a.dangling = a.dangling || slices.Contains(lost, "$defs") && slices.ContainsFunc(node.Children, func(o *origin.Origin) bool {
			return standard.Keyword(o.Name) == "properties" && (a.passed(o) || slices.ContainsFunc(o.Children, a.passed))
		})
		where := a.Spell(root)
		if a.IsBridge() && !handle.IsRoot(node) {
			where = "the schemas nested in " + a.Spell(root)
			keepsSome := func(other *origin.Origin) bool {
				return !handle.IsRoot(other) && slices.ContainsFunc(a.keywordsRead(other), func(k string) bool { return slices.Contains(lost, k) })
			}
			if slices.ContainsFunc(nodes, keepsSome) {
				where = a.Spell(node)
			}
		}
		a.lose(group{lost, node, where, built})
	}
	if built != nil && a.forgetsRequired(root, built) {
		a.lost = append(a.lost, "required")
		a.lose(group{[]string{"required"}, root, a.Spell(root), built})
	}
}

// lostBy returns the keywords of one schema that are owed and never read, and adds them to a.lost.
func (a *audit) lostBy(node, root *origin.Origin, built *bridges.Built) (lost []string) {
	read := a.keywordsRead(node)
	// An adapter is asked only whether it knows of a keyword at all. So is a bridge, for what
	// may be any entry of a schema, as it seems to be in a recursive copy.
	if isAnyEntry := node.Step == origin.Element && len(a.declared(node.Parent)) > 0; isAnyEntry || !a.IsBridge() {
		for other := range root.All() {
			read = append(read, a.keywordsRead(other)...)
		}
	} else if handle.IsRoot(node) {
		read = append(read, filledOtherwise(built)...)
	}
	for _, keyword := range a.owed(a.declared(node), read, a.level(node, built)) {
		if a.IsBridge() && keyword == "required" && isFlagOfElement(node) {
			continue
		}
		a.lost = append(a.lost, a.level(node, built).subject(keyword))
		lost = append(lost, keyword)
	}
	return lost
}

// lose adds the keywords of g that the finding does not have yet.
func (a *audit) lose(g group) {
	for _, other := range a.groups {
		g.keywords = slices.DeleteFunc(g.keywords, func(keyword string) bool { return slices.Contains(other.keywords, keyword) })
	}
	if i := slices.IndexFunc(a.groups, func(other group) bool { return other.where == g.where }); i >= 0 {
		a.groups[i].keywords = standard.SortKeywords(append(a.groups[i].keywords, g.keywords...))
	} else if len(g.keywords) > 0 {
		a.groups = append(a.groups, g)
	}
}

// owed returns the keywords that are neither kept nor excused, of those that the code does not name.
func (a *audit) owed(keywords, kept []string, l level) []string {
	return standard.SortKeywords(slices.DeleteFunc(slices.Clone(keywords), func(keyword string) bool {
		return slices.Contains(kept, keyword) || !a.owes(l, keyword) || a.reportsRest(l, keyword)
	}))
}

// owes reports whether it is a fault to lose the keyword at the level.
func (a *audit) owes(l level, keyword string) bool {
	return a.canKeep(l, keyword) && !a.reports(l, keyword)
}

// canKeep reports whether the keyword has a meaning and a place at the level, and the host takes it.
func (a *audit) canKeep(l level, keyword string) bool {
	// The root of a tool's schema is an object, and holds the definitions.
	applies := keyword != "$defs"
	if l.root {
		applies = standard.AppliesToObjects(keyword)
	}
	canAddPlace := l.own && slices.Contains([]string{"items", "properties", "required", "enum"}, keyword)
	if hasPlace := l.hasPlace(keyword) || canAddPlace; !hasPlace || a.IsBridge() && !applies {
		return false
	}
	return !a.isRefused(l, keyword)
}

// isFlagOfElement reports whether node is only ever the items of an array, in a type with a field
// Required bool. That says whether a named argument must be given, and means nothing for items.
func isFlagOfElement(node *origin.Origin) bool {
	isFlag := func(k standard.KeywordField) bool { return k.Keyword == "required" && k.Kind == sym.Bool }
	hasFlag := slices.ContainsFunc(node.Children, func(o *origin.Origin) bool { return o.Owner != nil && slices.ContainsFunc(o.Owner.Keywords, isFlag) })
	isOther := func(o *origin.Origin) bool { return standard.Keyword(o.Name) != "items" }
	standsOnlyForItems := node.Step == origin.Nested && !slices.ContainsFunc(node.Aliases, isOther)
	return hasFlag && (!isOther(node) || standsOnlyForItems)
}

// isDecodedWhole reports whether node goes on as part of a struct that it was decoded
// into. The decoding answers for what that loses.
func (a *audit) isDecodedWhole(node *origin.Origin) bool {
	return node != nil && (a.Trace.Usage.Is(node, usage.PassedNarrowed) || a.isDecodedWhole(node.Parent))
}

// declared returns the keywords that node can have, if the code reads it keyword by keyword: those
// of its struct, or all of them for a map. Otherwise it returns nil.
func (a *audit) declared(node *origin.Origin) []string {
	if standard.HoldsNamedSchemas(standard.Keyword(node.Name)) {
		return nil
	}
	for _, child := range node.Children {
		switch {
		case child.Selected == nil:
		case child.Step == origin.Key && standard.Keyword(child.Name) != "":
			return keywordsOf(a.typeOf(node))
		case child.Step == origin.Field && child.Owner != nil && len(child.Owner.Keywords) > 1:
			return keywordsOf(child.Owner)
		}
	}
	return nil
}

// keywordsOf returns the keywords that a struct can hold or, if t is nil, all.
func keywordsOf(t *code.Type) []string {
	if t == nil {
		return slices.DeleteFunc(slices.Clone(standard.Keywords), func(k string) bool { return k == "nullable" }) // that is OpenAPI's
	}
	var keywords []string
	for _, keyword := range t.Keywords {
		keywords = append(keywords, keyword.Keyword)
	}
	return keywords
}

// filledOtherwise returns the keywords that the artifact gets from outside the source's schema,
// as in Schema{Required: t.Required}.
func filledOtherwise(built *bridges.Built) (keywords []string) {
	for _, input := range built.Type.Tool.Inputs {
		schema, ok := built.Artifact.Part(input)
		if !ok {
			continue
		}
		for _, part := range schema.Value.Parts() {
			if slices.ContainsFunc(part.Value.Inputs(), func(in trace.Input) bool { return in.Handle == built.Source && handle.Constraint(in.Origin) == nil }) {
				keywords = append(keywords, standard.Keyword(part.Name))
			}
		}
	}
	return keywords
}

func (a *audit) keywordsRead(node *origin.Origin) []string {
	var read []string
	for _, child := range node.Children {
		if child.Embedded {
			read = append(read, a.keywordsRead(child)...)
		}
		if a.isRead(child) {
			read = append(read, standard.Keyword(child.Name), handle.KeywordOf(child.Owner, child.Name))
		}
	}
	return read
}

// carried reports whether no keyword of node can be lost for want of being named: it is passed
// on whole, or a loop goes through its entries.
func (a *audit) carried(node *origin.Origin) bool {
	for o := node; o.Handle != nil && o != o.Handle; o = o.Parent {
		for _, child := range o.Children {
			isRanged := o == node && (child.Step == origin.Element || child.Step == origin.AnyKey)
			isPassedEntry := child.Step == origin.Element && a.Trace.Usage.Is(child, usage.Passed) && isSchemaMap(o)
			if isPassedEntry || isRanged && a.isTakenOver(child) {
				return true
			}
		}
	}
	if node.Step != origin.Nested {
		return a.passed(node)
	}
	// It stands for many places; the one that matters is the properties'.
	outer := slices.DeleteFunc(slices.Clone(node.Aliases), func(o *origin.Origin) bool { return o.Below(node) })
	if i := slices.IndexFunc(outer, isProperty); i >= 0 {
		outer = outer[i : i+1]
	}
	return a.passed(node) || !slices.ContainsFunc(outer, func(o *origin.Origin) bool { return !a.carried(o) })
}

// isTakenOver reports whether a loop over a schema does something with its keys or values. For a
// bridge they must get into the tool; a loop that only logs them does not count.
func (a *audit) isTakenOver(entry *origin.Origin) bool {
	if !a.IsBridge() || !a.isRead(entry) {
		return a.isRead(entry)
	}
	return entry.Step == origin.Element && (a.isHeld(entry) || anyPart(entry, a.passed))
}

func isSchemaMap(o *origin.Origin) bool { return handle.IsWhole(o) || o.Step == origin.Nested }

func isProperty(o *origin.Origin) bool {
	for ; o != nil; o = o.Parent {
		if standard.Keyword(o.Name) == "properties" {
			return true
		}
	}
	return false
}

// forgetsRequired reports whether the bridge works out which parameters are required, and then
// leaves the field for them empty in every tool that it makes.
func (a *audit) forgetsRequired(root *origin.Origin, built *bridges.Built) bool {
	isRead := anyPart(root, func(o *origin.Origin) bool {
		return o.Kind == sym.Bool && standard.Keyword(o.Name) == "required" && a.isRead(o)
	})
	maySet := func(other bridges.Built) bool {
		schema, ok := other.Artifact.Part(other.Type.Tool.Inputs[0])
		if !ok {
			return true // it uses another field for the schema
		}
		_, isSet := schema.Value.Part("Required")
		isBuiltHere := schema.Value.Type() != nil && !schema.Value.IsCopy() && len(schema.Value.Inputs()) == 0
		return isSet || !isBuiltHere
	}
	l := a.level(root, built)
	hasPlace := !built.Type.Tool.Required && slices.Contains(l.Keywords, "required")
	isOwed := isRead && hasPlace && a.owes(l, "required")
	return isOwed && !slices.ContainsFunc(a.Trace.Bridges.Built, maySet)
}
