// Package anthropic has the shape of a client library with fields for the root's keywords.
package anthropic

import (
	"encoding/json"
	"maps"
)

type ToolParam struct {
	Name        string               `json:"name"`
	Description string               `json:"description,omitempty"`
	InputSchema ToolInputSchemaParam `json:"input_schema"`
}

type ToolInputSchemaParam struct {
	Type        string         `json:"type"`
	Properties  any            `json:"properties,omitempty"`
	Required    []string       `json:"required,omitempty"`
	ExtraFields map[string]any `json:"-"`
}

func (s ToolInputSchemaParam) MarshalJSON() ([]byte, error) {
	all := map[string]any{"type": "object"}
	maps.Copy(all, s.ExtraFields)
	if s.Properties != nil {
		all["properties"] = s.Properties
	}
	if len(s.Required) > 0 {
		all["required"] = s.Required
	}
	return json.Marshal(all)
}
