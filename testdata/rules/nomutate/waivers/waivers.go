// Package waivers waives findings in each place that a waiver can go.
package waivers

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// SameLine waives one write of two.
func SameLine(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Name = "" //adaptlint:ignore nomutate scratch space

	h.Revision = 0 // want `Revision`
	return &quill.Tool{Name: h.Slug}
}

// LineAbove waives from above.
func LineAbove(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	//adaptlint:ignore purity,nomutate scratch space
	h.Name = ""
	return &quill.Tool{Name: h.Slug}
}

// OtherRule waives the wrong analyzer.
func OtherRule(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	//adaptlint:ignore purity scratch space
	h.Name = "" // want `Name`
	return &quill.Tool{Name: h.Slug}
}

func bump(h *agentproto.ToolHandle) {
	h.Revision++ // want `Revision`
}

// Excused is waived as a whole.
//
//adaptlint:ignore nomutate revisions count projections
func Excused(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	bump(h)
	h.Name = ""
	return &quill.Tool{Name: h.Slug}
}

// NotExcused shares a helper with Excused but not its waiver.
func NotExcused(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	bump(h)
	return &quill.Tool{Name: h.Slug}
}
