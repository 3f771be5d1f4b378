// Package openaiadapter projects tools into github.com/openai/openai-go, in
// strict mode.
//
// In strict mode the model's arguments always fit the schema, but the schema
// must keep to a subset: every object is closed, and all its properties are
// required. So an optional property goes out as one that may be null, and the
// nulls are taken out again before the tool runs.
package openaiadapter

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/adaptlint/adaptlint/examples/agentproto"
	"github.com/openai/openai-go/v3"
)

// A Tool is an entry for a chat completion's Tools, and the way to answer its calls.
type Tool struct {
	Param openai.ChatCompletionToolUnionParam
	Call  func(context.Context, openai.ChatCompletionMessageFunctionToolCall) (openai.ChatCompletionMessageParamUnion, error)
}

var functionName = regexp.MustCompile(`^[\w-]{1,64}$`)

// ToOpenAITool projects a tool.
func ToOpenAITool(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*Tool, []agentproto.Degradation, error) {
	// A function has no metadata, so its name must be the slug itself.
	if !functionName.MatchString(h.Slug) {
		return nil, nil, fmt.Errorf("the slug %q is not a valid function name", h.Slug)
	}

	t := &translator{slug: h.Slug}
	parameters, err := t.schema("input", h.InputSchema)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", h.Slug, err)
	}
	if parameters["properties"] == nil || parameters["type"] != "object" {
		return nil, nil, fmt.Errorf(`%s: strict mode needs a plain "object" at the root of the input schema`, h.Slug)
	}
	var input shape
	if err := json.Unmarshal(h.InputSchema, &input); err != nil {
		return nil, nil, fmt.Errorf("%s: input schema: %w", h.Slug, err)
	}
	if h.OutputSchema != nil {
		t.degrade("output", "a function has no output schema")
	}
	if len(h.Mutates) > 0 {
		t.degrade("mutates", "a function cannot state side effects")
	}

	param := openai.ChatCompletionFunctionTool(openai.FunctionDefinitionParam{
		Name:        h.Slug,
		Description: openai.String(h.Description),
		Parameters:  parameters,
		Strict:      openai.Bool(true),
	})
	call := func(ctx context.Context, call openai.ChatCompletionMessageFunctionToolCall) (reply openai.ChatCompletionMessageParamUnion, err error) {
		arguments, err := input.withoutFillers(call.Function.Arguments)
		if err != nil {
			return reply, err
		}
		if err := agentproto.Confirm(ctx, h, r, arguments); err != nil {
			return reply, err
		}
		output, err := r.RunTool(ctx, h.Slug, arguments)
		if err != nil {
			return reply, err
		}
		return openai.ToolMessage(string(output), call.ID), nil
	}
	return &Tool{param, call}, t.degradations, nil
}
