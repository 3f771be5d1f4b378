// Package mcpadapter projects tools into the official MCP Go SDK.
//
// MCP speaks JSON Schema, so this is the easy case: the schemas go across whole.
package mcpadapter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/adaptlint/adaptlint/examples/agentproto"
	"github.com/google/jsonschema-go/jsonschema"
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

var toolName = regexp.MustCompile(`^[\w.-]{1,128}$`)

// ToMCPTool projects a tool.
func ToMCPTool(h *agentproto.ToolHandle, r agentproto.HostResolvers, opts Options) (*Tool, []agentproto.Degradation, error) {
	// The SDK would only log a bad name, and leave the clients to reject it.
	if !toolName.MatchString(h.Slug) {
		return nil, nil, fmt.Errorf("the slug %q is not a valid tool name", h.Slug)
	}
	if err := checkInput(h.InputSchema); err != nil {
		return nil, nil, fmt.Errorf("%s: input schema: %w", h.Slug, err)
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
		if _, err := check(h.OutputSchema); err != nil {
			return nil, nil, fmt.Errorf("%s: output schema: %w", h.Slug, err)
		}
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

// check returns an error for a schema on which [mcp.AddTool] would panic. Some of
// those are valid: the SDK has only Go's regular expressions, and wants a default
// to fit its own schema.
func check(source json.RawMessage) (*jsonschema.Schema, error) {
	var schema *jsonschema.Schema
	if err := json.Unmarshal(source, &schema); err != nil {
		return nil, err
	}
	if schema == nil {
		return nil, errors.New("it is null")
	}
	_, err := schema.Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true})
	return schema, err
}

func checkInput(source json.RawMessage) error {
	switch schema, err := check(source); {
	case err != nil:
		return err
	case schema.Type != "object":
		return errors.New(`its type must be "object"`)
	case asksForHeader(schema):
		return errors.New("x-mcp-header is not supported")
	}
	return nil
}

// asksForHeader reports whether an argument is to be copied to an HTTP header. The
// SDK panics on a bad request for that, and does not export its test of one.
func asksForHeader(schema *jsonschema.Schema) bool {
	for _, property := range schema.Properties {
		if property.Extra["x-mcp-header"] != nil || asksForHeader(property) {
			return true
		}
	}
	return false
}
