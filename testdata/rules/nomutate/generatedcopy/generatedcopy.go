// Package generatedcopy edits a generated deep copy.
package generatedcopy

import (
	"sort"

	"example.com/rules/agentproto"
	"example.com/rules/nomutate/clones/deep"
	"example.com/rules/quill"
)

type TreeHandle struct {
	Slug  string
	Root  deep.Node
	Extra map[string]any
}

// unproven: Generated

// Generated edits what the generated copy covers.
func Generated(h *TreeHandle, r agentproto.HostResolvers) *quill.Tool {
	n := h.Root.DeepCopy()
	sort.Strings(n.Required)
	delete(n.Properties, "debug")
	n.Items.Type = "string"
	return &quill.Tool{Input: n}
}
