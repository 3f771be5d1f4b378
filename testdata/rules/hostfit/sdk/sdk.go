// Package sdk declares the tools that the fixtures convert.
package sdk

import "encoding/json"

// A Source has a typed schema.
type Source struct {
	Name, Description string
	InputSchema       Schema
}

// An Optional may have none.
type Optional struct {
	Name, Description string
	InputSchema       *Schema
}

type Schema struct {
	Type       string             `json:"type,omitempty"`
	Properties map[string]*Schema `json:"properties,omitempty"`
	Required   []string           `json:"required,omitempty"`
	Optional   bool               `json:"-"`
}

// A Loose has a schema of decoded JSON.
type Loose struct {
	Name, Description string
	InputSchema       map[string]any
	Meta              map[string]any
}

// An Opaque has a schema in any form.
type Opaque struct {
	Name, Description string
	InputSchema       any
}

// An Info has the parts of an object's schema.
type Info struct {
	Name, Description string
	Parameters        map[string]any
	Required          []string
}

// A Function is what a host takes.
type Function struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Parameters  any    `json:"parameters,omitempty"`
}

// A Raw takes its schema as text.
type Raw struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters,omitempty"`
}

type Wrapper struct {
	Type     string    `json:"type"`
	Function *Function `json:"function"`
}

type Request struct {
	Tools []Wrapper `json:"tools"`
}
