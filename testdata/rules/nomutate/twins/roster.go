package twins

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// A roster narrows down the tools that an agent may be offered.
type roster struct {
	tools   []*agentproto.ToolHandle
	skipped []string
}

// drop takes one tool out by moving the last into its place.
func (ro *roster) drop(i int) {
	last := len(ro.tools) - 1
	ro.skipped = append(ro.skipped, ro.tools[i].Slug)
	ro.tools[i] = ro.tools[last] // want `Tools`
	ro.tools = ro.tools[:last]
}

func (ro *roster) readOnly() *roster {
	for i := len(ro.tools) - 1; i >= 0; i-- {
		if ro.tools[i].Mutates {
			ro.drop(i)
		}
	}
	return ro
}

func (ro *roster) agent(slug string, report func(agentproto.Degradation)) *quill.Agent {
	a := &quill.Agent{Name: slug}
	for _, tool := range ro.tools {
		a.Tools = append(a.Tools, &quill.Tool{Name: tool.Slug, Input: tool.InputSchema})
	}
	for _, name := range ro.skipped {
		report(agentproto.Degradation{Handle: slug, Field: "tools." + name, Reason: "the preview is read-only"})
	}
	return a
}

// MakePreviewAgent shuffles the handle's list of tools as it narrows it.
func MakePreviewAgent(h agentproto.AgentHandle, r agentproto.HostResolvers) *quill.Agent {
	ro := roster{tools: h.Tools}
	return ro.readOnly().agent(h.Slug, r.Degraded)
}

// MakeReadOnlyAgent narrows a list of its own.
func MakeReadOnlyAgent(h agentproto.AgentHandle, r agentproto.HostResolvers) *quill.Agent {
	ro := roster{tools: make([]*agentproto.ToolHandle, len(h.Tools))}
	copy(ro.tools, h.Tools)
	return ro.readOnly().agent(h.Slug, r.Degraded)
}
