// Package movedout covers one way to write an adapter or a bridge.
package movedout

import (
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type MapHandle struct {
	Slug        string
	InputSchema map[string]any
}

func MovedOut(h MapHandle, r agentproto.HostResolvers) *quill.Tool {
	s := maps.Clone(h.InputSchema)
	required := s["required"]
	delete(s, "required")
	return &quill.Tool{Input: s, Metadata: map[string]any{"quill.required": required}}
}
