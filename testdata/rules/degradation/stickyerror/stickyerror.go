// Package stickyerror covers one way to write an adapter or a bridge.
package stickyerror

import (
	"errors"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

var errKind = errors.New("unsupported kind")

type converter struct{ err error }

func (c *converter) convert(s *agentproto.Schema) *quill.Param {
	switch s.Type {
	case agentproto.KindString:
		return &quill.Param{Kind: "text"}
	case agentproto.KindArray:
		return &quill.Param{Kind: "list", Elem: c.convert(s.Items)}
	default:
		if c.err == nil {
			c.err = errKind
		}
		return nil
	}
}

func StickyError(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	var c converter
	in, out := c.convert(h.InputSchema), c.convert(h.OutputSchema)
	if c.err != nil {
		return nil, c.err
	}
	return &quill.Tool{Input: in, Output: out}, nil
}
