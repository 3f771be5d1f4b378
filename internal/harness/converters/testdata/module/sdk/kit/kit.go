// Package kit has the shapes of the tools in agent frameworks.
package kit

import "encoding/json"

type Definition struct {
	Name, Description string
	InputSchema       map[string]any
}

type RawTool struct {
	Name, Description string
	Schema            json.RawMessage
}

type Tool interface {
	Name() string
	Description() string
	InputSchema() map[string]any
}

type Declaration struct {
	Name, Description string
	InputSchema       *Schema
}

type Schema struct {
	Type        string             `json:"type,omitempty"`
	Description string             `json:"description,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitzero"`
	Required    []string           `json:"required,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Format      string             `json:"format,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Minimum     *float64           `json:"minimum,omitempty"`
	Maximum     *float64           `json:"maximum,omitempty"`
}

type ToolSpec struct {
	Name, Description string
	Parameters        map[string]*Parameter
}

type Parameter struct {
	Type, Description string
	Required          bool
	Enum              []string
	Items             *Parameter
}
