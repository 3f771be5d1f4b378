// Package mcp is an adapter with two faults, for the README.
package mcp

import (
	"slices"

	"example.com/sample/config"
	"example.com/sample/spec"
)

// A Tool is the host framework's own object.
type Tool struct {
	Description string
	Tags        []string
	Config      config.Config
	Meta        map[string]any
}

// ToMCPTool projects a definition into the framework.
func ToMCPTool(h *spec.ToolHandle) *Tool {
	copied := *h
	slices.Sort(copied.Tags)
	return &Tool{
		Description: copied.Description,
		Tags:        copied.Tags,
		Config:      config.Load(),
		Meta:        map[string]any{"mcp/agentprotoSlug": h.Slug},
	}
}
