// Package clipped writes after a clipped append.
package clipped

import (
	"slices"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// unproven: CopyingCursor

// CopyingCursor copies each node before it descends.
func CopyingCursor(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	root := *h.InputSchema
	for at := &root; at.Items != nil; at = at.Items {
		next := *at.Items
		next.Title = ""
		at.Items = &next
	}
	return &quill.Tool{Input: &root}
}

// Tail appends to the end of a clipped slice, which has no spare capacity either.
func Tail(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	root := *h.InputSchema
	root.Required = append(slices.Clip(root.Required)[1:], "id")
	return &quill.Tool{Input: &root}
}
