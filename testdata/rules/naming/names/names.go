// Package names names adapters well and badly.
package names

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// ToQuillTool, like the next three, is named for its host and doctype.
func ToQuillTool(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: h.Slug}
}
func BuildQuillAgent(h *agentproto.AgentHandle) *quill.Agent { return &quill.Agent{Name: h.Slug} }
func MakeQuillProcessor(h *agentproto.ProcessorHandle) *quill.Processor {
	return &quill.Processor{Name: h.Slug}
}
func ToQuillTools(hs []*agentproto.ToolHandle, r agentproto.HostResolvers) []*quill.Tool { return nil }

// convert is unexported.
func convert(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: h.Slug}
}

// Describe is no adapter.
func Describe(h *agentproto.ToolHandle, r agentproto.HostResolvers) string { return h.Slug }

// Convert has no verb of the three.
func Convert(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `not named`
	return &quill.Tool{Name: h.Slug}
}

// ToTool has no host.
func ToTool(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `not named`
	return &quill.Tool{Name: h.Slug}
}

// ToQuill has no doctype.
func ToQuill(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `not named`
	return &quill.Tool{Name: h.Slug}
}

// TotalQuillTool only starts like one.
func TotalQuillTool(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `not named`
	return &quill.Tool{Name: h.Slug}
}

type Host struct{ r agentproto.HostResolvers }

// Project is a method.
func (Host) Project(h *agentproto.ToolHandle) *quill.Tool { return &quill.Tool{Name: h.Slug} } // want `not named`

// ToMCPTool has an initialism for a host.
func ToMCPTool[H agentproto.DefinitionHandle](h H) *quill.Tool { return &quill.Tool{Name: h.Slug()} }

// ToA2AAgent has a digit in its host.
func (Host) ToA2AAgent(h *agentproto.AgentHandle) *quill.Agent { return &quill.Agent{Name: h.Slug} }

// NewQuillTool has another verb.
var NewQuillTool = func(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `not named`
	return &quill.Tool{Name: h.Slug}
}

// Legacy keeps its name.
//
//adaptlint:ignore naming the name is public API
func Legacy(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: h.Slug}
}

// Factory returns an adapter that has no name.
func Factory() agentproto.Adapter[*agentproto.ToolHandle, *quill.Tool] {
	return func(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
		return &quill.Tool{Name: h.Slug}
	}
}
