package tooljson

import (
	"iter"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// A Step leads from a schema to one within it. Name is the key or the index if
// the keyword holds several, as in {"properties", "city"} and {"anyOf", "0"}.
// The step {"$ref", ""} leads to the target of the reference.
type Step struct{ Keyword, Name string }

// A Path leads from the root of a schema to one within it.
type Path []Step

// To returns the path with one more step.
func (p Path) To(keyword, name string) Path { return append(slices.Clip(p), Step{keyword, name}) }

// Keys returns the keys and indexes that the path goes through.
func (p Path) Keys() (keys []string) {
	for _, step := range p {
		if keys = append(keys, step.Keyword); Holds(step.Keyword) >= SchemaList {
			keys = append(keys, step.Name)
		}
	}
	return keys
}

// HasPrefix reports whether p is prefix, or leads on from there.
func (p Path) HasPrefix(prefix Path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

// A Content is what the value of a keyword is made of.
type Content int

// The contents.
const (
	NoSchema Content = iota
	OneSchema
	SchemaList
	SchemaTable // from names to schemas
)

// Holds returns what the keyword's value is made of.
func Holds(keyword string) Content {
	switch keyword {
	case "items", "additionalItems", "additionalProperties", "unevaluatedItems", "unevaluatedProperties",
		"contains", "propertyNames", "not", "if", "then", "else":
		return OneSchema
	case "anyOf", "oneOf", "allOf", "prefixItems":
		return SchemaList
	case "properties", "patternProperties", "dependentSchemas", "$defs", "definitions":
		return SchemaTable
	}
	return NoSchema
}

// Walk yields each schema object within root, outermost first, and follows no
// reference. It enters only the keywords that hold schemas, since an argument may
// be called "type" and a default may hold anything. The loop's body may edit the
// schema that it is given.
func Walk(root any) iter.Seq2[Path, Object] {
	return func(yield func(Path, Object) bool) { walk(nil, root, yield) }
}

func walk(path Path, value any, yield func(Path, Object) bool) bool {
	schema, ok := value.(Object)
	if !ok {
		return true
	}
	if !yield(path, schema) {
		return false
	}
	for step, child := range Children(schema) {
		if !walk(path.To(step.Keyword, step.Name), child, yield) {
			return false
		}
	}
	return true
}

// Children yields what stands in the place of a schema directly within schema.
func Children(schema Object) iter.Seq2[Step, any] {
	return func(yield func(Step, any) bool) {
		for _, keyword := range Keys(schema) {
			switch Holds(keyword) {
			case OneSchema:
				if !yield(Step{keyword, ""}, schema[keyword]) {
					return
				}
			case SchemaList:
				list, _ := schema[keyword].([]any)
				for i, child := range list {
					if !yield(Step{keyword, strconv.Itoa(i)}, child) {
						return
					}
				}
			case SchemaTable:
				table, _ := schema[keyword].(Object)
				for _, name := range Keys(table) {
					if !yield(Step{keyword, name}, table[name]) {
						return
					}
				}
			}
		}
	}
}

// At returns the schema object at the end of the path, or nil if there is none.
func At(root any, path Path) Object {
	schema, _ := root.(Object)
	for _, step := range path {
		var next any
		if step.Keyword == "$ref" {
			next, _ = Resolve(root, schema["$ref"])
		} else {
			next, _ = Lookup(schema, Path{step}.Keys())
		}
		schema, _ = next.(Object)
	}
	return schema
}

// Lookup returns the value under the keys and indexes.
func Lookup(value any, keys []string) (_ any, found bool) {
	for _, key := range keys {
		switch container := value.(type) {
		case Object:
			if value, found = container[key]; !found {
				return nil, false
			}
		case []any:
			i, err := strconv.Atoi(key)
			if err != nil || i < 0 || i >= len(container) {
				return nil, false
			}
			value = container[i]
		default:
			return nil, false
		}
	}
	return value, true
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// PointerKeys returns the keys of a local reference, such as "#/$defs/node".
func PointerKeys(ref any) (keys []string, isLocal bool) {
	text, _ := ref.(string)
	if text != "#" && !strings.HasPrefix(text, "#/") {
		return nil, false
	}
	if unescaped, err := url.PathUnescape(text); err == nil {
		text = unescaped
	}
	for _, key := range strings.Split(text, "/")[1:] {
		keys = append(keys, pointerEscapes.Replace(key))
	}
	return keys, true
}

// Resolve returns what a local reference points to.
func Resolve(root, ref any) (target any, found bool) {
	if keys, isLocal := PointerKeys(ref); isLocal {
		return Lookup(root, keys)
	}
	return nil, false
}

// Types returns the types that the schema names, whether in a list or not.
func Types(schema Object) []string {
	if name, ok := schema["type"].(string); ok {
		return []string{name}
	}
	return Strings(schema["type"])
}

// HasType reports whether the schema names the type.
func HasType(schema Object, name string) bool { return slices.Contains(Types(schema), name) }

// Strings returns the strings in a decoded list.
func Strings(value any) (texts []string) {
	list, _ := value.([]any)
	for _, item := range list {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// Properties returns the schemas of an object's properties, by name.
func Properties(schema Object) Object {
	properties, _ := schema["properties"].(Object)
	return properties
}
