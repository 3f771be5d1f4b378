// Package untested has bridges whose tests and tags do not keep out what they seem to.
package untested

import (
	"encoding/json"
	"log"
	"maps"

	"example.com/rules/hostfit/sdk"
)

// unproven: OnlyLogsTheNil
func OnlyLogsTheNil(t sdk.Info) sdk.Function {
	if t.Required == nil {
		log.Print(t.Name, " needs no argument")
	}
	return sdk.Function{Name: t.Name, Parameters: map[string]any{"properties": map[string]any{"input": t.Parameters}, "required": t.Required}}
}

// unproven: ChecksTheFormElsewhere
func ChecksTheFormElsewhere(t sdk.Loose) sdk.Info {
	if names, ok := t.InputSchema["required"].([]string); ok {
		log.Print(names)
	}
	info := sdk.Info{Name: t.Name, Parameters: t.InputSchema}
	if t.InputSchema["required"] != nil {
		info.Required = t.InputSchema["required"].([]string)
	}
	return info
}

func ChecksTheFormFirst(t sdk.Loose) sdk.Info {
	info := sdk.Info{Name: t.Name, Parameters: t.InputSchema}
	if _, ok := t.InputSchema["required"].([]string); ok {
		info.Required = t.InputSchema["required"].([]string)
	}
	return info
}

// unproven: CopiesWhatWasNotDecoded
func CopiesWhatWasNotDecoded(t sdk.Raw) (map[string]any, error) {
	var schema map[string]any
	if len(t.Parameters) > 0 {
		if err := json.Unmarshal(t.Parameters, &schema); err != nil {
			return nil, err
		}
	}
	kept := map[string]any{}
	for key, v := range schema {
		kept[key] = v
	}
	return map[string]any{"name": t.Name, "description": t.Description, "input_schema": kept}, nil
}

// unproven: StartsWithOnlyAType
func StartsWithOnlyAType(t sdk.Loose) sdk.Function {
	schema := map[string]any{"type": "object"}
	if len(t.InputSchema) > 0 {
		schema = t.InputSchema
	}
	return sdk.Function{Name: t.Name, Parameters: schema}
}

// The struct has no field for $defs.
//
// unproven: WritesWhatNoSourceHas
func WritesWhatNoSourceHas(t sdk.Source) sdk.Info {
	var schema, rest map[string]any
	text, _ := json.Marshal(t.InputSchema)
	_ = json.Unmarshal(text, &schema)
	for key, v := range schema {
		if key == "$defs" {
			rest[key] = v
		}
	}
	return sdk.Info{Name: t.Name, Parameters: schema}
}

func EncodesTheNil(t sdk.Loose) sdk.Raw {
	text, _ := json.Marshal(t.InputSchema)
	return sdk.Raw{Name: t.Name, Parameters: text} // want `may send null for Parameters, since InputSchema can be nil`
}

type Always struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

func LeavesTheTextNil(t sdk.Loose) Always {
	out := Always{Name: t.Name}
	if t.InputSchema != nil {
		out.Parameters, _ = json.Marshal(t.InputSchema) // want `may send null for Parameters`
	}
	return out
}

func ClonesTheNil(t sdk.Loose) sdk.Function {
	return sdk.Function{Name: t.Name, Parameters: maps.Clone(t.InputSchema)} // want `may send null for Parameters, since InputSchema can be nil`
}

func AssertsAfterALoop(t sdk.Loose) sdk.Info {
	schema := t.InputSchema
	if len(schema) == 0 {
		schema = map[string]any{"properties": map[string]any{}}
	}
	for _, v := range schema {
		if _, ok := v.(map[string]any); ok {
			log.Print(t.Name)
		}
	}
	return sdk.Info{Name: t.Name, Parameters: schema["properties"].(map[string]any)} // want `a valid tool that lacks it`
}

func FillsInWhatWasNil(t sdk.Optional) sdk.Raw {
	if t.Name == "" {
		log.Print("no name")
	}
	var schema map[string]any
	text, _ := json.Marshal(t.InputSchema)
	_ = json.Unmarshal(text, &schema)
	if _, ok := schema["required"]; !ok {
		schema["required"] = []string{} // want `writes to a map that is nil if InputSchema is`
	}
	text, _ = json.Marshal(schema)
	return sdk.Raw{Name: t.Name, Parameters: text}
}
