// Package anthropicadapter projects tools into github.com/anthropics/anthropic-sdk-go.
//
// The API speaks JSON Schema, but the SDK's type has fields for only three
// keywords. The others must go in its ExtraFields, or $defs would be lost and
// every $ref left dangling.
package anthropicadapter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/adaptlint/adaptlint/examples/agentproto"
	"github.com/anthropics/anthropic-sdk-go"
)

// A Tool is an entry for a request's Tools, and the way to answer its uses.
type Tool struct {
	Param anthropic.ToolUnionParam
	// Call returns a tool_result block, which tells the model of any error.
	Call func(context.Context, anthropic.ToolUseBlock) anthropic.ContentBlockParamUnion
}

var toolName = regexp.MustCompile(`^[\w-]{1,64}$`)

// ToAnthropicTool projects a tool.
func ToAnthropicTool(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*Tool, []agentproto.Degradation, error) {
	// A tool has no metadata, so its name must be the slug itself.
	if !toolName.MatchString(h.Slug) {
		return nil, nil, fmt.Errorf("the slug %q is not a valid tool name", h.Slug)
	}

	var degradations []agentproto.Degradation
	degrade := func(field, reason string) {
		degradations = append(degradations, agentproto.Degradation{Field: field, Reason: reason, Handle: h.Slug})
	}
	schema, err := inputSchema(h.InputSchema, degrade)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: input schema: %w", h.Slug, err)
	}
	if h.OutputSchema != nil {
		degrade("output", "an Anthropic tool has no output schema")
	}
	if len(h.Mutates) > 0 {
		degrade("mutates", "an Anthropic tool cannot state side effects")
	}

	tool := &anthropic.ToolParam{Name: h.Slug, Description: anthropic.String(h.Description), InputSchema: schema}
	call := func(ctx context.Context, use anthropic.ToolUseBlock) anthropic.ContentBlockParamUnion {
		if err := agentproto.Confirm(ctx, h, r, use.Input); err != nil {
			return anthropic.NewToolResultBlock(use.ID, err.Error(), true)
		}
		output, err := r.RunTool(ctx, h.Slug, use.Input)
		if err != nil {
			return anthropic.NewToolResultBlock(use.ID, err.Error(), true)
		}
		return anthropic.NewToolResultBlock(use.ID, string(output), false)
	}
	return &Tool{anthropic.ToolUnionParam{OfTool: tool}, call}, degradations, nil
}

// inputSchema takes only the root apart. What is below it goes across as text.
func inputSchema(source json.RawMessage, degrade func(field, reason string)) (anthropic.ToolInputSchemaParam, error) {
	schema := anthropic.ToolInputSchemaParam{ExtraFields: make(map[string]any)}
	var keywords map[string]json.RawMessage
	if err := json.Unmarshal(source, &keywords); err != nil {
		return schema, err
	}
	var kind string
	if json.Unmarshal(keywords["type"], &kind) != nil || kind != "object" {
		return schema, errors.New(`its type must be "object"`)
	}
	for _, keyword := range slices.Sorted(maps.Keys(keywords)) {
		switch value := keywords[keyword]; keyword {
		case "type":
			schema.Type = "object"
		case "properties":
			schema.Properties = value
		case "required":
			if err := json.Unmarshal(value, &schema.Required); err != nil {
				return schema, fmt.Errorf("required: %w", err)
			}
		case "allOf", "anyOf", "oneOf":
			degrade("input."+keyword, "the API refuses this keyword at the root")
		default:
			schema.ExtraFields[keyword] = value
		}
	}
	return schema, nil
}
