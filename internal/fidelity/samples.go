package fidelity

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// A Sample is a tool to try a converter on.
type Sample struct {
	Name  string
	Group Group
	tooljson.Tool
	// Keyword and Path say what the sample is about, if that is one keyword. A source
	// whose type cannot hold it is not given the sample.
	Keyword string
	Path    tooljson.Path
	// Valid and Invalid are arguments, as JSON, that turn on the keyword.
	Valid, Invalid []string
	// Label names a row of [Grid]: the keyword, and its variant if it has several.
	Label string
}

// A Group is a column in a table of results.
type Group string

// The groups.
const (
	Basics     Group = "basics"
	Types      Group = "types"
	Structure  Group = "structure"
	Enums      Group = "enums"
	Strings    Group = "strings"
	Bounds     Group = "bounds"
	References Group = "refs"
	Unions     Group = "unions"
	Others     Group = "others"
	Own        Group = "tools" // the user's
)

// Groups lists the groups of the built-in samples.
var Groups = []Group{Basics, Types, Structure, Enums, Strings, Bounds, References, Unions, Others}

// PlainArgument is the name of the one argument of the plain sample.
const PlainArgument = "city"

const (
	plainSchema = `{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}`
	node        = `{"type":"object","properties":{"id":{"type":"string"}},"required":["id"]}`
)

// Plain returns the sample that every converter must manage. The others are
// variations of it.
func Plain() Sample { return sample("a plain tool", Basics, plainSchema) }

func sample(name string, group Group, schema string) Sample {
	s := Sample{Name: name, Group: group, Tool: tooljson.Tool{Name: "get_forecast", Description: "Gets the forecast."}}
	if schema != "" {
		s.InputSchema = json.RawMessage(tooljson.Format(mustParse(schema)))
	}
	return s
}

// Orderly returns a sample with enough names for their order to vary, if they go through a map.
func Orderly() Sample {
	return sample("three required arguments", Basics, `{`+abc+`,"required":["a","b","c"]}`)
}

// Several returns tools to convert in one call. Each has an argument of its own.
func Several() (samples []Sample) {
	for _, name := range []string{"alpha", "beta", "gamma"} {
		s := sample("several tools", Basics, strings.ReplaceAll(plainSchema, PlainArgument, name))
		s.Tool.Name, s.Description = "get_"+name, "Gets "+name+"."
		samples = append(samples, s)
	}
	return samples
}

// Shapes returns the samples that public bug reports turn on. The caller must not modify them.
var Shapes = sync.OnceValue(func() []Sample {
	varied := func(name string, change func(*Sample)) Sample {
		s := sample(name, Basics, plainSchema)
		change(&s)
		return s
	}
	// about returns a sample whose argument, value, has the keyword.
	about := func(name string, group Group, keyword, value string) Sample {
		s := sample(name, group, "")
		s.Keyword, s.Path = keyword, paths[1]
		s.InputSchema = nestSchema(mustParse(value).(tooljson.Object), s.Path)
		return s
	}
	// The root has no required here, so that a report of that cannot be taken for one of the items'.
	objects := about("an array of objects", Structure, "items", `{"type":"array","items":`+node+`}`)
	objects.InputSchema = objects.Without(nil, "required")
	return []Sample{
		sample("no required", Basics, `{"type":"object","properties":{"city":{"type":"string"}}}`),
		sample("an optional argument", Basics, `{"type":"object","properties":{"city":{"type":"string"},"days":{"type":"integer"}},"required":["city"]}`),
		sample("empty properties", Basics, `{"type":"object","properties":{}}`),
		sample("no properties", Basics, `{"type":"object"}`),
		sample("no schema", Basics, ""),
		varied("no description", func(s *Sample) { s.Description = "" }),
		varied("a dotted name", func(s *Sample) { s.Tool.Name = "weather.get_forecast" }),
		varied("a long name", func(s *Sample) { s.Tool.Name += strings.Repeat("_and_more", 10) }),
		varied("an output schema", func(s *Sample) { s.OutputSchema = json.RawMessage(node) }),
		varied("a strict flag", func(s *Sample) {
			s.Strict, s.InputSchema = true, json.RawMessage(strings.TrimSuffix(plainSchema, "}")+`,"additionalProperties":false}`)
		}),
		sample("arguments named like keywords", Basics, `{"type":"object","properties":{"title":{"type":"string"},"type":{"type":"string"},
			"description":{"type":"string"},"default":{"type":"string"},"format":{"type":"string"},"pattern":{"type":"string"},
			"required":{"type":"boolean"},"properties":{"type":"string"},"items":{"type":"integer"},"const":{"type":"string"},
			"examples":{"type":"string"},"additionalProperties":{"type":"string"}},"required":["title"]}`),
		about("a nested object", Structure, "properties", node),
		about("a nested object with an optional property", Structure, "properties", `{"type":"object","properties":{"note":{"type":"string"}}}`),
		objects,
		about("an array of arrays", Structure, "items", `{"type":"array","items":{"type":"array","items":{"type":"integer"}}}`),
		about("an array without items", Structure, "type", `{"type":"array"}`),
		about("an argument of any type", Types, "", `{"description":"Anything."}`),
		about("a nullable string", Types, "type", `{"type":["string","null"]}`),
		about("a nullable array", Types, "type", `{"type":["null","array"],"items":{"type":"string"}}`),
		about("a nullable array without items", Types, "type", `{"type":["array","null"]}`),
		about("an enum in items", Enums, "items", `{"type":"array","items":{"type":"string","enum":["red","green"]}}`),
		about("anyOf with null", Unions, "anyOf", `{"anyOf":[{"type":"integer"},{"type":"null"}]}`),
		about("anyOf of two types", Unions, "anyOf", `{"anyOf":[{"type":"string"},{"type":"integer"}]}`),
		about("$ref to $defs", References, "$ref", `{"$ref":"#/$defs/item","$defs":{"item":`+node+`}}`),
		about("$ref to definitions", References, "$ref", `{"$ref":"#/definitions/item","definitions":{"item":`+node+`}}`),
		about("a recursive $ref", References, "$ref", `{"$ref":"#/$defs/tree","$defs":{"tree":
			{"type":"object","properties":{"id":{"type":"string"},"next":{"$ref":"#/$defs/tree"}},"required":["id"]}}}`),
		about("a default", Others, "", `{"type":"integer","default":3}`),
		sample("annotations", Others, `{"type":"object","title":"Place","description":"Where.","default":{"city":"Oslo"},"examples":[{"city":"Oslo"}],"x-order":1,
			"properties":{"city":{"type":"string","title":"City","default":"Oslo","examples":["Oslo"],"x-order":1}},"required":["city"]}`),
		sample("$schema", Others, strings.ReplaceAll(plainSchema, `{"type"`, `{"$schema":"http://json-schema.org/draft-07/schema#","type"`)),
		varied("keywords in an output schema", func(s *Sample) {
			s.OutputSchema = json.RawMessage(`{"type":"object","properties":{"sky":{"type":"string","enum":["clear","grey"]},` +
				`"at":{"type":"string","format":"date-time"},"hours":{"type":"array","items":{"type":"integer","minimum":1}}},"required":["sky"]}`)
		}),
	}
})

