package constraints

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// maxNamed is how many keywords a message spells out for one schema.
const maxNamed = 6

// schema audits the keywords of one of the handle's schemas.
func (a *audit) schema(root *flow.Origin, built *flow.Built) {
	if a.disclaims(root) {
		return
	}
	narrowed := false
	for _, drop := range a.Trace.Drops {
		if drop.Kept && drop.Schema.Constraint() == root {
			narrowed = a.drop(drop, built) || narrowed
		}
	}
	if narrowed {
		return
	}
	var nodes []*flow.Origin
	for o := range root.All() {
		if len(declared(o)) > 0 && !carried(o) {
			nodes = append(nodes, o)
		}
	}
	for _, node := range nodes {
		read := keywordsRead(node)
		if !a.IsBridge() {
			// An adapter is asked only whether it knows of a keyword at all.
			for other := range root.All() {
				read = append(read, keywordsRead(other)...)
			}
		} else if isRoot(node) {
			read = append(read, filledOtherwise(built)...)
		}
		lost := a.owed(declared(node), read, node, built)
		if len(lost) == 0 {
			continue
		}
		a.dangling = a.dangling || slices.Contains(lost, "$defs") && slices.ContainsFunc(node.Children, func(o *flow.Origin) bool {
			return standard.Keyword(o.Name) == "properties" && (passed(o) || slices.ContainsFunc(o.Children, passed))
		})
		where := " from " + root.String()
		if a.IsBridge() && !isRoot(node) {
			where = " from the schemas nested in " + root.String()
			keepsSome := func(other *flow.Origin) bool {
				return !isRoot(other) && slices.ContainsFunc(keywordsRead(other), func(k string) bool { return slices.Contains(lost, k) })
			}
			if slices.ContainsFunc(nodes, keepsSome) {
				where = " from " + node.String()
			}
		}
		a.lose(lost, where)
	}
	if built != nil && forgetsRequired(root, built) {
		a.lose([]string{"required"}, " from "+root.String())
	}
}

func (a *audit) lose(keywords []string, where string) {
	if !slices.ContainsFunc(a.keywords, func(phrase string) bool { return strings.HasSuffix(phrase, where) }) {
		a.keywords = append(a.keywords, rule.List(keywords, maxNamed)+where)
	}
	for _, keyword := range keywords {
		a.about = appendNew(a.about, keyword)
	}
}

// drop reports a deletion or a narrow decoding, and says whether it accounts for
// all that the schema loses.
func (a *audit) drop(d flow.Drop, built *flow.Built) bool {
	fault := rule.Fault{Path: d.Path, Remedy: a.remedy()}
	if d.Into == nil {
		if a.owesDeleted(d, built) {
			fault.About, fault.What = d.Keyword, "deletes "+d.Keyword+" from its copy of "+d.Schema.Constraint().String()
			if d.Entry == nil {
				fault.What = "leaves " + d.Keyword + " out of its copy of " + d.Schema.Constraint().String()
			}
			if a.IsBridge() {
				fault.Remedy = "keep it or, if the target refuses it, log that it is dropped"
			}
			a.Fail(fault)
		}
		return false
	}
	if carried(d.Schema) {
		return false // the struct is only a view of it
	}
	var kept []string
	for _, child := range d.Schema.Children {
		if child.Step == flow.Key && child.Use&flow.Passed != 0 {
			kept = append(kept, standard.Keyword(child.Name))
		}
	}
	lost := a.owed(keywordsOf(d.Schema.Type), append(kept, keywordsOf(d.Into)...), d.Schema, built)
	if len(lost) == 0 {
		return false
	}
	fault.About = d.Into.Name.Short()
	fault.What = "decodes " + d.Schema.String() + " into " + d.Into.Name.Short() + ", which drops " + rule.List(lost, maxNamed)
	a.Fail(fault)
	return true
}

func (a *audit) owesDeleted(d flow.Drop, built *flow.Built) bool {
	moved := d.Entry != nil && d.Entry.Step != flow.Element && d.Entry.Stored && d.Entry.Use&flow.Passed != 0
	implied := a.IsBridge() && d.Keyword == "type" && isRoot(d.Schema) // a tool's input is an object
	return !moved && !implied && a.places(d.Schema, built).Has(d.Keyword) && !a.named(d.Keyword)
}

// owed returns the keywords of a node that are neither kept nor excused.
func (a *audit) owed(keywords, kept []string, node *flow.Origin, built *flow.Built) []string {
	places := a.places(node, built)
	return standard.SortKeywords(slices.DeleteFunc(slices.Clone(keywords), func(keyword string) bool {
		// The root of a tool's schema is an object, and holds the definitions.
		moot := a.IsBridge() && (isRoot(node) && !standard.AppliesToObjects(keyword) || !isRoot(node) && keyword == "$defs")
		return moot || slices.Contains(kept, keyword) || !places.Has(keyword) || a.named(keyword)
	}))
}

func (a *audit) places(node *flow.Origin, built *flow.Built) standard.Places {
	switch {
	case built == nil || a.IsStrict():
		return everywhere
	case standard.MemberOf(node.Constraint().Name) == standard.OutputSchema && len(built.Type.Tool.Outputs) == 0:
		return standard.Places{}
	case isRoot(node):
		return built.Type.Tool.Root
	}
	return built.Type.Tool.Nested
}

