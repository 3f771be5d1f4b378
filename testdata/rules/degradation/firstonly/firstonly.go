// Package firstonly collects degradations, and reports some or all of them.
package firstonly

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func First(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var lost []agentproto.Degradation
	for name := range h.InputSchema.Properties {
		lost = append(lost, agentproto.Degradation{Field: name, Reason: "no arguments", Handle: h.Slug})
	}
	if len(lost) > 0 {
		r.Degraded(lost[0])
	}
	return &quill.Tool{} // want `throws a Degradation away`
}

func All(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var lost []agentproto.Degradation
	for name := range h.InputSchema.Properties {
		lost = append(lost, agentproto.Degradation{Field: name, Reason: "no arguments", Handle: h.Slug})
	}
	for i := range lost {
		r.Degraded(lost[i])
	}
	return &quill.Tool{}
}
