// Package guardedclone edits a recursive typed clone.
package guardedclone

import (
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func cloneThenDescend(s *agentproto.Schema) *agentproto.Schema {
	if s == nil {
		return nil
	}
	c := *s
	c.Properties = maps.Clone(s.Properties)
	for name, p := range c.Properties {
		c.Properties[name] = cloneThenDescend(p)
	}
	if s.Items != nil {
		c.Items = cloneThenDescend(s.Items)
	}
	return &c
}

// Overwritten edits a child of a copy that replaced each child in turn.
func Overwritten(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := cloneThenDescend(h.InputSchema)
	for _, p := range s.Properties {
		p.Title = ""
	}
	return &quill.Tool{Input: s}
}

// GuardedField edits a field that was copied whenever it was set.
func GuardedField(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := cloneThenDescend(h.InputSchema)
	if s.Items != nil {
		s.Items.Title = ""
	}
	return &quill.Tool{Input: s}
}

// SharedPointer writes through the one pointer that the copy shares.
func SharedPointer(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := cloneThenDescend(h.InputSchema)
	*s.Minimum = 0 // want `Minimum`
	return &quill.Tool{Input: s}
}
