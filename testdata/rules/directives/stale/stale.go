// Package stale has waivers that waive nothing.
package stale

import (
	"log"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// Above has one on the line above.
func Above(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	//adaptlint:ignore nomutate once sorted in place // want `nomutate`
	log.Print(h.Tags)
	return &quill.Tool{Name: h.Slug}
}

// TooFar has one two lines above the write.
func TooFar(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	//adaptlint:ignore nomutate the name is scratch space // want `nomutate`
	log.Print(h.Tags)
	h.Name = ""
	return &quill.Tool{Name: h.Slug}
}
