// Package handlemeta covers one way to write an adapter or a bridge.
package handlemeta

import (
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

const key = "quill.agentprotoSlug"

func OnlyWithoutMetadata(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Metadata: maps.Clone(h.Metadata)}
	if t.Metadata == nil {
		t.Metadata = map[string]any{key: h.Slug}
	}
	return t // want `some paths`
}

func Replaced(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Metadata: map[string]any{key: h.Slug}}
	if len(h.Metadata) > 0 {
		t.Metadata = maps.Clone(h.Metadata)
	}
	return t // want `some paths`
}
