// Package linkedlist queues the schema in a container/list.
package linkedlist

import (
	"container/list"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// LinkedList queues schemas in a list.
func LinkedList(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	q := list.New()
	q.PushBack(h.InputSchema)
	q.Front().Value.(*agentproto.Schema).Title = "" // want `writes h.InputSchema.Title`
	return &quill.Tool{Name: h.Slug}
}
