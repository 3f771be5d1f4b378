// Package callbackargs hands out a callback together with a part of the handle.
package callbackargs

import (
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type WalkResolvers struct {
	Walk func(root *agentproto.Schema, visit func(*agentproto.Schema))
	Each func(labels map[string]string, visit func(map[string]string))
}

func Edits(h *agentproto.ToolHandle, r WalkResolvers) *quill.Tool {
	r.Walk(h.InputSchema, func(s *agentproto.Schema) {
		s.Title = "" // want `h.InputSchema.Title`
	})
	return &quill.Tool{}
}

func Reads(h *agentproto.ToolHandle, r WalkResolvers) *quill.Tool {
	t := &quill.Tool{}
	r.Walk(h.InputSchema, func(s *agentproto.Schema) { t.Description += s.Title })
	return t
}

func EditsCopy(h *agentproto.ToolHandle, r WalkResolvers) *quill.Tool {
	r.Each(maps.Clone(h.Labels), func(labels map[string]string) { delete(labels, "internal") })
	return &quill.Tool{}
}
