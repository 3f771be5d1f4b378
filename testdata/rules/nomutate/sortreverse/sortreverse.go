// Package sortreverse sorts through sort.Reverse.
package sortreverse

import (
	"sort"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// SortInterface sorts through wrappers.
func SortInterface(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	sort.Sort(sort.Reverse(sort.StringSlice(h.Tags))) // want `Tags`
	return &quill.Tool{Name: h.Slug}
}

// SortInterfaceCopy is the harmless counterpart of SortInterface.
func SortInterfaceCopy(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	sort.Sort(sort.Reverse(sort.StringSlice(append([]string(nil), h.Tags...))))
	return &quill.Tool{Name: h.Slug}
}
