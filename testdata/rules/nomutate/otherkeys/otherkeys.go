// Package otherkeys copies entries under other keys.
package otherkeys

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func ensure(m map[string]any, key string) map[string]any {
	child, ok := m[key].(map[string]any)
	if !ok {
		child = map[string]any{}
		m[key] = child
	}
	return child
}

// SkipsOwnKey copies every entry but the one that it writes below.
func SkipsOwnKey(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{}
	for k, v := range h.Metadata {
		if k != "quill" {
			meta[k] = v
		}
	}
	ensure(meta, "quill")["agentprotoSlug"] = h.Slug
	return &quill.Tool{Metadata: meta}
}

// Prefixed copies the entries under keys that cannot be its own.
func Prefixed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{"quill": map[string]any{}}
	for k, v := range h.Metadata {
		meta["source."+k] = v
	}
	ensure(meta, "quill")["agentprotoSlug"] = h.Slug
	return &quill.Tool{Metadata: meta}
}
