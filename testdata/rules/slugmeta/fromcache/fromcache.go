// Package fromcache covers one way to write an adapter or a bridge.
package fromcache

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

const key = "quill.agentprotoSlug"

// unproven: FromCache
func FromCache(h *agentproto.ToolHandle, r agentproto.HostResolvers, cache map[string]*quill.Tool) *quill.Tool {
	if t, ok := cache[h.Slug]; ok {
		return t
	}
	return &quill.Tool{Metadata: map[string]any{key: h.Slug}}
}
