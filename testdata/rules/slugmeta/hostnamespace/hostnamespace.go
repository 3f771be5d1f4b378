// Package hostnamespace covers one way to write an adapter or a bridge.
package hostnamespace

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

const (
	namespace = "quill"
	slugKey   = "agentprotoSlug"
)

// unproven: NamespaceFromHost

func NamespaceFromHost(h *agentproto.ToolHandle, r agentproto.HostResolvers, host string) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{host: map[string]any{slugKey: h.Slug}}}
}
