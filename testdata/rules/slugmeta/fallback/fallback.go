// Package fallback covers one way to write an adapter or a bridge.
package fallback

import (
	"cmp"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

const (
	namespace = "quill"
	slugKey   = "agentprotoSlug"
)

var sharedKey = namespace + "." + slugKey

func SlugFirst(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{sharedKey: cmp.Or(h.Slug, h.Name)}}
}

func FallbackWhenEmpty(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	slug := h.Slug
	if slug == "" {
		slug = "unnamed"
	}
	return &quill.Tool{Metadata: map[string]any{sharedKey: slug}}
}
