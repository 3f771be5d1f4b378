// Package sameslug covers one way to write an adapter or a bridge.
package sameslug

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

const key = "quill.agentprotoSlug"

func OneMapForAll(hs []*agentproto.ToolHandle, r agentproto.HostResolvers) (out []*quill.Tool) {
	meta := map[string]any{}
	for _, h := range hs {
		meta[key] = h.Slug
		out = append(out, &quill.Tool{Name: h.Name, Metadata: meta})
	}
	return out // want `Slug`
}
