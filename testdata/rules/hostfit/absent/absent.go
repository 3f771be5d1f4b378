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

// A Claude tool has come by Anthropic's API, where the schema is required.
type Claude struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	InputSchema json.RawMessage `json:"input_schema"`
}

type Forwarded struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

func FromAnthropic(t Claude) Forwarded { return Forwarded{t.Name, t.Description, t.InputSchema} }

func ToAnthropic(t Forwarded) Claude {
	return Claude{t.Name, t.Description, t.Parameters} // want `may send null for InputSchema`
}

// Options that have captured a tool are no list of tools.
func WithHeaders(t Claude, headers map[string]string) (options []func() any) {
	f := Forwarded{t.Name, t.Description, t.InputSchema}
	for name := range headers {
		options = append(options, func() any { return name })
	}
	return append(options, func() any { return f })
}

// Only the list of names is in the order of a map.
func NamesOrTools(all []Claude, headers map[string]string, wantsNames bool) any {
	var names []string
	for name := range headers {
		names = append(names, name)
	}
	var tools []Forwarded
	for _, t := range all {
		tools = append(tools, Forwarded{t.Name, t.Description, t.InputSchema})
	}
	var result any = tools
	if wantsNames {
		result = names
	}
	return result
}
