package fidelity

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// A Room says which keywords one Go type for schemas has a place for. A nil *Room is
// a type, such as a map, that can hold anything.
type Room struct {
	// Fields holds the keywords that have a field of their own.
	Fields map[string]Field
	// Rest names the field that takes all other keywords, if one does.
	Rest string
	// Own is set if the type is the module's, whose maintainer can add a field.
	Own bool
}

// A Field is the place for one keyword.
type Field struct {
	Name string
	// Text is set if it holds only a string, or only strings.
	Text bool
	// Flag is set if it holds only true or false.
	Flag bool
	// Room is that of the schemas that it holds.
	Room *Room
}

// owed lists the keywords that no model can do without. They are owed for the arguments
// even where the module's own type has no field for them.
var owed = []string{"items", "properties", "required", "enum"}

// hasOwnField reports whether the schema at the path is a struct of the module's, with a field for the keyword.
func (r *Room) hasOwnField(path tooljson.Path, keyword string) bool {
	if r == nil {
		return false
	}
	if len(path) > 0 {
		return r.Fields[path[0].Keyword].Room.hasOwnField(path[1:], keyword)
	}
	_, ok := r.Fields[keyword]
	return ok && r.Own
}

// placeFor reports whether the type could have held the keyword that node has, and
// names the field if there is one.
func (r *Room) placeFor(d Difference, node tooljson.Object) (name string, ok bool) {
	for _, step := range d.Path {
		if r == nil {
			break
		}
		field, hasField := r.Fields[step.Keyword]
		switch {
		case hasField && step.Keyword != "$ref":
			name, r = field.Name, field.Room
		case isUnionOrRef(step.Keyword): // it has been written out, or the path would end here
		case r.Rest != "":
			return r.Rest, true
		default:
			return "", r.Own && slices.Contains(owed, step.Keyword)
		}
	}
	if r == nil {
		return name, true
	}
	field, hasField := r.Fields[d.Keyword]
	switch {
	case !hasField && r.Rest != "":
		return r.Rest, true
	case !hasField:
		return "", r.Own && len(d.Path) > 0 && slices.Contains(owed, d.Keyword)
	case field.Flag:
		_, isSchema := node[d.Keyword].(tooljson.Object)
		return field.Name, !isSchema
	case field.Text && d.Keyword == "type":
		return field.Name, len(tooljson.Types(node)) == 1 || len(tooljson.Types(node)) == 2 && tooljson.HasType(node, "null") && !d.Narrowed
	case field.Text && d.Keyword == "enum":
		values, _ := node["enum"].([]any)
		return field.Name, len(tooljson.Strings(values)) == len(values)
	}
	return field.Name, true
}
