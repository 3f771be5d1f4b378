package fidelity

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// This file makes up arguments for a schema: a typical one, and for each keyword
// some that lie just within it and just outside. They are only guesses. Which of
// them a schema accepts is always for the validator to say.

// An argument is a value for a whole schema that turns on one keyword within it.
type argument struct {
	value   any
	path    tooljson.Path
	keyword string
	valid   bool
}

// Bounds on the work for a schema whose references multiply.
const (
	maxSchemaVisits = 20000
	maxValueSize    = 500   // of one typical value, in schemas
	maxLength       = 10000 // of a string or an array that is made up
)

type generator struct {
	root   any
	visits int
	// room is how many more schemas the typical value that is being made may visit.
	room int
	// open counts how often each reference has been entered on the current path.
	open map[any]int
}

func (s *schema) generate() (telling []argument) {
	g := &generator{root: s.root, open: map[any]int{}}
	all := g.variants(s.root, nil)
	s.cutShort = g.visits > maxSchemaVisits
	// A host passes only objects to a tool, whether or not the root's type says so.
	root := tooljson.At(s.root, nil)
	onlyObjects := root["type"] == nil || root["type"] == "object"
	for _, a := range all {
		if onlyObjects && kindOf(a.value) != "object" {
			continue
		}
		// One that is rejected by other keywords alone would put the blame on the wrong one.
		err := s.validate(a.value)
		if a.valid = err == nil; a.valid || cites(err, a.keyword) {
			telling = append(telling, a)
		}
	}
	return telling
}

// cites reports whether the keyword is among the validator's reasons for a rejection.
func cites(err error, keyword string) bool {
	invalid, ok := errors.AsType[*jsonschema.ValidationError](err)
	return ok && (slices.Contains(invalid.ErrorKind.KeywordPath(), keyword) || strings.HasSuffix(invalid.SchemaURL, "/"+keyword) ||
		slices.ContainsFunc(invalid.Causes, func(cause *jsonschema.ValidationError) bool { return cites(cause, keyword) }))
}

// enter returns the target of the schema's reference, unless that has recursed
// enough. The caller must then call leave.
func (g *generator) enter(node tooljson.Object) (target any, leave func(), ok bool) {
	ref, _ := node["$ref"].(string)
	if target, ok = tooljson.Resolve(g.root, ref); !ok || g.open[ref] >= 2 {
		return nil, nil, false
	}
	g.open[ref]++
	return target, func() { g.open[ref]-- }, true
}

// typical returns a small value that the schema is likely to accept.
func (g *generator) typical(schema any) any {
	node, _ := schema.(tooljson.Object)
	if g.visits, g.room = g.visits+1, g.room-1; g.room < 0 {
		return nil
	}
	if value, ok := node["const"]; ok {
		return value
	}
	if values, _ := node["enum"].([]any); len(values) > 0 {
		return values[0]
	}
	value := g.typicalOf(node, mainType(node))
	if target, leave, ok := g.enter(node); ok {
		defer leave()
		return merge(value, g.typical(target))
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		parts, _ := node[keyword].([]any)
		if keyword != "allOf" {
			parts = parts[:min(1, len(parts))]
		}
		for _, branch := range parts {
			value = merge(value, g.typical(within(node, branch)))
		}
	}
	return value
}

// within returns a branch of a union with what it takes from the schema around it,
// as in {"properties":{...},"anyOf":[{"required":["a"]}]}.
func within(outer tooljson.Object, branch any) any {
	inner, ok := branch.(tooljson.Object)
	if !ok {
		return branch
	}
	inner = maps.Clone(inner)
	for _, keyword := range []string{"type", "properties"} {
		if inner[keyword] == nil && outer[keyword] != nil {
			inner[keyword] = outer[keyword]
		}
	}
	return inner
}

// merge returns the members of both values if they are objects, and otherwise b.
func merge(a, b any) any {
	first, ok1 := a.(tooljson.Object)
	second, ok2 := b.(tooljson.Object)
	if !ok1 || !ok2 {
		return b
	}
	merged := maps.Clone(first)
	maps.Copy(merged, second)
	return merged
}

