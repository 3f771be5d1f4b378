// Package genaiadapter projects tools into google.golang.org/genai.
//
// genai.Schema is a subset of OpenAPI 3.0, so this is the hard case: each
// keyword is either translated or reported.
package genaiadapter

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/adaptlint/adaptlint/examples/agentproto"
	"google.golang.org/genai"
)

// A Tool is a function to declare to a model, and the way to answer its calls.
type Tool struct {
	Declaration *genai.FunctionDeclaration
	Call        func(context.Context, *genai.FunctionCall) (*genai.FunctionResponse, error)
}

var functionName = regexp.MustCompile(`^[A-Za-z_][\w.:-]{0,127}$`)

// ToGenAITool projects a tool.
func ToGenAITool(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*Tool, []agentproto.Degradation, error) {
	// A declaration has no metadata, so its name must be the slug itself.
	if !functionName.MatchString(h.Slug) {
		return nil, nil, fmt.Errorf("the slug %q is not a valid function name", h.Slug)
	}

	t := &translator{slug: h.Slug}
	declaration := &genai.FunctionDeclaration{
		Name:        h.Slug,
		Description: h.Description,
		Parameters:  t.schema("input", h.InputSchema),
	}
	if declaration.Parameters.Type != genai.TypeObject {
		return nil, nil, fmt.Errorf(`%s: a function needs an input schema of type "object"`, h.Slug)
	}
	if h.OutputSchema != nil {
		declaration.Response = t.schema("output", h.OutputSchema)
	}
	if len(h.Mutates) > 0 {
		t.degrade("mutates", "a function declaration cannot state side effects")
	}

	call := func(ctx context.Context, call *genai.FunctionCall) (*genai.FunctionResponse, error) {
		args := call.Args
		if args == nil {
			args = map[string]any{} // {} rather than null
		}
		input, err := json.Marshal(args)
		if err != nil {
			return nil, err
		}
		if err := agentproto.Confirm(ctx, h, r, input); err != nil {
			return nil, err
		}
		output, err := r.RunTool(ctx, h.Slug, input)
		if err != nil {
			return nil, err
		}
		return &genai.FunctionResponse{ID: call.ID, Name: call.Name, Response: map[string]any{"output": output}}, nil
	}
	return &Tool{declaration, call}, t.degradations, nil
}
