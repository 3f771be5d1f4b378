package einoadapter

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/adaptlint/adaptlint/examples/agentproto"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/schema"
	"github.com/eino-contrib/jsonschema"
)

// SlugKey is the key in a tool's Extra that holds its slug.
const SlugKey = "eino.agentprotoSlug"

// ToEinoTool projects a tool.
func ToEinoTool(h *agentproto.ToolHandle, r agentproto.HostResolvers) (tool.InvokableTool, []agentproto.Degradation, error) {
	parameters, dropped, err := decodeSchema(h.InputSchema)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: input schema: %w", h.Slug, err)
	}

	if slices.Contains(dropped, ".definitions") { // each $ref to them would point to nothing
		return nil, nil, fmt.Errorf("%s: input schema: Eino keeps $defs, but not definitions", h.Slug)
	}

	var degradations []agentproto.Degradation
	degrade := func(field, reason string) {
		degradations = append(degradations, agentproto.Degradation{Field: field, Reason: reason, Handle: h.Slug})
	}
	for _, path := range dropped {
		degrade("input"+path, "Eino's schema type does not keep this keyword")
	}
	if h.OutputSchema != nil {
		degrade("output", "an Eino tool has no output schema")
	}
	if len(h.Mutates) > 0 {
		degrade("mutates", "an Eino tool cannot state side effects")
	}

	info := &schema.ToolInfo{
		Name:        h.Slug,
		Desc:        h.Description,
		Extra:       map[string]any{SlugKey: h.Slug},
		ParamsOneOf: schema.NewParamsOneOfByJSONSchema(parameters),
	}
	return &invokable{info, h, r}, degradations, nil
}

type invokable struct {
	info      *schema.ToolInfo
	handle    *agentproto.ToolHandle
	resolvers agentproto.HostResolvers
}

func (t *invokable) Info(context.Context) (*schema.ToolInfo, error) { return t.info, nil }

func (t *invokable) InvokableRun(ctx context.Context, arguments string, _ ...tool.Option) (string, error) {
	input := json.RawMessage(arguments)
	if err := agentproto.Confirm(ctx, t.handle, t.resolvers, input); err != nil {
		return "", err
	}
	output, err := t.resolvers.RunTool(ctx, t.handle.Slug, input)
	return string(output), err
}

// decodeSchema also returns the paths of the keywords that decoding dropped. It
// finds them by a round trip, which stays right as Eino's type gains fields.
func decodeSchema(source json.RawMessage) (decoded *jsonschema.Schema, dropped []string, err error) {
	decoded = new(jsonschema.Schema)
	if err := json.Unmarshal(source, decoded); err != nil {
		return nil, nil, err
	}
	kept, err := json.Marshal(decoded)
	if err != nil {
		return nil, nil, err
	}
	var before, after any
	if err := json.Unmarshal(source, &before); err != nil {
		return nil, nil, err
	}
	if err := json.Unmarshal(kept, &after); err != nil {
		return nil, nil, err
	}
	return decoded, missing("", before, after), nil
}

// missing returns the paths that are in one JSON value but not in another.
func missing(path string, before, after any) (paths []string) {
	if object, ok := before.(map[string]any); ok {
		kept, _ := after.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(object)) {
			if inner, ok := kept[key]; ok {
				paths = append(paths, missing(path+"."+key, object[key], inner)...)
			} else {
				paths = append(paths, path+"."+key)
			}
		}
	}
	list, _ := before.([]any)
	kept, _ := after.([]any)
	for i := range min(len(list), len(kept)) {
		paths = append(paths, missing(fmt.Sprintf("%s[%d]", path, i), list[i], kept[i])...)
	}
	return paths
}
