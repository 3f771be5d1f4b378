// Package rulechain covers one way to write an adapter or a bridge.
package rulechain

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type kindRule interface {
	apply(*agentproto.Schema, *quill.Param) bool
}

type textRule struct{}

func (textRule) apply(s *agentproto.Schema, p *quill.Param) bool {
	switch s.Format {
	case "date":
		p.Kind = "day"
	case "uri":
		p.Kind = "link"
	default:
		return false
	}
	return true
}

func ChainOfRules(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	for _, rule := range []kindRule{textRule{}} {
		if rule.apply(h.InputSchema, p) {
			return &quill.Tool{Input: p}
		}
	}
	r.Degraded(agentproto.Degradation{Field: "format", Reason: "no rule applies", Handle: h.Slug})
	return &quill.Tool{Input: p}
}
