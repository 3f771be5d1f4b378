// Package setifabsent covers one way to write an adapter or a bridge.
package setifabsent

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
	"example.com/rules/slugmeta/helpers/stamp"
)

func setDefault(m map[string]any, key string, value any) {
	if _, ok := m[key]; !ok {
		m[key] = value
	}
}

func SetIfAbsent(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{}
	setDefault(meta, stamp.Key, h.Slug)
	setDefault(meta, stamp.Key, h.Name)
	return &quill.Tool{Metadata: meta}
}
