// Package nulls puts maps and slices that may be nil into schemas.
package nulls

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"example.com/rules/hostfit/sdk"
)

func Passed(t sdk.Info) sdk.Function {
	return sdk.Function{Name: t.Name, Parameters: map[string]any{
		"properties": t.Parameters, // want `Passed may send null for properties, since Parameters can be nil`
		"required":   t.Required,   // want `null for required, since Required can be nil`
	}}
}

func Guarded(all []sdk.Info) (tools []sdk.Function) {
	for _, t := range all {
		if t.Parameters == nil {
			t.Parameters = map[string]any{}
		}
		schema := map[string]any{"properties": t.Parameters}
		if len(t.Required) > 0 {
			schema["required"] = slices.Clone(t.Required)
		}
		tools = append(tools, sdk.Function{Name: t.Name, Parameters: schema})
	}
	return tools
}

func Cloned(t sdk.Info) sdk.Function {
	schema := map[string]any{}
	schema["properties"] = maps.Clone(t.Parameters)           // want `null for properties`
	schema["required"] = append([]string(nil), t.Required...) // want `null for required`
	return sdk.Function{Name: t.Name, Parameters: schema}
}

func Copied(t sdk.Info) sdk.Function {
	properties := map[string]any{}
	maps.Copy(properties, t.Parameters)
	return sdk.Function{Name: t.Name, Parameters: map[string]any{"properties": properties, "required": append([]string{}, t.Required...)}}
}

func orEmpty[M ~map[string]any](m M) M {
	if m == nil {
		return M{}
	}
	return m
}

func ByHelper(t sdk.Info) sdk.Function {
	return sdk.Function{Name: t.Name, Parameters: map[string]any{"properties": orEmpty(t.Parameters)}}
}

func Gathered(s sdk.Source) sdk.Function {
	var required []string
	for _, name := range s.InputSchema.Required {
		required = append(required, name)
	}
	return sdk.Function{Name: s.Name, Parameters: map[string]any{"required": required}} // want `null for required, which providers refuse`
}

func GatheredIfAny(all []sdk.Source) (tools []sdk.Function) {
	for _, s := range all {
		schema := map[string]any{"type": "object", "properties": map[string]any{}}
		if len(s.InputSchema.Required) > 0 {
			var required []any
			for _, name := range s.InputSchema.Required {
				required = append(required, name)
			}
			schema["required"] = required
		}
		tools = append(tools, sdk.Function{Name: s.Name, Parameters: schema})
	}
	return tools
}

func FilteredIfAny(s sdk.Source) sdk.Function {
	schema := map[string]any{"type": "object"}
	if len(s.InputSchema.Required) > 0 {
		var required []string
		for _, name := range s.InputSchema.Required {
			if s.InputSchema.Properties[name] != nil {
				required = append(required, name)
			}
		}
		schema["required"] = required // want `null for required`
	}
	return sdk.Function{Name: s.Name, Parameters: schema}
}

func DeletedAgain(s sdk.Source) sdk.Function {
	var required []string
	for _, name := range s.InputSchema.Required {
		required = append(required, name)
	}
	schema := map[string]any{"required": required}
	if len(required) == 0 {
		delete(schema, "required")
	}
	return sdk.Function{Name: s.Name, Parameters: schema}
}

func MadeWhenNeeded(s sdk.Source) sdk.Function {
	var properties map[string]any
	for name, p := range s.InputSchema.Properties {
		if properties == nil {
			properties = map[string]any{}
		}
		properties[name] = p
	}
	return sdk.Function{Name: s.Name, Parameters: map[string]any{"properties": properties}} // want `null for properties`
}

func LookedUp(s sdk.Loose) sdk.Function {
	properties, _ := s.InputSchema["properties"].(map[string]any)
	return sdk.Function{Name: s.Name, Parameters: map[string]any{
		"properties": properties,                // want `since "properties" can be nil`
		"required":   s.InputSchema["required"], // want `since "required" can be nil`
	}}
}

