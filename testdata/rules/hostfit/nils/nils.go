// Package nils is given tools without a schema or a description.
package nils

import (
	"maps"

	"example.com/rules/hostfit/sdk"
)

func Dereferenced(s sdk.Optional) sdk.Function {
	schema := &sdk.Schema{Type: s.InputSchema.Type} // want `Dereferenced dereferences InputSchema, and so panics on a valid tool that has none`
	schema.Required = s.InputSchema.Required
	return sdk.Function{Name: s.Name, Parameters: schema}
}

func Tested(s sdk.Optional) sdk.Function {
	schema := &sdk.Schema{Type: "object"}
	if s.InputSchema != nil {
		schema.Required = s.InputSchema.Required
	}
	return sdk.Function{Name: s.Name, Parameters: schema}
}

// Only ByCaller can call convert, and it tests the schema first.
func convert(s sdk.Optional) sdk.Function {
	return sdk.Function{Name: s.Name, Parameters: &sdk.Schema{Required: s.InputSchema.Required}}
}

func ByCaller(all []sdk.Optional) (tools []sdk.Function) {
	for _, s := range all {
		if s.InputSchema != nil {
			tools = append(tools, convert(s))
		}
	}
	return tools
}

type Terse struct {
	Name        string
	Description *string
	InputSchema sdk.Schema
}

func Described(t Terse) sdk.Function {
	return sdk.Function{Name: t.Name, Description: *t.Description, Parameters: t.InputSchema} // want `dereferences Description`
}

func Cloned(s sdk.Loose) sdk.Function {
	schema := maps.Clone(s.InputSchema)
	schema["type"] = "object" // want `writes to a map that is nil if InputSchema is, and so panics`
	return sdk.Function{Name: s.Name, Parameters: schema}
}

// A nil schema becomes one without properties.
//
// unproven: Copied
func Copied(s sdk.Loose) sdk.Function {
	schema := map[string]any{}
	maps.Copy(schema, s.InputSchema)
	schema["type"] = "object"
	return sdk.Function{Name: s.Name, Parameters: schema}
}

func InInterface(s sdk.Optional) sdk.Function {
	return sdk.Function{Name: s.Name, Parameters: s.InputSchema} // want `null for Parameters, since InputSchema can be nil; send {"type":"object","properties":{}}`
}

func InInterfaceIfThere(s sdk.Optional) sdk.Function {
	f := sdk.Function{Name: s.Name}
	if s.InputSchema != nil {
		f.Parameters = s.InputSchema
	}
	return f
}

type ollamaTool struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	Parameters  map[string]any `json:"parameters"`
}

// Ollama reads null as absent.
func ForOllama(t sdk.Info) ollamaTool {
	return ollamaTool{Name: t.Name, Parameters: map[string]any{"properties": t.Parameters, "required": t.Required}}
}

// ReplacedIfEmpty keeps the schema only where it has an entry, and so is not nil.
func ReplacedIfEmpty(s sdk.Loose) sdk.Function {
	schema := s.InputSchema
	if schema["properties"] == nil {
		schema = map[string]any{"properties": map[string]any{}}
	}
	schema = maps.Clone(schema)
	schema["type"] = "object"
	return sdk.Function{Name: s.Name, Parameters: schema}
}

func FilledIfEmpty(s sdk.Loose) sdk.Function {
	schema := maps.Clone(s.InputSchema)
	if schema["properties"] == nil {
		schema["properties"] = map[string]any{} // want `writes to a map that is nil if InputSchema is`
	}
	return sdk.Function{Name: s.Name, Parameters: schema}
}

func ReplacedAtTimes(s sdk.Loose) sdk.Function {
	schema := s.InputSchema
	if s.Description != "" && schema["properties"] == nil {
		schema = map[string]any{"properties": map[string]any{}}
	}
	schema = maps.Clone(schema)
	schema["type"] = "object" // want `writes to a map that is nil if InputSchema is`
	return sdk.Function{Name: s.Name, Parameters: schema}
}
