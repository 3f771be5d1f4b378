// Package appends appends to the handle's slices.
package appends

import (
	"slices"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// Append may write to spare capacity.
func Append(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Tags: append(h.Tags, "x")} // want `Tags`
}

// AppendClipped is the harmless counterpart of Append.
func AppendClipped(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Tags: append(slices.Clip(h.Tags), "x")}
}

// FullSlice caps the capacity by hand.
func FullSlice(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	n := len(h.Tags)
	return &quill.Tool{Tags: append(h.Tags[:n:n], "x"), Input: append(h.Tags[:0:0], h.Tags...)}
}