// Places names where each keyword of [Grid] stands, and paths gives the steps there.
var (
	Places = []string{"at the root", "in a property", "in an array's items"}
	paths  = []tooljson.Path{
		nil,
		{{Keyword: "properties", Name: "value"}},
		{{Keyword: "properties", Name: "rows"}, {Keyword: "items"}, {Keyword: "properties", Name: "value"}},
	}
)

// Grid returns a row of samples for each keyword, with a column for each of [Places].
// The caller must not modify them.
var Grid = sync.OnceValue(func() [][]Sample {
	rows := make([][]Sample, len(keywords))
	for i, k := range keywords {
		for j, path := range paths {
			schema := mustParse(k.schema).(tooljson.Object)
			label := strings.TrimSpace(k.name + " " + k.variant)
			s := sample(label+" "+Places[j], k.group, "")
			s.Label, s.Keyword, s.Path = label, k.name, path
			s.InputSchema = nestSchema(schema, path)
			s.Valid, s.Invalid = nestValues(k.valid, path), nestValues(k.invalid, path)
			rows[i] = append(rows[i], s)
		}
	}
	return rows
})

// Samples returns the shapes, and those of the grid that are tools as hosts take them:
// the arguments are an object, and none of them can only be null.
func Samples() []Sample {
	isNoTool := func(s Sample) bool {
		return s.Label == "type null" || len(s.Path) == 0 && (s.Keyword == "type" || tooljson.At(tooljson.Decode(s.InputSchema), nil)["type"] != "object")
	}
	return slices.Concat(Shapes(), slices.DeleteFunc(slices.Concat(Grid()...), isNoTool))
}

// ValidArgument returns an argument that the sample's schema accepts, as JSON.
func (c *Cache) ValidArgument(s Sample) string {
	for _, a := range c.source(s.InputSchema).arguments() {
		if a.valid {
			return tooljson.Format(a.value)
		}
	}
	return "{}"
}

// Without returns the sample's input schema less one keyword.
func (s Sample) Without(path tooljson.Path, keyword string) json.RawMessage {
	root := tooljson.Decode(s.InputSchema)
	delete(tooljson.At(root, path), keyword)
	return json.RawMessage(tooljson.Format(root))
}

// hints returns the sample's own arguments.
func (s Sample) hints() (hints []argument) {
	for _, text := range slices.Concat(s.Invalid, s.Valid) {
		hints = append(hints, argument{value: mustParse(text), path: s.Path, keyword: s.Keyword})
	}
	return hints
}

// nestSchema puts schema at path in a new one, but leaves its definitions at the root.
func nestSchema(schema tooljson.Object, path tooljson.Path) json.RawMessage {
	root := maps.Clone(schema)
	delete(root, "$defs")
	delete(root, "definitions")
	for _, step := range slices.Backward(path) {
		if step.Keyword == "items" {
			root = tooljson.Object{"type": "array", "items": root}
		} else {
			root = tooljson.Object{"type": "object", "properties": tooljson.Object{step.Name: root}, "required": []any{step.Name}}
		}
	}
	for _, keyword := range []string{"$defs", "definitions"} {
		if definitions, ok := schema[keyword]; ok {
			root[keyword] = definitions
		}
	}
	return json.RawMessage(tooljson.Format(root))
}

// nestValues puts each of a JSON array's values at path in a new one.
func nestValues(list string, path tooljson.Path) (values []string) {
	for _, value := range mustParse(list).([]any) {
		for _, step := range slices.Backward(path) {
			if step.Keyword == "items" {
				value = []any{value}
			} else {
				value = tooljson.Object{step.Name: value}
			}
		}
		values = append(values, tooljson.Format(value))
	}
	return values
}

// mustParse sees only this package's own text, so a failure is a bug.
func mustParse(text string) any {
	value, err := tooljson.Parse([]byte(text))
	if err != nil {
		panic(err)
	}
	return value
}
