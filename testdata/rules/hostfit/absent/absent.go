// Package absent has bridges that meet a tool without a schema, or without some keyword.
package absent

import (
	"encoding/json"

	"example.com/rules/hostfit/sdk"
)

func throughJSON(s *sdk.Schema) (m map[string]any) {
	text, _ := json.Marshal(s)
	_ = json.Unmarshal(text, &m)
	return m
}

func NilThroughJSON(s sdk.Optional) sdk.Function {
	return sdk.Function{Name: s.Name, Parameters: throughJSON(s.InputSchema)} // want `may send null for Parameters, since InputSchema can be nil`
}

func WritesToWhatWasNil(s sdk.Optional) sdk.Raw {
	schema := throughJSON(s.InputSchema)
	schema["additionalProperties"] = false // want `writes to a map that is nil if InputSchema is, and so panics`
	text, _ := json.Marshal(schema)
	return sdk.Raw{Name: s.Name, Parameters: text}
}

// A map that has an entry is not nil.
func TestsAnEntry(s sdk.Loose) sdk.Function {
	schema := s.InputSchema
	if schema["properties"] == nil {
		schema = map[string]any{"type": "object", "properties": map[string]any{}}
	}
	return sdk.Function{Name: s.Name, Parameters: schema}
}

func NeverMakesTheMap(s sdk.Loose) sdk.Info {
	var properties map[string]any
	if s.InputSchema["properties"] == nil {
		properties["none"] = true // want `writes to a nil map`
	}
	return sdk.Info{Name: s.Name, Parameters: s.InputSchema}
}

// The test comes too late.
func AssertsThenTests(s sdk.Loose) sdk.Info {
	properties := s.InputSchema["properties"].(map[string]any) // want `asserts that "properties" is map\[string\]any`
	if _, ok := s.InputSchema["properties"]; !ok {
		return sdk.Info{}
	}
	return sdk.Info{Name: s.Name, Parameters: properties}
}

// OpenAI refuses an object without properties.
//
// unproven: OnlyAType
func OnlyAType(s sdk.Loose) sdk.Function {
	schema := s.InputSchema
	if schema == nil {
		schema = map[string]any{"type": "object"}
	}
	return sdk.Function{Name: s.Name, Parameters: schema}
}
