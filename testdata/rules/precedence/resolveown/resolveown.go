// Package resolveown covers one way to write an adapter or a bridge.
package resolveown

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func ResolvesOwnValue(h *agentproto.AgentHandle, r agentproto.HostResolvers) (*quill.Agent, error) {
	text, err := r.ResolveRef(h.Description)
	return &quill.Agent{Description: text}, err
}
