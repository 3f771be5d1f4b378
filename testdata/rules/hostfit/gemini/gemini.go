// Package gemini is the SDK of a host whose types are upper case.
package gemini

type Type string

const (
	Object Type = "OBJECT"
	String Type = "STRING"
)

type Schema struct {
	Type       Type               `json:"type,omitempty"`
	Properties map[string]*Schema `json:"properties,omitempty"`
	Required   []string           `json:"required,omitempty"`
}

type Declaration struct {
	Name, Description    string
	Parameters           *Schema
	ParametersJsonSchema any
}

type Function struct {
	Name, Description string
	Parameters        Schema
}

type LiveTool struct {
	Name, Description string
	Parameters        any
}
