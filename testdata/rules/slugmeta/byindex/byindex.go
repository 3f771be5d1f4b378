// Package byindex covers one way to write an adapter or a bridge.
package byindex

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

const key = "quill.agentprotoSlug"

func ByIndex(hs []agentproto.ToolHandle, r agentproto.HostResolvers) []quill.Tool {
	out := make([]quill.Tool, len(hs))
	for i := range hs {
		out[i].Name = hs[i].Name
		out[i].Metadata = map[string]any{key: hs[i].Slug}
	}
	return out
}
