// Package helpers marks functions that only look like adapters.
package helpers

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

//adaptlint:helper it builds one part of a tool
func Params(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Param {
	return &quill.Param{Doc: h.Description}
}

/* want `gives no reason` */ //adaptlint:helper
func Unexplained(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Param {
	return &quill.Param{Doc: h.Description}
}
