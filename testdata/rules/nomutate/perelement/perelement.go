// Package perelement re-points a field of an element.
package perelement

import (
	"slices"
	"sort"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// PerElement re-points a field in each of several artifacts.
func PerElement(h *agentproto.AgentHandle, r agentproto.HostResolvers) []quill.Tool {
	tools := make([]quill.Tool, len(h.Tools))
	for i, tool := range h.Tools {
		tools[i] = quill.Tool{Name: tool.Slug, Tags: tool.Tags}
		tools[i].Tags = slices.Clone(tools[i].Tags)
		sort.Strings(tools[i].Tags)
	}
	return tools
}
