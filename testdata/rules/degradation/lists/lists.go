// Package lists loses some of the Degradations that one statement makes.
package lists

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func lose(s *agentproto.Schema, slug string) []agentproto.Degradation {
	if s.Pattern == "" {
		return nil
	}
	return []agentproto.Degradation{{Field: "pattern", Reason: "unsupported", Handle: slug}}
}

func Overwritten(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	var lost []agentproto.Degradation
	for _, p := range h.InputSchema.Properties { // want `throws a Degradation away`
		lost = lose(p, h.Slug)
	}
	return &quill.Tool{}, lost
}

func Gathered(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	var lost []agentproto.Degradation
	for _, p := range h.InputSchema.Properties {
		lost = append(lost, lose(p, h.Slug)...)
	}
	return &quill.Tool{}, lost
}

func forgetful(s *agentproto.Schema, slug string) (*quill.Param, []agentproto.Degradation) {
	p, lost := &quill.Param{Fields: map[string]*quill.Param{}}, lose(s, slug)
	for name, property := range s.Properties {
		field, more := forgetful(property, slug)
		p.Fields[name], lost = field, append(lost, more...)
	}
	if s.Items != nil {
		p.Elem, _ = forgetful(s.Items, slug) // want `throws a Degradation away`
	}
	return p, lost
}

func OneCallDiscards(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	p, lost := forgetful(h.InputSchema, h.Slug)
	return &quill.Tool{Input: p}, lost
}

func collect(s *agentproto.Schema, slug string, lost *[]agentproto.Degradation) {
	*lost = append(*lost, lose(s, slug)...)
	for _, property := range s.Properties {
		collect(property, slug, lost)
	}
	if s.Items != nil {
		var scratch []agentproto.Degradation
		collect(s.Items, slug, &scratch) // want `throws a Degradation away`
	}
}

func OneCollectorUnread(h *agentproto.ToolHandle, r agentproto.HostResolvers) (_ *quill.Tool, lost []agentproto.Degradation) {
	collect(h.InputSchema, h.Slug, &lost)
	return &quill.Tool{}, lost
}

func merge(s *agentproto.Schema, slug string, lost *[]agentproto.Degradation) {
	*lost = append(*lost, lose(s, slug)...)
	if s.Items != nil {
		var inner []agentproto.Degradation
		merge(s.Items, slug, &inner)
		*lost = append(*lost, inner...)
	}
}

func CollectorsMerged(h *agentproto.ToolHandle, r agentproto.HostResolvers) (_ *quill.Tool, lost []agentproto.Degradation) {
	merge(h.InputSchema, h.Slug, &lost)
	return &quill.Tool{}, lost
}

func HandleSetTooLate(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	d := agentproto.Degradation{Field: "pattern", Reason: "unsupported"} // want `without Handle`
	r.Degraded(d)
	d.Handle = h.Slug
	return &quill.Tool{}, []agentproto.Degradation{d}
}

func HandleSetInTime(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	d := agentproto.Degradation{Field: "pattern", Reason: "unsupported"}
	d.Handle = h.Slug
	r.Degraded(d)
	return &quill.Tool{}, []agentproto.Degradation{d}
}
