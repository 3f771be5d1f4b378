// Package tools has adapters that are clean until a program wires them.
package tools

import (
	"context"
	"net/http"

	"example.com/rules/agentproto"
	"example.com/rules/nocreds/setup/middleware"
	"example.com/rules/quill"
)

type Builder struct {
	res      agentproto.HostResolvers
	endpoint string
	extra    any
}

type Option func(*Builder)

func WithEndpoint(endpoint string) Option { return func(b *Builder) { b.endpoint = endpoint } }
func WithExtra(extra any) Option          { return func(b *Builder) { b.extra = extra } }

func New(r agentproto.HostResolvers, options ...Option) *Builder {
	b := &Builder{res: r}
	for _, apply := range options {
		apply(b)
	}
	return b
}

func (b *Builder) Tool(h *agentproto.ToolHandle) *quill.Tool {
	return &quill.Tool{Endpoint: b.endpoint, Input: b.extra}
}

// Footer is any program's to set.
var Footer string

func ToFooterTool(h *agentproto.ToolHandle) *quill.Tool { return &quill.Tool{Description: Footer} }

func Capturing(prefix string) func(*agentproto.ToolHandle, agentproto.HostResolvers) *quill.Tool {
	return func(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
		return &quill.Tool{Name: prefix}
	}
}

func Resolving(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	endpoint, _ := r.ResolveRef("endpoint")
	return &quill.Tool{Endpoint: endpoint, Run: func(ctx context.Context, in map[string]any) (any, error) {
		in["tenant"] = middleware.Tenant(ctx)
		return r.RunTool(ctx, h.Slug, in)
	}}
}

func ToCallerTool(ctx context.Context, h *agentproto.ToolHandle) *quill.Tool {
	return &quill.Tool{Name: middleware.Caller(ctx)}
}

// unproven: ToClientTool
func ToClientTool(h *agentproto.ToolHandle, client *http.Client) *quill.Tool {
	return &quill.Tool{Run: func(context.Context, map[string]any) (any, error) { return client.Get(h.Name) }}
}
