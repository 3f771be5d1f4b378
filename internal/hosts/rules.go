package hosts

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// This file has the kinds of rule from which the table's rows are made.

// A rule is something that a host refuses. It tests either the tool as a whole or
// each schema within the input schema.
type rule struct {
	what, remedy, source string

	tool   func(tooljson.Tool) bool
	member string // that tool tests

	schema   func(node) (keywords []string)
	scope    scope
	keywords []string // those that schema refuses whatever their values

	rewrite, drops bool // as in a [Violation]
}

// The members of a tool that rules test.
const (
	name         = "name"
	description  = "description"
	inputSchema  = "inputSchema"
	outputSchema = "outputSchema"
)

// A scope is the schemas that a rule applies to.
type scope int

const (
	anywhere scope = iota
	atRoot
	belowRoot
)

func (s scope) covers(isRoot bool) bool { return s == anywhere || isRoot == (s == atRoot) }

// A node is a schema within a tool's input schema.
type node struct {
	tooljson.Object
	path tooljson.Path
	root any
}

func (n node) has(keyword string) bool { return n.Object[keyword] != nil }

// is ignores case, as Google's dialect does.
func (n node) is(typeName string) bool {
	return slices.ContainsFunc(tooljson.Types(n.Object), func(t string) bool { return strings.EqualFold(t, typeName) })
}

func (n node) isObject() bool { return n.is("object") || n.has("properties") }

// from gives a rule its source.
func (r rule) from(source string) rule {
	r.source = source
	return r
}

func onTool(what, remedy, member string, test func(tooljson.Tool) bool) rule {
	return rule{what: what, remedy: remedy, member: member, tool: test}
}

func onKeyword(what, remedy string, scope scope, keyword string, test func(node) bool) rule {
	return rule{what: what, remedy: remedy, scope: scope, schema: func(n node) []string {
		if test(n) {
			return []string{keyword}
		}
		return nil
	}}
}

// whole compiles the pattern on its first use. Counted repeats take a millisecond, and
// go vet starts the program once for every package.
func whole(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^" + pattern + "$") })
}

func nameOutside(pattern string) rule {
	valid := whole(pattern)
	return onTool("a name outside "+pattern, "map it to a valid name", name, func(t tooljson.Tool) bool { return !valid().MatchString(t.Name) })
}

func argumentNameOutside(pattern string) rule {
	valid := whole(pattern)
	return onKeyword("an argument's name outside "+pattern, "map it to a valid name", atRoot, "properties", func(n node) bool {
		return slices.ContainsFunc(tooljson.Keys(tooljson.Properties(n.Object)), func(name string) bool { return !valid().MatchString(name) })
	})
}

func keywords(scope scope, list string) rule {
	r := rule{what: "an unsupported keyword", remedy: "translate it, or leave it out and log that", scope: scope, keywords: strings.Fields(list)}
	if scope == atRoot {
		r.what += " at the root"
	}
	r.schema = func(n node) []string {
		return slices.DeleteFunc(slices.Clone(r.keywords), func(keyword string) bool { return !n.has(keyword) })
	}
	return r
}

// ignored is like keywords, for a host that takes the tool and drops them.
func ignored(scope scope, list string) rule {
	r := keywords(scope, list)
	r.drops = true
	test := r.schema
	r.schema = func(n node) []string {
		// The host keeps these two as they come, with all that is in them.
		if slices.ContainsFunc(n.path, func(s tooljson.Step) bool { return s.Keyword == "items" || s.Keyword == "$defs" }) {
			return nil
		}
		return test(n)
	}
	return r
}

func formatOutside(list string) rule {
	return onKeyword("an unsupported format", "leave it out and log that", anywhere, "format", func(n node) bool {
		format, ok := n.Object["format"].(string)
		return ok && !slices.Contains(strings.Fields(list), format)
	})
}

func deeperThan(levels int) rule {
	return onKeyword("objects that are nested too deeply", "return an error", belowRoot, "properties", func(n node) bool {
		depth := 0
		for _, step := range n.path {
			if step.Keyword == "properties" {
				depth++
			}
		}
		return depth == levels && len(tooljson.Properties(n.Object)) > 0
	})
}

// moreThan limits the number of members that the keyword has in the whole schema.
func moreThan(limit int, keyword string) rule {
	return onKeyword("too many members of "+keyword, "return an error", atRoot, keyword, func(n node) bool {
		total := 0
		for _, schema := range tooljson.Walk(n.root) {
			list, _ := schema[keyword].([]any)
			table, _ := schema[keyword].(tooljson.Object)
			total += len(list) + len(table)
		}
		return total > limit
	})
}

func toRewrite(r rule) rule {
	r.rewrite = true
	return r
}

const emptySchema = `{"type":"object","properties":{}}`

