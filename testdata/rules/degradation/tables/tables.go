// Package tables translates by looking up in a map.
package tables

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

var formats = map[string]string{"uri": "link", "date": "day"}

func Fallback(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	kind, ok := formats[h.InputSchema.Format]
	if !ok { // want `loses h.InputSchema.Format when its value is not in the table`
		kind = "text"
	}
	return &quill.Tool{Input: &quill.Param{Kind: kind}}
}

func kindOf(format string) string {
	if kind, ok := map[string]string{"uri": "link"}[format]; ok { // want `not in the table`
		return kind
	}
	return "text"
}

func InHelper(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: &quill.Param{Kind: kindOf(h.InputSchema.Format)}}
}

func FallbackIfEmpty(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	kind := formats[h.InputSchema.Format]
	if kind == "" { // want `not in the table`
		kind = "text"
	}
	return &quill.Tool{Input: &quill.Param{Kind: kind}}
}

func Recorded(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	kind, ok := formats[h.InputSchema.Format]
	if !ok {
		r.Degraded(agentproto.Degradation{Field: "format", Reason: "unknown", Handle: h.Slug})
		kind = "text"
	}
	return &quill.Tool{Input: &quill.Param{Kind: kind}}
}

func RecordedUnlessEmpty(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	if kind, ok := formats[h.InputSchema.Format]; ok {
		p.Kind = kind
	} else if h.InputSchema.Format != "" {
		r.Degraded(agentproto.Degradation{Field: "format", Reason: "unknown", Handle: h.Slug})
	}
	return &quill.Tool{Input: p}
}

func PassedOn(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	kind := h.InputSchema.Format
	if renamed, ok := formats[kind]; ok {
		kind = renamed
	}
	return &quill.Tool{Input: &quill.Param{Kind: kind}}
}

type Level int

const (
	Low Level = iota
	High
)

type GatedHandle struct {
	Slug      string
	RiskLevel Level
}

var levels = map[Level]string{Low: "low", High: "high"}

func EveryConstant(h GatedHandle, r agentproto.HostResolvers) *quill.Tool {
	level, ok := levels[h.RiskLevel]
	if !ok {
		level = "high"
	}
	return &quill.Tool{Input: &quill.Param{Kind: level}}
}