func LookedUpWithOK(s sdk.Loose) sdk.Function {
	schema := map[string]any{}
	for _, key := range []string{"properties", "required"} {
		if v, ok := s.InputSchema[key]; ok {
			schema[key] = v
		}
	}
	return sdk.Function{Name: s.Name, Parameters: schema}
}

func Amended(s sdk.Loose, strict bool) sdk.Function {
	schema := maps.Clone(s.InputSchema)
	if strict && schema != nil {
		schema["required"] = []string{}
	}
	return sdk.Function{Name: s.Name, Parameters: schema}
}

func Encoded(t sdk.Info) (*sdk.Raw, error) {
	text, err := json.Marshal(map[string]any{"properties": t.Parameters}) // want `null for properties`
	if err != nil {
		return nil, err
	}
	return &sdk.Raw{Name: t.Name, Parameters: text}, nil
}

func EncodedForALog(t sdk.Info) (sdk.Function, []byte) {
	text, _ := json.Marshal(map[string]any{"required": t.Required})
	return sdk.Function{Name: t.Name, Parameters: map[string]any{"not": t.Parameters}}, text
}

// NamedRequired has an argument that happens to be called required.
func NamedRequired(t sdk.Info) sdk.Function {
	return sdk.Function{Name: t.Name, Parameters: map[string]any{"properties": map[string]any{"required": t.Parameters}}}
}

type Object struct {
	Fields   map[string]any `json:"properties"`
	Required []string       `json:"required,omitempty"`
}

type Wire struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	InputSchema Object `json:"input_schema"`
}

func InField(t sdk.Info) Wire {
	return Wire{Name: t.Name, InputSchema: Object{Fields: t.Parameters, Required: t.Required}} // want `null for properties`
}

func NeverSet(t sdk.Source) Wire {
	return Wire{Name: t.Name, InputSchema: Object{Required: t.InputSchema.Required}} // want `null for properties`
}

// SetUnlessItFails leaves the field nil only in a tool that nobody gets.
func SetUnlessItFails(t sdk.Info) (*Wire, error) {
	w := &Wire{Name: t.Name, InputSchema: Object{Required: t.Required}}
	if t.Name == "" {
		return nil, errors.New("no name")
	}
	w.InputSchema.Fields = orEmpty(t.Parameters)
	return w, nil
}

type Whole struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	Parameters  map[string]any `json:"parameters"`
}

func WholeSchema(s sdk.Loose) Whole {
	return Whole{Name: s.Name, Parameters: s.InputSchema} // want `null for Parameters, since InputSchema can be nil`
}

// An Untagged is not evidently encoded.
type Untagged struct {
	Name, Description string
	Parameters        map[string]any
}

func NotEncoded(s sdk.Loose) Untagged { return Untagged{Name: s.Name, Parameters: s.InputSchema} }

type ToolHandle struct {
	Slug        string
	InputSchema map[string]any
}

// ToHostTool relies on the standard, by which every handle has an input schema.
func ToHostTool(h *ToolHandle) Whole { return Whole{Name: h.Slug, Parameters: h.InputSchema} }

func asMap(s *sdk.Schema) map[string]any {
	if s == nil {
		return nil
	}
	return map[string]any{"type": s.Type}
}

func EncodesNilMap(s sdk.Optional) (sdk.Raw, error) {
	text, err := json.Marshal(asMap(s.InputSchema)) // want `null for Parameters`
	return sdk.Raw{Name: s.Name, Parameters: text}, err
}

func EncodesMapIfThere(s sdk.Optional) (raw sdk.Raw, err error) {
	raw.Name = s.Name
	if s.InputSchema != nil {
		raw.Parameters, err = json.Marshal(asMap(s.InputSchema))
	}
	return raw, err
}

func EncodesMapOrDefault(s sdk.Optional) (sdk.Raw, error) {
	schema := asMap(s.InputSchema)
	if schema == nil {
		schema = map[string]any{"type": "object", "properties": map[string]any{}}
	}
	text, err := json.Marshal(schema)
	return sdk.Raw{Name: s.Name, Parameters: text}, err
}
