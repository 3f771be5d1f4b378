// Package filterfix filters in place.
package filterfix

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// FilterInPlace filters without allocating.
func FilterInPlace(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	out := h.Tags[:0]
	for _, s := range h.Tags {
		if s != "" {
			out = append(out, s) // want `Tags`
		}
	}
	return &quill.Tool{Tags: out}
}
