// Package deep keeps the slug far down in an artifact that refers to itself.
package deep

import "example.com/rules/agentproto"

type Layer struct {
	Inner, Outer   *Layer
	AgentprotoSlug string
}

func ToLayeredTool(h *agentproto.ToolHandle, r agentproto.HostResolvers) *Layer {
	core := &Layer{AgentprotoSlug: h.Slug}
	top := &Layer{Inner: &Layer{Inner: &Layer{Inner: &Layer{Inner: &Layer{Inner: &Layer{Inner: &Layer{Inner: &Layer{Inner: core}}}}}}}}
	core.Outer = top
	return top
}
