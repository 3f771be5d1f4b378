// Package resolvercall covers one way to write an adapter or a bridge.
package resolvercall

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type CatalogResolvers struct {
	DescriptionFor func(slug string) (string, bool)
	DisplayName    string
}

func FromResolverCall(h *agentproto.ToolHandle, r CatalogResolvers) *quill.Tool {
	t := &quill.Tool{Description: h.Description}
	if text, ok := r.DescriptionFor(h.Slug); ok { // want `replace the handle's Description`
		t.Description = text
	}
	return t
}