var (
	noSchema = onTool("a tool without a schema", "send "+emptySchema, inputSchema, func(t tooljson.Tool) bool {
		return len(t.InputSchema) == 0
	})
	nullSchema = onTool("null as the schema", "send "+emptySchema, inputSchema, func(t tooljson.Tool) bool {
		return tooljson.IsNull(t.InputSchema)
	})
	nullOutput = onTool("null as the output schema", "set it only if there is one", outputSchema, func(t tooljson.Tool) bool {
		return tooljson.IsNull(t.OutputSchema)
	})
	outputNoObject = onTool("an output schema whose type is not object", "wrap it in an object", outputSchema, func(t tooljson.Tool) bool {
		schema, ok := tooljson.Decode(t.OutputSchema).(tooljson.Object)
		return ok && schema["type"] != "object"
	})
	noDescription = onTool("an empty description", "put the name in its place", description, func(t tooljson.Tool) bool {
		return t.Description == ""
	})

	rootNoObject = onKeyword("a schema whose type is not object", `set "type":"object"`, atRoot, "type", func(n node) bool {
		return !n.is("object")
	})
	rootOtherType = onKeyword(rootNoObject.what, rootNoObject.remedy, atRoot, "type", func(n node) bool {
		return n.has("type") && !n.is("object")
	})
	rootWithoutProperties = onKeyword("an object schema without properties", `send "properties":{}`, atRoot, "properties", func(n node) bool {
		_, present := n.Object["properties"]
		return n.is("object") && !present
	})
	bareArray = onKeyword("an array without items", `keep its items, or send "items":{}`, anywhere, "items", func(n node) bool {
		return n.is("array") && !n.has("items")
	})
	typeList = onKeyword("a list of types", "use nullable or anyOf", anywhere, "type", func(n node) bool {
		_, isList := n.Object["type"].([]any)
		return isList
	})
	booleanArgument = onKeyword("true or false as an argument's schema", "send {} for true", atRoot, "properties", func(n node) bool {
		for _, schema := range tooljson.Properties(n.Object) {
			if _, isBool := schema.(bool); isBool {
				return true
			}
		}
		return false
	})
	undeclaredRequired = onKeyword("a required name with no property", "keep the property", anywhere, "required", func(n node) bool {
		isUndeclared := func(name string) bool { return tooljson.Properties(n.Object)[name] == nil }
		return n.isObject() && slices.ContainsFunc(tooljson.Strings(n.Object["required"]), isUndeclared)
	})
	itemsOffArray = onKeyword("items on what is no array", "keep the type", anywhere, "items", func(n node) bool {
		return n.has("items") && !n.is("array")
	})
	propertiesOffObject = onKeyword("properties on what is no object", "keep the type", anywhere, "properties", func(n node) bool {
		return len(tooljson.Properties(n.Object)) > 0 && !n.is("object")
	})
	enumOfNonStrings = onKeyword("an enum of other than strings", "quote the values", anywhere, "enum", func(n node) bool {
		values, _ := n.Object["enum"].([]any)
		return len(tooljson.Strings(values)) < len(values)
	})
	enumOfNonScalars = onKeyword("an enum of objects or arrays", "leave it out and log that", anywhere, "enum", func(n node) bool {
		values, _ := n.Object["enum"].([]any)
		return slices.ContainsFunc(values, func(v any) bool { return strings.ContainsAny(tooljson.Format(v)[:1], "{[") })
	})

	openObject = toRewrite(onKeyword("an object that is not closed", `set "additionalProperties":false on every object`,
		anywhere, "additionalProperties", func(n node) bool {
			return n.isObject() && n.Object["additionalProperties"] != false
		}))
	optionalProperty = toRewrite(onKeyword("a property that is not required", "require it in every object, and let it be null",
		anywhere, "required", func(n node) bool {
			required := tooljson.Strings(n.Object["required"])
			return slices.ContainsFunc(tooljson.Keys(tooljson.Properties(n.Object)), func(name string) bool { return !slices.Contains(required, name) })
		}))
	extraProperties = onKeyword("additionalProperties other than false", "leave it out and log that", anywhere, "additionalProperties", func(n node) bool {
		return n.has("additionalProperties") && n.Object["additionalProperties"] != false
	})
	besideRef = onKeyword("keywords beside $ref", "move them into its target", belowRoot, "$ref", func(n node) bool {
		return n.has("$ref") && len(n.Object) > 1
	})
	besideAnyOf = onKeyword("anyOf beside type or properties", "move them into its branches", anywhere, "anyOf", func(n node) bool {
		return n.has("anyOf") && (n.has("type") || n.has("properties"))
	})
	recursiveRef = onKeyword("a recursive $ref", "write it out to some depth", anywhere, "$ref", func(n node) bool {
		target, isLocal := tooljson.PointerKeys(n.Object["$ref"])
		here := n.path.Keys()
		return isLocal && len(target) <= len(here) && slices.Equal(target, here[:len(target)])
	})
	minItemsOverOne = onKeyword("minItems over 1", "leave it out and log that", anywhere, "minItems", func(n node) bool {
		bound, _ := n.Object["minItems"].(json.Number)
		count, _ := bound.Float64()
		return count > 1
	})
	advancedPattern = onKeyword("a pattern with look-around, a back-reference or \\b", "leave it out and log that", anywhere, "pattern", func(n node) bool {
		pattern, _ := n.Object["pattern"].(string)
		return advancedSyntax.MatchString(pattern)
	})
	advancedSyntax = regexp.MustCompile(`\(\?<?[=!]|(^|[^\\])\\[1-9b]`)
)
