// Package rebuilt covers one way to write an adapter or a bridge.
package rebuilt

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func anonymous(h *agentproto.ToolHandle) (all []agentproto.Degradation) {
	if h.Mutates {
		all = append(all, agentproto.Degradation{Field: "mutates", Reason: "no such flag"})
	}
	return all
}

func Rebuilt(h *agentproto.ToolHandle, r agentproto.HostResolvers) (t *quill.Tool, all []agentproto.Degradation) {
	for _, d := range anonymous(h) {
		all = append(all, agentproto.Degradation{Field: "tool." + d.Field, Reason: d.Reason, Handle: h.Slug})
	}
	return &quill.Tool{Name: h.Name}, all
}
