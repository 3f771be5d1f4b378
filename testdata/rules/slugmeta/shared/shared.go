// Package shared gives artifacts a slug that is, or will be, another handle's.
package shared

import (
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

const key = "quill.agentprotoSlug"

type Builder struct {
	Resolvers agentproto.HostResolvers
	common    map[string]any
}

func (b *Builder) Shares(h *agentproto.ToolHandle) *quill.Tool {
	b.common[key] = h.Slug // want `in b.common, which all its artifacts share`
	return &quill.Tool{Metadata: b.common}
}

func (b *Builder) Copies(h *agentproto.ToolHandle) *quill.Tool {
	metadata := map[string]any{}
	maps.Copy(metadata, b.common)
	metadata[key] = h.Slug
	return &quill.Tool{Metadata: metadata}
}

var common = map[string]any{}

func SharesVariable(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	common[key] = h.Slug // want `which all its artifacts share`
	return &quill.Tool{Metadata: common}
}

func stamped(slug string) *quill.Tool { return &quill.Tool{Metadata: map[string]any{key: slug}} }

func StampsTwice(get, put *agentproto.ToolHandle, r agentproto.HostResolvers) []*quill.Tool {
	return []*quill.Tool{stamped(get.Slug), stamped(get.Slug)} // want `returns no artifact with put.Slug`
}

func StampsEach(get, put *agentproto.ToolHandle, r agentproto.HostResolvers) []*quill.Tool {
	return []*quill.Tool{stamped(get.Slug), stamped(put.Slug)}
}

func OwnKey(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{"acme.slug": h.Slug}} // want `not the standard's key.*slug-keys: \[acme.slug\]`
}

func ListOfOne(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{key: []string{h.Slug}}}
}
