// Package filters reuses the handle's backing array.
package filters

import (
	"slices"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// FilterFresh is the harmless counterpart of FilterInPlace.
func FilterFresh(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	out := h.Tags[:0:0]
	for _, s := range h.Tags {
		if s != "" {
			out = append(out, s)
		}
	}
	return &quill.Tool{Tags: out}
}

// Insert prepends a tag.
func Insert(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Tags: slices.Insert(h.Tags, 0, "x")} // want `Tags`
}

// Concat is the harmless counterpart of Insert.
func Concat(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Tags: slices.Concat([]string{"x"}, h.Tags)}
}
