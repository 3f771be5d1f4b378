// Package mcpadapter projects tools into the official MCP Go SDK.
//
// MCP speaks JSON Schema, so this is the easy case: the schemas go across whole.
package mcpadapter

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/adaptlint/adaptlint/examples/agentproto"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// SlugKey is the key in a tool's _meta that holds its slug.
const SlugKey = "mcp.agentprotoSlug"

// A Tool is ready to be served:
//
//	mcp.AddTool(server, tool.Tool, tool.Handler)
type Tool struct {
	Tool    *mcp.Tool
	Handler mcp.ToolHandlerFor[json.RawMessage, any]
}

// Options holds the host's values for what a handle leaves empty.
type Options struct {
	Name, Description string
}

// ToMCPTool projects a tool.
func ToMCPTool(h *agentproto.ToolHandle, r agentproto.HostResolvers, opts Options) (*Tool, []agentproto.Degradation, error) {
	// The SDK would panic on any other schema.
	if !isObject(h.InputSchema) {
		return nil, nil, fmt.Errorf(`%s: MCP needs an input schema of type "object"`, h.Slug)
	}

	tool := &mcp.Tool{
		Meta:        mcp.Meta{SlugKey: h.Slug},
		Name:        h.Slug,
		Title:       prefer(r, "name", h.Name, opts.Name),
		Description: prefer(r, "description", h.Description, opts.Description),
		InputSchema: h.InputSchema,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: len(h.Mutates) == 0},
	}
	if h.OutputSchema != nil {
		tool.OutputSchema = h.OutputSchema
	}

	var degradations []agentproto.Degradation
	if len(h.Mutates) > 0 {
		degradations = append(degradations, agentproto.Degradation{
			Field:  "mutates",
			Reason: "MCP says that a tool has side effects, but not on what",
			Handle: h.Slug,
		})
	}

	// MCP cannot make a client ask for approval, so the handler does.
	handler := func(ctx context.Context, _ *mcp.CallToolRequest, input json.RawMessage) (*mcp.CallToolResult, any, error) {
		if err := agentproto.Confirm(ctx, h, r, input); err != nil {
			return nil, nil, err
		}
		output, err := r.RunTool(ctx, h.Slug, input)
		return nil, output, err
	}
	return &Tool{tool, handler}, degradations, nil
}

// prefer returns the handle's value if it has one, and warns of a conflict.
func prefer(r agentproto.HostResolvers, field, declared, offered string) string {
	if declared == "" {
		return offered
	}
	if offered != "" && offered != declared {
		r.Warn(fmt.Sprintf("ignoring the host's %s %q: the handle declares %q", field, offered, declared))
	}
	return declared
}

func isObject(schema json.RawMessage) bool {
	var root struct {
		Type string `json:"type"`
	}
	return json.Unmarshal(schema, &root) == nil && root.Type == "object"
}
