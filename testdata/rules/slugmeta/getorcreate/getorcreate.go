// Package getorcreate covers one way to write an adapter or a bridge.
package getorcreate

import (
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
	"example.com/rules/slugmeta/helpers/stamp"
)

// unproven: GetOrCreateOnClone

func GetOrCreateOnClone(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := stamp.Set(maps.Clone(h.Metadata), "quill", "agentprotoSlug", h.Slug)
	return &quill.Tool{Metadata: stamp.Set(meta, "quill", "revision", h.Revision)}
}
