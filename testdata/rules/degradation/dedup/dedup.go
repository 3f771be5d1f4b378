// Package dedup covers one way to write an adapter or a bridge.
package dedup

import (
	"slices"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type report struct {
	slug string
	all  []agentproto.Degradation
}

func (r *report) add(field, reason string) {
	r.all = append(r.all, agentproto.Degradation{Field: field, Reason: reason, Handle: r.slug})
}

func (r *report) once(field, reason string) {
	if !slices.ContainsFunc(r.all, func(d agentproto.Degradation) bool { return d.Field == field }) {
		r.add(field, reason)
	}
}

func RecordedOnce(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	rep, kinds := &report{slug: h.Slug}, map[string]string{}
	for name, s := range h.InputSchema.Properties {
		switch s.Type {
		case agentproto.KindString:
			kinds[name] = "text"
		default:
			rep.once("type", "only text")
		}
	}
	return &quill.Tool{Input: kinds}, rep.all
}
