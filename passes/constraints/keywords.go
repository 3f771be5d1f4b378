package constraints

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
	"github.com/adaptlint/adaptlint/internal/track/defaults"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/keywords"
	"github.com/adaptlint/adaptlint/internal/track/usage"
)

// maxNamed is how many keywords a message spells out for one schema.
const maxNamed = 6

// schema audits the keywords of one of the handle's schemas.
func (a *audit) schema(root *memory.Origin, built *bridges.Built) {
	if a.disclaims(root) {
		return
	}
	narrowed := false
	for _, drop := range a.Trace.Keywords.Drops {
		if drop.Kept && handle.Constraint(drop.Schema) == root {
			narrowed = a.drop(drop, built) || narrowed
		}
	}
	if narrowed {
		return
	}
	var nodes []*memory.Origin
	for o := range root.All() {
		if len(a.declared(o)) > 0 && !a.carried(o) {
			nodes = append(nodes, o)
		}
	}
	for _, node := range nodes {
		read := a.keywordsRead(node)
		if !a.IsBridge() {
			// An adapter is asked only whether it knows of a keyword at all.
			for other := range root.All() {
				read = append(read, a.keywordsRead(other)...)
			}
		} else if isRoot(node) {
			read = append(read, filledOtherwise(built)...)
		}
		lost := a.owed(a.declared(node), read, node, built)
		if len(lost) == 0 {
			continue
		}
		a.dangling = a.dangling || slices.Contains(lost, "$defs") && slices.ContainsFunc(node.Children, func(o *memory.Origin) bool {
			return standard.Keyword(o.Name) == "properties" && (a.passed(o) || slices.ContainsFunc(o.Children, a.passed))
		})
		where := " from " + root.String()
		if a.IsBridge() && !isRoot(node) {
			where = " from the schemas nested in " + root.String()
			keepsSome := func(other *memory.Origin) bool {
				return !isRoot(other) && slices.ContainsFunc(a.keywordsRead(other), func(k string) bool { return slices.Contains(lost, k) })
			}
			if slices.ContainsFunc(nodes, keepsSome) {
				where = " from " + node.String()
			}
		}
		a.lose(lost, where)
	}
	if built != nil && a.forgetsRequired(root, built) {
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
func (a *audit) drop(d *keywords.Drop, built *bridges.Built) bool {
	fault := rule.Fault{Path: d.Path, Remedy: a.remedy()}
	if d.Into == nil {
		if a.owesDeleted(d, built) {
			fault.About, fault.What = d.Keyword, "deletes "+d.Keyword+" from its copy of "+handle.Constraint(d.Schema).String()
			if d.Entry == nil {
				fault.What = "leaves " + d.Keyword + " out of its copy of " + handle.Constraint(d.Schema).String()
			}
			if a.IsBridge() {
				fault.Remedy = "keep it or, if the target refuses it, log that it is dropped"
			}
			a.Fail(fault)
		}
		return false
	}
	if a.carried(d.Schema) {
		return false // the struct is only a view of it
	}
	var kept []string
	for _, child := range d.Schema.Children {
		if child.Step == memory.Key && a.Trace.Usage.Is(child, usage.Passed) {
			kept = append(kept, standard.Keyword(child.Name))
		}
	}
	lost := a.owed(keywordsOf(a.Trace.Keywords.TypeOf(d.Schema)), append(kept, keywordsOf(d.Into)...), d.Schema, built)
	if len(lost) == 0 {
		return false
	}
	fault.About = d.Into.Name.Short()
	fault.What = "decodes " + d.Schema.String() + " into " + d.Into.Name.Short() + ", which drops " + rule.List(lost, maxNamed)
	a.Fail(fault)
	return true
}

func (a *audit) owesDeleted(d *keywords.Drop, built *bridges.Built) bool {
	moved := d.Entry != nil && d.Entry.Step != memory.Element && a.Trace.Usage.Stored(d.Entry) && a.Trace.Usage.Is(d.Entry, usage.Passed)
	implied := a.IsBridge() && d.Keyword == "type" && isRoot(d.Schema) // a tool's input is an object
	return !moved && !implied && a.places(d.Schema, built).Has(d.Keyword) && !a.named(d.Keyword)
}

// owed returns the keywords of a node that are neither kept nor excused.
func (a *audit) owed(keywords, kept []string, node *memory.Origin, built *bridges.Built) []string {
	places := a.places(node, built)
	return standard.SortKeywords(slices.DeleteFunc(slices.Clone(keywords), func(keyword string) bool {
		// The root of a tool's schema is an object, and holds the definitions.
		moot := a.IsBridge() && (isRoot(node) && !standard.AppliesToObjects(keyword) || !isRoot(node) && keyword == "$defs")
		return moot || slices.Contains(kept, keyword) || !places.Has(keyword) || a.named(keyword)
	}))
}

func (a *audit) places(node *memory.Origin, built *bridges.Built) standard.Places {
	switch {
	case built == nil || a.IsStrict():
		return everywhere
	case standard.MemberOf(handle.Constraint(node).Name) == standard.OutputSchema && len(built.Type.Tool.Outputs) == 0:
		return standard.Places{}
	case isRoot(node):
		return built.Type.Tool.Root
	}
	return built.Type.Tool.Nested
}

// isRoot reports whether node is a whole schema rather than one inside it.
func isRoot(node *memory.Origin) bool {
	for o := node; o != handle.Constraint(node); o = o.Parent {
		if o.Step != memory.Field && o.Step != memory.Getter || standard.Keyword(o.Name) != "" {
			return false
		}
	}
	return true
}

// declared returns the keywords that node can have, if first-party code takes
// it apart as a schema: those of its struct, or all of them for a map.
func (a *audit) declared(node *memory.Origin) []string {
	if standard.HoldsNamedSchemas(standard.Keyword(node.Name)) {
		return nil
	}
	for _, child := range node.Children {
		switch {
		case child.Selected == nil:
		case child.Step == memory.Key && standard.Keyword(child.Name) != "":
			return keywordsOf(a.Trace.Keywords.TypeOf(node))
		case child.Step == memory.Field && child.Owner != nil && len(child.Owner.Keywords) > 1:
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

func (a *audit) keywordsRead(node *memory.Origin) []string {
	var read []string
	for _, child := range node.Children {
		if child.Embedded {
			read = append(read, a.keywordsRead(child)...)
		}
		if !a.isRead(child) {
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
func (a *audit) carried(node *memory.Origin) bool {
	for o := node; o.Handle != nil && o != o.Handle; o = o.Parent {
		for _, child := range o.Children {
			ranged := child.Step == memory.Element || child.Step == memory.AnyKey
			if ranged && (o == node && a.isRead(child) || child.Step == memory.Element && a.Trace.Usage.Is(child, usage.Passed) && isSchemaMap(o)) {
				return true
			}
		}
	}
	if node.Step != memory.Nested {
		return a.passed(node)
	}
	// It stands for many places; the one that matters is the properties'.
	outer := slices.DeleteFunc(slices.Clone(node.Aliases), func(o *memory.Origin) bool { return o.Below(node) })
	if i := slices.IndexFunc(outer, isProperty); i >= 0 {
		outer = outer[i : i+1]
	}
	return a.passed(node) || !slices.ContainsFunc(outer, func(o *memory.Origin) bool { return !a.carried(o) })
}

func isSchemaMap(o *memory.Origin) bool { return o == handle.Constraint(o) || o.Step == memory.Nested }

func isProperty(o *memory.Origin) bool {
	for ; o != nil; o = o.Parent {
		if standard.Keyword(o.Name) == "properties" {
			return true
		}
	}
	return false
}

// disclaims reports whether a Degradation owns up to losing the schema as a
// whole, or its remaining keywords.
func (a *audit) disclaims(schema *memory.Origin) bool {
	names := []string{"input", "parameters", "schema"}
	if standard.MemberOf(schema.Name) == standard.OutputSchema {
		names = []string{"output", "schema"}
	}
	return slices.ContainsFunc(a.Trace.Defaults.Losses, func(loss *defaults.Loss) bool {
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
func (a *audit) forgetsRequired(root *memory.Origin, built *bridges.Built) bool {
	read := false
	for o := range root.All() {
		read = read || standard.Keyword(o.Name) == "required" && a.Trace.Usage.Of(o) != 0
	}
	if !read || a.passed(root) || built.Type.Tool.Required {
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