// isRoot reports whether node is a whole schema rather than one inside it.
func isRoot(node *flow.Origin) bool {
	for o := node; o != node.Constraint(); o = o.Parent {
		if o.Step != flow.Field && o.Step != flow.Getter || standard.Keyword(o.Name) != "" {
			return false
		}
	}
	return true
}

// declared returns the keywords that node can have, if first-party code takes
// it apart as a schema: those of its struct, or all of them for a map.
func declared(node *flow.Origin) []string {
	if standard.HoldsNamedSchemas(standard.Keyword(node.Name)) {
		return nil
	}
	for _, child := range node.Children {
		switch {
		case child.Selected == nil:
		case child.Step == flow.Key && standard.Keyword(child.Name) != "":
			return keywordsOf(node.Type)
		case child.Step == flow.Field && child.Owner != nil && len(child.Owner.Keywords) > 1:
			return keywordsOf(child.Owner)
		}
	}
	return nil
}

// keywordsOf returns the keywords that a struct can hold or, if t is nil, all.
func keywordsOf(t *code.Type) []string {
	if t == nil {
		return standard.Keywords
	}
	var keywords []string
	for _, keyword := range t.Keywords {
		keywords = append(keywords, keyword.Keyword)
	}
	return keywords
}

// filledOtherwise returns the keywords that the artifact gets from members of
// the source other than its schema.
func filledOtherwise(built *flow.Built) (keywords []string) {
	for _, input := range built.Type.Tool.Inputs {
		schema, ok := built.Artifact.Part(input)
		if !ok {
			continue
		}
		for _, part := range schema.Value.Parts() {
			if slices.ContainsFunc(part.Value.Inputs(), func(in flow.Input) bool { return in.Handle() == built.Source && in.Constraint() == nil }) {
				keywords = append(keywords, standard.Keyword(part.Name))
			}
		}
	}
	return keywords
}

func keywordsRead(node *flow.Origin) []string {
	var read []string
	for _, child := range node.Children {
		if child.Embedded {
			read = append(read, keywordsRead(child)...)
		}
		if !isRead(child) {
			continue
		}
		read = append(read, standard.Keyword(child.Name))
		if child.Owner != nil {
			for _, keyword := range child.Owner.Keywords {
				if keyword.Field == child.Name {
					read = append(read, keyword.Keyword)
				}
			}
		}
	}
	return read
}

// carried reports whether every keyword of node is seen to: it is passed on
// whole, or its entries are ranged over.
func carried(node *flow.Origin) bool {
	for o := node; o.Handle() != nil && o != o.Handle(); o = o.Parent {
		for _, child := range o.Children {
			ranged := child.Step == flow.Element || child.Step == flow.AnyKey
			if ranged && (o == node && isRead(child) || child.Step == flow.Element && child.Use&flow.Passed != 0 && isSchemaMap(o)) {
				return true
			}
		}
	}
	if node.Step != flow.Nested {
		return passed(node)
	}
	// It stands for many places; the one that matters is the properties'.
	outer := slices.DeleteFunc(slices.Clone(node.Aliases), func(o *flow.Origin) bool { return o.Below(node) })
	if i := slices.IndexFunc(outer, isProperty); i >= 0 {
		outer = outer[i : i+1]
	}
	return passed(node) || !slices.ContainsFunc(outer, func(o *flow.Origin) bool { return !carried(o) })
}

func isSchemaMap(o *flow.Origin) bool { return o == o.Constraint() || o.Step == flow.Nested }

func isProperty(o *flow.Origin) bool {
	for ; o != nil; o = o.Parent {
		if standard.Keyword(o.Name) == "properties" {
			return true
		}
	}
	return false
}

// disclaims reports whether a Degradation owns up to losing the schema as a
// whole, or its remaining keywords.
func (a *audit) disclaims(schema *flow.Origin) bool {
	names := []string{"input", "parameters", "schema"}
	if standard.MemberOf(schema.Name) == standard.OutputSchema {
		names = []string{"output", "schema"}
	}
	return slices.ContainsFunc(a.Trace.Losses, func(loss *flow.Loss) bool {
		whole, particular := false, false
		for _, text := range loss.FieldWords {
			words := sym.Words(text)
			whole = whole || len(words) > 0 && !slices.ContainsFunc(words, func(w string) bool { return !slices.Contains(names, w) })
			particular = particular || slices.ContainsFunc(words, func(w string) bool { return !slices.Contains(names, w) }) || strings.HasSuffix(text, ".")
		}
		return loss.Out && whole && !particular
	})
}

// forgetsRequired reports whether the bridge works out which parameters are
// required, and then leaves the artifact's field for them empty.
func forgetsRequired(root *flow.Origin, built *flow.Built) bool {
	read := false
	for o := range root.All() {
		read = read || standard.Keyword(o.Name) == "required" && o.Use != 0
	}
	if !read || passed(root) || built.Type.Tool.Required {
		return false
	}
	for _, input := range built.Type.Tool.Inputs {
		part, ok := built.Artifact.Part(input)
		if t := part.Value; ok && t.Type() != nil && len(t.Reaches()) > 0 && len(t.Inputs()) == 0 {
			i := slices.IndexFunc(t.Type().Keywords, func(k standard.KeywordField) bool { return k.Keyword == "required" })
			if i < 0 {
				continue
			}
			if _, set := t.Part(t.Type().Keywords[i].Field); !set && !t.IsCopy() {
				return true
			}
		}
	}
	return false
}