// mainType returns the first type that the schema names or its keywords imply.
func mainType(node tooljson.Object) string {
	names := tooljson.Types(node)
	if i := slices.IndexFunc(names, func(name string) bool { return name != "null" }); i >= 0 {
		return names[i]
	}
	switch {
	case len(names) > 0:
		return "null"
	case node["properties"] != nil, node["required"] != nil:
		return "object"
	case node["items"] != nil:
		return "array"
	case node["minimum"] != nil, node["maximum"] != nil:
		return "number"
	}
	return "string"
}

var formatted = map[string]string{
	"date-time": "2020-12-01T09:00:00Z", "date": "2020-12-01", "time": "09:00:00Z", "duration": "P1D", "email": "a@example.com",
	"uuid": "123e4567-e89b-12d3-a456-426614174000", "uri": "https://example.com", "iri": "https://example.com",
	"ipv4": "192.0.2.1", "ipv6": "2001:db8::1", "json-pointer": "/a",
}

func (g *generator) typicalOf(node tooljson.Object, typeName string) any {
	switch typeName {
	case "object":
		object := tooljson.Object{}
		for _, name := range tooljson.Strings(node["required"]) {
			object[name] = g.typical(tooljson.Properties(node)[name])
		}
		return object
	case "array":
		list := []any{}
		prefix, _ := node["prefixItems"].([]any)
		for _, item := range prefix {
			list = append(list, g.typical(item))
		}
		if missing := size(node, "minItems") - len(list); missing > 0 {
			list = append(list, slices.Repeat([]any{g.typical(node["items"])}, missing)...)
		}
		return list
	case "number", "integer":
		return typicalNumber(node)
	case "boolean":
		return true
	case "null":
		return nil
	}
	if format, _ := node["format"].(string); formatted[format] != "" {
		return formatted[format]
	}
	if pattern, ok := node["pattern"].(string); ok {
		if re, err := syntax.Parse(pattern, syntax.Perl); err == nil {
			return matching(re)
		}
	}
	return strings.Repeat("x", max(1, size(node, "minLength")))
}

func typicalNumber(node tooljson.Object) json.Number {
	n := 1.0
	if step, ok := bound(node, "multipleOf"); ok {
		n = step
	}
	if most, ok := bound(node, "maximum"); ok {
		n = min(n, most)
	}
	if above, ok := bound(node, "exclusiveMaximum"); ok && n >= above {
		n = above - 1
	}
	if least, ok := bound(node, "minimum"); ok {
		n = max(n, least)
	}
	if below, ok := bound(node, "exclusiveMinimum"); ok && n <= below {
		n = below + 1
	}
	return number(n)
}

// matching returns a short string that the expression is likely to match.
func matching(re *syntax.Regexp) string {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpCharClass:
		if len(re.Rune) > 0 {
			return string(min(max(re.Rune[0], 'a'), re.Rune[1])) // a letter, if the first range has one
		}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "x"
	case syntax.OpCapture, syntax.OpPlus, syntax.OpStar, syntax.OpAlternate:
		return matching(re.Sub[0])
	case syntax.OpRepeat:
		return strings.Repeat(matching(re.Sub[0]), re.Min)
	case syntax.OpConcat:
		var text strings.Builder
		for _, part := range re.Sub {
			text.WriteString(matching(part))
		}
		return text.String()
	}
	return ""
}

