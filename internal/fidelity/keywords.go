package fidelity

import "slices"

// A keyword is a small schema in which one keyword alone rejects some values.
type keyword struct {
	group   Group
	name    string
	variant string // tells apart the entries for one keyword
	schema  string
	valid   string // a JSON array of values
	invalid string // likewise
}

// abc declares the properties that the keywords for objects speak of.
const abc = `"type":"object","properties":{"a":{"type":"string"},"b":{"type":"string"},"c":{"type":"string"}}`

// keywords covers the validation, applicator and unevaluated vocabularies of
// JSON Schema 2020-12, format and $ref. Those that tools use most come first, and so
// are the first to be named and to serve as witnesses.
//
// Applicators work on objects so that they are at home at the root of a tool's
// input. Lists are unsorted and have three entries, which leaves them spare
// capacity once decoded, so that sorting or appending in place shows.
var keywords = []keyword{
	{Types, "type", "object", `{"type":"object"}`, `[{}]`, `["x"]`},
	{Types, "type", "array", `{"type":"array","items":{"type":"string"}}`, `[["x"]]`, `["x"]`},
	{Types, "type", "string", `{"type":"string"}`, `["x"]`, `[1]`},
	{Types, "type", "number", `{"type":"number"}`, `[1.5]`, `["1.5"]`},
	{Types, "type", "integer", `{"type":"integer"}`, `[1]`, `[1.5]`},
	{Types, "type", "boolean", `{"type":"boolean"}`, `[true]`, `["true"]`},
	{Types, "type", "null", `{"type":"null"}`, `[null]`, `["null"]`},
	{Types, "type", "union", `{"type":["string","null","integer"]}`, `["x",null,1]`, `[true]`},

	{Structure, "properties", "", `{` + abc + `}`, `[{"a":"x","b":"x","c":"x"}]`, `[{"a":1,"b":"x","c":"x"}]`},
	{Structure, "required", "", `{` + abc + `,"required":["c","a","b"]}`, `[{"a":"x","b":"x","c":"x"}]`, `[{"a":"x","b":"x"},{"a":"x","c":"x"}]`},
	{Structure, "items", "", `{"type":"array","items":{"type":"string"}}`, `[["x"]]`, `[[1]]`},
	{Structure, "additionalProperties", "false", `{` + abc + `,"additionalProperties":false}`, `[{"a":"x","b":"x","c":"x"}]`, `[{"a":"x","b":"x","c":"x","d":"x"}]`},
	{Structure, "additionalProperties", "schema", `{"type":"object","additionalProperties":{"type":"string"}}`, `[{"d":"x"}]`, `[{"d":1}]`},

	{Enums, "enum", "strings", `{"type":"string","enum":["red","green","blue"]}`, `["red","blue"]`, `["pink"]`},
	{Enums, "enum", "numbers", `{"type":"integer","enum":[3,1,2]}`, `[3,2]`, `[4]`},
	{Enums, "const", "", `{"type":"string","const":"red"}`, `["red"]`, `["pink"]`},

	{Strings, "format", "date-time", `{"type":"string","format":"date-time"}`, `["2020-12-01T09:00:00Z"]`, `["noon"]`},
	{Strings, "format", "uuid", `{"type":"string","format":"uuid"}`, `["123e4567-e89b-12d3-a456-426614174000"]`, `["x"]`},
	{Strings, "pattern", "", `{"type":"string","pattern":"^[a-z]+$"}`, `["x"]`, `["X"]`},
	{Strings, "minLength", "", `{"type":"string","minLength":2}`, `["xx"]`, `["x"]`},
	{Strings, "maxLength", "", `{"type":"string","maxLength":2}`, `["xx"]`, `["xxx"]`},

	{Bounds, "minimum", "", `{"type":"number","minimum":1.5}`, `[1.5]`, `[1.25]`},
	{Bounds, "minimum", "zero", `{"type":"number","minimum":0}`, `[0]`, `[-1]`},
	{Bounds, "maximum", "", `{"type":"number","maximum":9.5}`, `[9.5]`, `[9.75]`},
	{Bounds, "exclusiveMinimum", "", `{"type":"number","exclusiveMinimum":1}`, `[1.5]`, `[1]`},
	{Bounds, "exclusiveMaximum", "", `{"type":"number","exclusiveMaximum":9}`, `[8.5]`, `[9]`},
	{Bounds, "multipleOf", "", `{"type":"integer","multipleOf":5}`, `[10]`, `[11]`},
	{Bounds, "minItems", "", `{"type":"array","items":{"type":"string"},"minItems":2}`, `[["x","y"]]`, `[["x"]]`},
	{Bounds, "maxItems", "", `{"type":"array","items":{"type":"string"},"maxItems":1}`, `[["x"]]`, `[["x","y"]]`},
	{Bounds, "uniqueItems", "", `{"type":"array","items":{"type":"string"},"uniqueItems":true}`, `[["x","y"]]`, `[["x","x"]]`},

	{References, "$ref", "with $defs", `{"type":"object","$ref":"#/$defs/pair","$defs":{"pair":{` + abc + `,"required":["a"]}}}`, `[{"a":"x"}]`, `[{"b":"x"},{"a":1}]`},

	{Unions, "anyOf", "", `{` + abc + `,"anyOf":[{"required":["a"]},{"required":["b"]}]}`, `[{"a":"x"},{"b":"x"}]`, `[{"c":"x"}]`},
	{Unions, "oneOf", "", `{` + abc + `,"oneOf":[{"required":["a"]},{"required":["b"]}]}`, `[{"a":"x"},{"b":"x"}]`, `[{"a":"x","b":"x"},{"c":"x"}]`},
	{Unions, "allOf", "", `{` + abc + `,"allOf":[{"required":["a"]},{"required":["b"]}]}`, `[{"a":"x","b":"x"}]`, `[{"a":"x"},{"b":"x"}]`},

	{Others, "prefixItems", "", `{"type":"array","prefixItems":[{"type":"string"},{"type":"integer"}]}`, `[["x",1]]`, `[[1,1],["x","x"]]`},
	{Others, "unevaluatedItems", "", `{"type":"array","prefixItems":[{"type":"string"}],"unevaluatedItems":false}`, `[["x"]]`, `[["x","y"]]`},
	{Others, "contains", "", `{"type":"array","contains":{"type":"string"}}`, `[[1,"x"]]`, `[[1]]`},
	{Others, "minContains", "", `{"type":"array","contains":{"type":"string"},"minContains":2}`, `[["x","y"]]`, `[["x",1]]`},
	{Others, "maxContains", "", `{"type":"array","contains":{"type":"string"},"maxContains":1}`, `[["x",1]]`, `[["x","y"]]`},
	{Others, "unevaluatedProperties", "", `{` + abc + `,"unevaluatedProperties":false}`, `[{"a":"x","b":"x","c":"x"}]`, `[{"a":"x","b":"x","c":"x","d":"x"}]`},
	{Others, "patternProperties", "", `{"type":"object","patternProperties":{"^x-":{"type":"string"}}}`, `[{"x-a":"x"}]`, `[{"x-a":1}]`},
	{Others, "propertyNames", "", `{"type":"object","propertyNames":{"maxLength":2}}`, `[{"ab":1}]`, `[{"abc":1}]`},
	{Others, "minProperties", "", `{` + abc + `,"minProperties":2}`, `[{"a":"x","b":"x"}]`, `[{"a":"x"}]`},
	{Others, "maxProperties", "", `{` + abc + `,"maxProperties":1}`, `[{"a":"x"}]`, `[{"a":"x","b":"x"}]`},
	{Others, "dependentRequired", "", `{` + abc + `,"dependentRequired":{"a":["b"]}}`, `[{"a":"x","b":"x"},{"c":"x"}]`, `[{"a":"x"}]`},
	{Others, "dependentSchemas", "", `{` + abc + `,"dependentSchemas":{"a":{"required":["b"]}}}`, `[{"a":"x","b":"x"},{"c":"x"}]`, `[{"a":"x"}]`},
	{Others, "not", "", `{` + abc + `,"not":{"required":["a"]}}`, `[{"b":"x"}]`, `[{"a":"x"}]`},
	{Others, "if", "", `{` + abc + `,"if":{"required":["a"]},"then":{"required":["b"]},"else":{"required":["c"]}}`, `[{"a":"x","b":"x"},{"c":"x"}]`, `[{"a":"x","c":"x"},{"b":"x"}]`},
	{Others, "then", "", `{` + abc + `,"if":{"required":["a"]},"then":{"required":["b"]}}`, `[{"a":"x","b":"x"},{"c":"x"}]`, `[{"a":"x"}]`},
	{Others, "else", "", `{` + abc + `,"if":{"required":["a"]},"else":{"required":["c"]}}`, `[{"a":"x"},{"c":"x"}]`, `[{"b":"x"}]`},
}

// Rank orders keywords by how much tools use them. It is -1 for what is no keyword.
func Rank(name string) int {
	return slices.IndexFunc(keywords, func(k keyword) bool { return k.name == name })
}

func isKeyword(name string) bool { return Rank(name) >= 0 || name == "$defs" }
