// Package refinedafter translates a type, and then looks at it again.
package refinedafter

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func kindOf(k agentproto.Kind) string {
	switch k { // want `silently loses`
	case agentproto.KindArray:
		return "list"
	case agentproto.KindObject:
		return "record"
	default:
		return "text"
	}
}

func BySwitch(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := &quill.Param{Kind: kindOf(h.InputSchema.Type)}
	switch h.InputSchema.Type {
	case agentproto.KindArray:
		p.Elem = new(quill.Param)
	case agentproto.KindObject:
		p.Fields = map[string]*quill.Param{}
	}
	return &quill.Tool{Input: p}
}

func ByIf(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch h.InputSchema.Type { // want `silently loses`
	case agentproto.KindArray:
		p.Kind = "list"
	default:
		p.Kind = "text"
	}
	if h.InputSchema.Type == agentproto.KindArray {
		p.Elem = new(quill.Param)
	}
	return &quill.Tool{Input: p}
}

func RecordedByIf(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch h.InputSchema.Type {
	case agentproto.KindArray:
		p.Kind = "list"
	default:
		p.Kind = "text"
	}
	if k := h.InputSchema.Type; k != agentproto.KindArray && k != agentproto.KindString {
		r.Degraded(agentproto.Degradation{Field: "type", Reason: "taken as text", Handle: h.Slug})
	}
	return &quill.Tool{Input: p}
}
