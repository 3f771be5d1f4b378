// Package mcp has the shapes of the tools in MCP's client libraries.
package mcp

import "context"

type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	InputSchema any    `json:"inputSchema"`
}

type ListToolsResult struct {
	Tools []*Tool `json:"tools"`
}

type Client interface {
	ListTools(context.Context) (*ListToolsResult, error)
}

type ServerTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	InputSchema ToolInputSchema `json:"inputSchema"`
}

type ToolInputSchema struct {
	Type       string         `json:"type"`
	Properties map[string]any `json:"properties,omitempty"`
	Required   []string       `json:"required,omitempty"`
}
