package probe

// A keyword is a small schema in which one keyword alone rejects some values.
type keyword struct {
	name    string
	variant string // tells apart the entries for one keyword
	schema  string
	valid   string // a JSON array of values
	invalid string // likewise
}

// abc declares the properties that the keywords for objects speak of.
const abc = `"type":"object","properties":{"a":{"type":"string"},"b":{"type":"string"},"c":{"type":"string"}}`

// keywords covers the validation, applicator and unevaluated vocabularies of
// JSON Schema 2020-12, format and $ref.
//
// Applicators work on objects so that they are at home at the root of a tool's
// input. Lists are unsorted and have three entries, which leaves them spare
// capacity once decoded, so that sorting or appending in place shows.
var keywords = []keyword{
	{"type", "object", `{"type":"object"}`, `[{}]`, `["x"]`},
	{"type", "array", `{"type":"array","items":{"type":"string"}}`, `[["x"]]`, `["x"]`},
	{"type", "string", `{"type":"string"}`, `["x"]`, `[1]`},
	{"type", "number", `{"type":"number"}`, `[1.5]`, `["1.5"]`},
	{"type", "integer", `{"type":"integer"}`, `[1]`, `[1.5]`},
	{"type", "boolean", `{"type":"boolean"}`, `[true]`, `["true"]`},
	{"type", "null", `{"type":"null"}`, `[null]`, `["null"]`},
	{"type", "union", `{"type":["string","null","integer"]}`, `["x",null,1]`, `[true]`},
	{"enum", "strings", `{"type":"string","enum":["red","green","blue"]}`, `["red","blue"]`, `["pink"]`},
	{"enum", "numbers", `{"type":"integer","enum":[3,1,2]}`, `[3,2]`, `[4]`},
	{"const", "", `{"type":"string","const":"red"}`, `["red"]`, `["pink"]`},

	{"multipleOf", "", `{"type":"integer","multipleOf":5}`, `[10]`, `[11]`},
	{"minimum", "", `{"type":"number","minimum":1.5}`, `[1.5]`, `[1.25]`},
	{"minimum", "zero", `{"type":"number","minimum":0}`, `[0]`, `[-1]`},
	{"maximum", "", `{"type":"number","maximum":9.5}`, `[9.5]`, `[9.75]`},
	{"exclusiveMinimum", "", `{"type":"number","exclusiveMinimum":1}`, `[1.5]`, `[1]`},
	{"exclusiveMaximum", "", `{"type":"number","exclusiveMaximum":9}`, `[8.5]`, `[9]`},

	{"minLength", "", `{"type":"string","minLength":2}`, `["xx"]`, `["x"]`},
	{"maxLength", "", `{"type":"string","maxLength":2}`, `["xx"]`, `["xxx"]`},
	{"pattern", "", `{"type":"string","pattern":"^[a-z]+$"}`, `["x"]`, `["X"]`},
	{"format", "date-time", `{"type":"string","format":"date-time"}`, `["2020-12-01T09:00:00Z"]`, `["noon"]`},
	{"format", "uuid", `{"type":"string","format":"uuid"}`, `["123e4567-e89b-12d3-a456-426614174000"]`, `["x"]`},

	{"items", "", `{"type":"array","items":{"type":"string"}}`, `[["x"]]`, `[[1]]`},
	{"prefixItems", "", `{"type":"array","prefixItems":[{"type":"string"},{"type":"integer"}]}`, `[["x",1]]`, `[[1,1],["x","x"]]`},
	{"unevaluatedItems", "", `{"type":"array","prefixItems":[{"type":"string"}],"unevaluatedItems":false}`, `[["x"]]`, `[["x","y"]]`},
	{"minItems", "", `{"type":"array","items":{"type":"string"},"minItems":2}`, `[["x","y"]]`, `[["x"]]`},
	{"maxItems", "", `{"type":"array","items":{"type":"string"},"maxItems":1}`, `[["x"]]`, `[["x","y"]]`},
	{"uniqueItems", "", `{"type":"array","items":{"type":"string"},"uniqueItems":true}`, `[["x","y"]]`, `[["x","x"]]`},
	{"contains", "", `{"type":"array","contains":{"type":"string"}}`, `[[1,"x"]]`, `[[1]]`},
	{"minContains", "", `{"type":"array","contains":{"type":"string"},"minContains":2}`, `[["x","y"]]`, `[["x",1]]`},
	{"maxContains", "", `{"type":"array","contains":{"type":"string"},"maxContains":1}`, `[["x",1]]`, `[["x","y"]]`},

	{"properties", "", `{` + abc + `}`, `[{"a":"x","b":"x","c":"x"}]`, `[{"a":1,"b":"x","c":"x"}]`},
	{"required", "", `{` + abc + `,"required":["c","a","b"]}`, `[{"a":"x","b":"x","c":"x"}]`, `[{"a":"x","b":"x"},{"a":"x","c":"x"}]`},
	{"additionalProperties", "false", `{` + abc + `,"additionalProperties":false}`, `[{"a":"x","b":"x","c":"x"}]`, `[{"a":"x","b":"x","c":"x","d":"x"}]`},
	{"additionalProperties", "schema", `{"type":"object","additionalProperties":{"type":"string"}}`, `[{"d":"x"}]`, `[{"d":1}]`},
	{"unevaluatedProperties", "", `{` + abc + `,"unevaluatedProperties":false}`, `[{"a":"x","b":"x","c":"x"}]`, `[{"a":"x","b":"x","c":"x","d":"x"}]`},
	{"patternProperties", "", `{"type":"object","patternProperties":{"^x-":{"type":"string"}}}`, `[{"x-a":"x"}]`, `[{"x-a":1}]`},
	{"propertyNames", "", `{"type":"object","propertyNames":{"maxLength":2}}`, `[{"ab":1}]`, `[{"abc":1}]`},
	{"minProperties", "", `{` + abc + `,"minProperties":2}`, `[{"a":"x","b":"x"}]`, `[{"a":"x"}]`},
	{"maxProperties", "", `{` + abc + `,"maxProperties":1}`, `[{"a":"x"}]`, `[{"a":"x","b":"x"}]`},
	{"dependentRequired", "", `{` + abc + `,"dependentRequired":{"a":["b"]}}`, `[{"a":"x","b":"x"},{"c":"x"}]`, `[{"a":"x"}]`},
	{"dependentSchemas", "", `{` + abc + `,"dependentSchemas":{"a":{"required":["b"]}}}`, `[{"a":"x","b":"x"},{"c":"x"}]`, `[{"a":"x"}]`},

	{"allOf", "", `{` + abc + `,"allOf":[{"required":["a"]},{"required":["b"]}]}`, `[{"a":"x","b":"x"}]`, `[{"a":"x"},{"b":"x"}]`},
	{"anyOf", "", `{` + abc + `,"anyOf":[{"required":["a"]},{"required":["b"]}]}`, `[{"a":"x"},{"b":"x"}]`, `[{"c":"x"}]`},
	{"oneOf", "", `{` + abc + `,"oneOf":[{"required":["a"]},{"required":["b"]}]}`, `[{"a":"x"},{"b":"x"}]`, `[{"a":"x","b":"x"},{"c":"x"}]`},
	{"not", "", `{` + abc + `,"not":{"required":["a"]}}`, `[{"b":"x"}]`, `[{"a":"x"}]`},
	{"if", "", `{` + abc + `,"if":{"required":["a"]},"then":{"required":["b"]},"else":{"required":["c"]}}`, `[{"a":"x","b":"x"},{"c":"x"}]`, `[{"a":"x","c":"x"},{"b":"x"}]`},
	{"then", "", `{` + abc + `,"if":{"required":["a"]},"then":{"required":["b"]}}`, `[{"a":"x","b":"x"},{"c":"x"}]`, `[{"a":"x"}]`},
	{"else", "", `{` + abc + `,"if":{"required":["a"]},"else":{"required":["c"]}}`, `[{"a":"x"},{"c":"x"}]`, `[{"b":"x"}]`},

	{"$ref", "with $defs", `{"type":"object","$ref":"#/$defs/pair","$defs":{"pair":{` + abc + `,"required":["a"]}}}`, `[{"a":"x"}]`, `[{"b":"x"},{"a":1}]`},
}
