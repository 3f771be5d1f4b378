// Package chainunset covers one way to write an adapter or a bridge.
package chainunset

import (
	"errors"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func ChainThatFails(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	p := new(quill.Param)
	if f := h.InputSchema.Format; f == "date" {
		p.Kind = "instant"
	} else if f == "uri" {
		p.Kind = "link"
	} else if f != "" {
		return nil, errors.New("unknown format")
	}
	return &quill.Tool{Input: p}, nil
}
