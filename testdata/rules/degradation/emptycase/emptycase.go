// Package emptycase has chains in which one of two cases is the empty string.
package emptycase

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func Silent(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch format := h.InputSchema.Format; { // want `silently loses h.InputSchema.Format`
	case format == "":
	case format == "date":
		p.Format = "day"
	}
	return &quill.Tool{Input: p}
}

func Recorded(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	if format := h.InputSchema.Format; format == "date" {
		p.Format = "day"
	} else if format != "" {
		r.Degraded(agentproto.Degradation{Field: "format", Reason: "unknown", Handle: h.Slug})
	}
	return &quill.Tool{Input: p}
}

func Unrelated(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	if s := h.InputSchema; s.Pattern != "" {
		p.Pattern = s.Pattern
	} else if s.Format == "date" {
		p.Pattern = "[0-9-]+"
	}
	return &quill.Tool{Input: p}
}
