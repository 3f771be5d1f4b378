// Package pruned covers one way to write an adapter or a bridge.
package pruned

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

const key = "quill.agentprotoSlug"

func EmptyValuesSkipped(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{}
	for k, v := range map[string]string{key: h.Slug, "quill.title": h.Name} {
		if v != "" {
			meta[k] = v
		}
	}
	return &quill.Tool{Metadata: meta}
}
