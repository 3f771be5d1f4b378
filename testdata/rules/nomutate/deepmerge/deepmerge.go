// Package deepmerge merges maps recursively.
package deepmerge

import (
	"example.com/rules/agentproto"
	"example.com/rules/nomutate/clones/deep"
	"example.com/rules/quill"
)

type TreeHandle struct {
	Slug  string
	Root  deep.Node
	Extra map[string]any
}

// MergedTwice merges into maps that the first merge adopted.
func MergedTwice(h *TreeHandle, r agentproto.HostResolvers) *quill.Tool {
	m := deep.Merge(map[string]any{}, h.Extra)
	deep.Merge(m, map[string]any{"quill": map[string]any{"agentprotoSlug": h.Slug}}) // want `Extra`
	return &quill.Tool{Metadata: m}
}

// MergedOnce merges the handle's entries last.
func MergedOnce(h *TreeHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: deep.Merge(map[string]any{"quill": map[string]any{"v": 1}}, h.Extra)}
}
