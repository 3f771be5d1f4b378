// Package wiped covers one way to write an adapter or a bridge.
package wiped

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func CarriedThenWiped(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := &quill.Param{Format: h.InputSchema.Format}
	switch p.Format { // want `loses`
	case "date-time", "enum":
	default:
		p.Format = ""
	}
	return &quill.Tool{Input: p}
}