// variants returns values for the schema at path, each with the keyword that it turns on.
func (g *generator) variants(schema any, path tooljson.Path) []argument {
	node, ok := schema.(tooljson.Object)
	if !ok || g.visits > maxSchemaVisits {
		return nil
	}
	g.room = maxValueSize
	base := g.typical(node)
	all := []argument{{value: base, path: path, keyword: "type"}}
	for _, keyword := range tooljson.Keys(node) {
		for _, value := range g.edges(node, keyword, base) {
			all = append(all, argument{value: value, path: path, keyword: keyword})
		}
	}
	descend := func(child any, step tooljson.Step, wrap func(any) any) {
		for _, a := range g.variants(child, path.To(step.Keyword, step.Name)) {
			a.value = wrap(a.value)
			all = append(all, a)
		}
	}
	inPlace := func(value any) any { return merge(base, value) }
	for step, child := range tooljson.Children(node) {
		switch step.Keyword {
		case "properties":
			descend(child, step, func(value any) any { return merge(base, tooljson.Object{step.Name: value}) })
		case "additionalProperties":
			descend(child, step, func(value any) any { return merge(base, tooljson.Object{undeclared: value}) })
		case "items":
			descend(child, step, func(value any) any { return withLast(base, node, value) })
		case "anyOf", "oneOf", "allOf":
			descend(child, step, inPlace)
		}
	}
	if target, leave, ok := g.enter(node); ok {
		defer leave()
		descend(target, tooljson.Step{Keyword: "$ref"}, inPlace)
	}
	return all
}

// undeclared is the name of a property that no schema declares.
const undeclared = "other_"

// withLast returns the typical array with item as the last one that items governs.
func withLast(base any, node tooljson.Object, item any) []any {
	list, _ := base.([]any)
	if prefix, _ := node["prefixItems"].([]any); len(list) > len(prefix) {
		list = list[:len(list)-1]
	}
	return append(slices.Clip(list), item)
}

// edges returns values on either side of what one keyword allows.
func (g *generator) edges(node tooljson.Object, keyword string, base any) (values []any) {
	limit, _ := bound(node, keyword)
	n := size(node, keyword)
	switch keyword {
	case "type":
		for _, name := range tooljson.Types(node) {
			values = append(values, g.typicalOf(node, name))
		}
		return append(values, "x", number(1.5), true, []any{}, tooljson.Object{})
	case "enum", "const":
		members, _ := node["enum"].([]any)
		outsider := any("other")
		if kindOf(base) == "number" {
			outsider = number(987654)
		}
		return append(slices.Clone(members[:min(len(members), 50)]), outsider)
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
		margin := max(1, math.Abs(limit)/1e9) // which a large float64 does not round away
		return []any{number(limit), number(limit - margin), number(limit + margin)}
	case "multipleOf":
		return []any{number(limit + 1), number(limit * 1.5)}
	case "minLength", "maxLength":
		return []any{strings.Repeat("x", n), strings.Repeat("x", max(n-1, 0)), strings.Repeat("x", n+1)}
	case "pattern", "format":
		return []any{"? !"}
	case "minItems", "maxItems":
		item := []any{g.typical(node["items"])}
		return []any{slices.Repeat(item, max(n-1, 0)), slices.Repeat(item, n+1)}
	case "uniqueItems":
		return []any{slices.Repeat([]any{g.typical(node["items"])}, max(2, size(node, "minItems")))}
	case "required":
		for _, name := range tooljson.Strings(node["required"]) {
			if object, ok := base.(tooljson.Object); ok {
				object = maps.Clone(object)
				delete(object, name)
				values = append(values, object)
			}
		}
	case "additionalProperties", "unevaluatedProperties":
		return []any{merge(base, tooljson.Object{undeclared: g.typical(node[keyword])})}
	}
	return values
}

func bound(node tooljson.Object, keyword string) (float64, bool) {
	text, _ := node[keyword].(json.Number)
	n, err := text.Float64()
	return n, err == nil
}

func size(node tooljson.Object, keyword string) int {
	n, _ := bound(node, keyword)
	return int(max(0, min(n, maxLength)))
}

func number(n float64) json.Number {
	return json.Number(strconv.FormatFloat(max(-math.MaxFloat64, min(n, math.MaxFloat64)), 'f', -1, 64))
}

// kindOf returns the JSON type of a decoded value.
func kindOf(value any) string {
	switch value.(type) {
	case tooljson.Object:
		return "object"
	case []any:
		return "array"
	case string:
		return "string"
	case bool:
		return "boolean"
	case nil:
		return "null"
	}
	return "number"
}
