// Package options bridges into types that are filled by constructors, options and setters.
package options

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/kit"
	"example.com/rules/constraints/bridges/sdk/wire"
)

type Tool struct {
	Name, Description string
	InputSchema       wire.Object
}

type Option func(*Tool)

func NewTool(name string, opts ...Option) *Tool {
	t := &Tool{Name: name, InputSchema: wire.Object{Type: "object", Properties: map[string]any{}}}
	for _, opt := range opts {
		opt(t)
	}
	return t
}

func WithProperty(name string, schema any) Option {
	return func(t *Tool) { t.InputSchema.Properties[name] = schema }
}

func WithRequired(names ...string) Option {
	return func(t *Tool) { t.InputSchema.Required = names }
}

func RequiredForgotten(info kit.Info) *Tool { // want `Required`
	var opts []Option
	for name, schema := range info.Parameters {
		opts = append(opts, WithProperty(name, schema))
	}
	return NewTool(info.Name, opts...)
}

func RequiredKept(info kit.Info) *Tool {
	opts := []Option{WithRequired(info.Required...)}
	for name, schema := range info.Parameters {
		opts = append(opts, WithProperty(name, schema))
	}
	return NewTool(info.Name, opts...)
}

func FromUnion(tools []chat.Union) (out []*chat.Function) { // want `(?i)required`
	for _, u := range tools {
		if u.OfTool == nil {
			continue
		}
		schema := map[string]any{"properties": u.OfTool.InputSchema.Properties}
		maps.Copy(schema, u.OfTool.InputSchema.ExtraFields)
		out = append(out, &chat.Function{Name: u.OfTool.Name, Parameters: schema})
	}
	return out
}

type remoteTool struct {
	listing *wire.Listing
	client  wire.Client
}

func (t *remoteTool) Info() kit.Info { // want `(?i)required`
	props, _ := t.listing.InputSchema["properties"].(map[string]any)
	return kit.Info{Name: t.listing.Name, Desc: t.listing.Description, Parameters: props}
}

func (t *remoteTool) Run(context.Context, string) (string, error) { return "", nil }

func Wraps(l *wire.Listing, c wire.Client) kit.Tool { return &remoteTool{l, c} }

func Reencoded(t Tool) (f chat.Function, err error) {
	data, err := json.Marshal(t.InputSchema)
	if err != nil {
		return f, err
	}
	f.Name = t.Name
	err = json.Unmarshal(data, &f.Parameters)
	return f, err
}

// A schema may have no properties and yet constrain, by additionalProperties.
//
// unproven: DefaultWhenAbsent
func DefaultWhenAbsent(l *wire.Listing) chat.Function {
	schema := l.InputSchema
	if props, _ := schema["properties"].(map[string]any); len(props) == 0 {
		schema = map[string]any{"type": "object", "properties": map[string]any{}}
	}
	return chat.Function{Name: l.Name, Parameters: schema}
}

func RefusesWhatItCannotCarry(l *wire.Listing) (chat.Custom, error) {
	for key := range l.InputSchema {
		if key != "type" && key != "properties" {
			return chat.Custom{}, fmt.Errorf("keyword %s is not supported", key)
		}
	}
	return chat.Custom{Name: l.Name, InputSchema: chat.InputSchema{Properties: l.InputSchema["properties"]}}, nil
}

func ReachedFromAdapter(h *agentproto.ProcessorHandle, r agentproto.HostResolvers, builtin kit.Info) *Tool {
	return namesOnly(builtin)
}

func namesOnly(info kit.Info) *Tool {
	return &Tool{Name: info.Name, InputSchema: wire.Object{Properties: info.Parameters}}
}

type anonymous = struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	InputSchema any    `json:"input_schema"`
}

func IntoUnnamedStruct(w io.Writer, info kit.Info) error { // want `Required`
	return json.NewEncoder(w).Encode(anonymous{info.Name, info.Desc, map[string]any{"properties": info.Parameters}})
}
