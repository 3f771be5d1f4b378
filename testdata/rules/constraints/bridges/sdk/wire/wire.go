// Package wire is a made-up tool protocol whose schemas are JSON.
package wire

import (
	"context"
	"encoding/json"
)

// Hints say how a tool behaves.
type Hints struct {
	Title           string
	ReadOnlyHint    *bool
	DestructiveHint *bool
}

// Object is the root of a schema.
type Object struct {
	Type       string         `json:"type"`
	Properties map[string]any `json:"properties,omitempty"`
	Required   []string       `json:"required,omitempty"`
	Defs       map[string]any `json:"$defs,omitempty"`
}

// Tool has its schema in one of two fields.
type Tool struct {
	Name           string
	Description    string
	InputSchema    Object
	RawInputSchema json.RawMessage
}

// Listing is a tool as a server lists it.
type Listing struct {
	Name         string
	Description  string
	InputSchema  map[string]any
	OutputSchema map[string]any
	Annotations  Hints
}

// Client talks to a server.
type Client interface {
	List(ctx context.Context) ([]*Listing, error)
}
