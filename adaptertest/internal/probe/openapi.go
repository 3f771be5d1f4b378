package probe

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// FromOpenAPI returns the JSON Schema that accepts the same values as a schema
// in the dialect of OpenAPI 3.0, or in Google's variant of that. It leaves what
// is malformed as it is, for [Probe.Judge] to report.
func FromOpenAPI(text []byte) ([]byte, error) {
	if IsAbsent(text) {
		return text, nil
	}
	schema, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	return json.Marshal(fromOpenAPI(schema))
}

// fromOpenAPI converts a decoded schema, or a list of them, in place. It enters
// only the keywords that hold schemas, since a property may be called "type"
// and a default may hold anything.
func fromOpenAPI(value any) any {
	if list, ok := value.([]any); ok {
		for i := range list {
			list[i] = fromOpenAPI(list[i])
		}
	}
	schema, ok := value.(map[string]any)
	if !ok {
		return value
	}
	for keyword, value := range schema {
		switch keyword {
		case "items", "additionalProperties", "not", "allOf", "anyOf", "oneOf":
			schema[keyword] = fromOpenAPI(value)
		case "properties", "$defs", "defs", "definitions":
			named, _ := value.(map[string]any)
			for name := range named {
				named[name] = fromOpenAPI(named[name])
			}
		case "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
			schema[keyword] = unquoted(value) // as protobuf's JSON writes an int64
		}
	}
	convertType(schema)
	convertExclusive(schema, "exclusiveMinimum", "minimum")
	convertExclusive(schema, "exclusiveMaximum", "maximum")
	if ref, ok := schema["ref"]; ok { // Vertex AI's spelling
		schema["$ref"] = ref
	}
	if schema["nullable"] == true {
		return orNull(schema)
	}
	return schema
}

func convertType(schema map[string]any) {
	name, ok := schema["type"].(string)
	if !ok {
		return
	}
	name = strings.ToLower(name)
	schema["type"] = name
	switch name {
	case "type_unspecified":
		delete(schema, "type")
	case "integer", "number": // Google's enum is a list of strings, whatever the type
		enum, _ := schema["enum"].([]any)
		for i := range enum {
			enum[i] = unquoted(enum[i])
		}
	}
}

// convertExclusive turns a flag beside a bound into a bound of its own.
func convertExclusive(schema map[string]any, exclusive, inclusive string) {
	flag, ok := schema[exclusive].(bool)
	if !ok {
		return
	}
	delete(schema, exclusive)
	if bound, ok := schema[inclusive]; ok && flag {
		schema[exclusive] = bound
	}
}

// orNull returns a schema that also accepts null. The definitions stay where
// references look for them.
func orNull(schema map[string]any) map[string]any {
	outer := map[string]any{"anyOf": []any{schema, map[string]any{"type": "null"}}}
	for _, keyword := range []string{"$defs", "defs", "definitions"} {
		if definitions, ok := schema[keyword]; ok {
			outer[keyword] = definitions
			delete(schema, keyword)
		}
	}
	return outer
}

// unquoted returns the number that a string spells, or else the value itself.
func unquoted(value any) any {
	if text, ok := value.(string); ok {
		if _, err := strconv.ParseFloat(text, 64); err == nil && json.Valid([]byte(text)) {
			return json.Number(text)
		}
	}
	return value
}
