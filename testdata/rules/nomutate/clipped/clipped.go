// Package clipped writes after a clipped append.
package clipped

import (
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
