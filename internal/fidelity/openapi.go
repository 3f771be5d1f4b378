package fidelity

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// HasUpperCaseTypes reports whether the schema spells a type as Google's APIs do.
func HasUpperCaseTypes(schema []byte) bool {
	if !slices.ContainsFunc(typeNames, func(name string) bool { return bytes.Contains(schema, []byte(strings.ToUpper(name))) }) {
		return false // as nearly always, and without decoding it
	}
	for _, node := range tooljson.Walk(tooljson.Decode(schema)) {
		if slices.ContainsFunc(tooljson.Types(node), isUpperCaseType) {
			return true
		}
	}
	return false
}

func isUpperCaseType(name string) bool {
	return name == strings.ToUpper(name) && slices.Contains(typeNames, strings.ToLower(name))
}

// fromOpenAPI rewrites a schema in the dialect of OpenAPI 3.0, or in Google's variant
// of that, as the JSON Schema that accepts the same values. It leaves what is malformed
// as it is.
func fromOpenAPI(root any) {
	for _, schema := range tooljson.Walk(root) {
		for _, keyword := range []string{"minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"} {
			if bound, ok := schema[keyword]; ok {
				schema[keyword] = unquoted(bound) // as protobuf's JSON writes an int64
			}
		}
		// Vertex AI's spelling.
		if ref, ok := schema["ref"].(string); ok {
			schema["$ref"] = strings.Replace(ref, "#/defs/", "#/$defs/", 1)
			delete(schema, "ref")
		}
		rename(schema, "defs", "$defs")
		convertType(schema)
		if schema["nullable"] == true {
			allowNull(schema)
		}
		delete(schema, "nullable")
	}
}

func convertType(schema tooljson.Object) {
	if list, ok := schema["type"].([]any); ok {
		for i, name := range list {
			if name, ok := name.(string); ok {
				list[i] = strings.ToLower(name)
			}
		}
	}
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

// allowNull makes the schema accept null as well.
func allowNull(schema tooljson.Object) {
	if ref, ok := schema["$ref"]; ok && schema["anyOf"] == nil {
		schema["anyOf"] = []any{tooljson.Object{"$ref": ref}}
		delete(schema, "$ref")
	}
	if branches, ok := schema["anyOf"].([]any); ok {
		schema["anyOf"] = append(branches, tooljson.Object{"type": "null"})
	}
	if values, ok := schema["enum"].([]any); ok && !slices.Contains(values, nil) {
		schema["enum"] = append(values, nil)
	}
	if name, ok := schema["type"].(string); ok && name != "null" {
		schema["type"] = []any{name, "null"}
	}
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
