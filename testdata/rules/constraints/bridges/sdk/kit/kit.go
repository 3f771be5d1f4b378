// Package kit is a made-up agent framework whose tools describe themselves through a getter.
package kit

import (
	"context"

	"example.com/rules/agentproto"
)

// Info describes a tool.
type Info struct {
	Name       string
	Desc       string
	Parameters map[string]any // the properties
	Required   []string
}

// Tool is something that an agent can call.
type Tool interface {
	Info() Info
	Run(ctx context.Context, input string) (string, error)
}

// Spec describes a tool by a typed schema.
type Spec struct {
	Name        string
	Description string
	Schema      *agentproto.Schema
}
