// Package picked gives every artifact the slug of one handle.
package picked

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// unproven: First

func First(hs []*agentproto.ToolHandle, r agentproto.HostResolvers) (tools []*quill.Tool) {
	for range hs {
		tools = append(tools, &quill.Tool{Metadata: map[string]any{"quill.agentprotoSlug": hs[0].Slug}})
	}
	return tools
}
