// Package tabledefault covers one way to write an adapter or a bridge.
package tabledefault

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

var formats = map[string]string{"uri": "link"}

func TableInDefault(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := new(quill.Param)
	switch format := h.InputSchema.Format; format { // want `loses`
	case "date":
		p.Kind = "day"
	default:
		p.Kind = formats[format]
	}
	return &quill.Tool{Input: p}
}
