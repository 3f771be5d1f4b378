// Package untypedclone edits a recursive copy of decoded JSON.
package untypedclone

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func cloneAny(v any) any {
	switch v := v.(type) {
	case map[string]any:
		m := make(map[string]any, len(v))
		for k, e := range v {
			m[k] = cloneAny(e)
		}
		return m
	case []any:
		s := make([]any, len(v))
		for i, e := range v {
			s[i] = cloneAny(e)
		}
		return s
	}
	return v
}

// UntypedClone edits a recursive copy of decoded JSON.
func UntypedClone(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := cloneAny(h.Metadata).(map[string]any)
	delete(m["ui"].(map[string]any), "k")
	return &quill.Tool{Name: h.Slug}
}
