// Package nesting has another package encode types that lie within each other.
package nesting

import (
	"example.com/rules/agentproto"
	"example.com/rules/nocreds/nesting/shapes"
	"example.com/rules/quill"
)

func Deep(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	data, _ := shapes.Deep() // want `TOKEN`
	return &quill.Tool{Input: data}
}

func Keyed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	data, _ := shapes.Keyed() // want `TOKEN`
	return &quill.Tool{Input: data}
}

// unproven: TooDeep
func TooDeep(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	data, _ := shapes.TooDeep()
	return &quill.Tool{Input: data}
}
