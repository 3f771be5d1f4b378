// Package visitor translates a schema with a cursor that knows its path.
package visitor

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type cursor struct {
	slug string
	path []string
	lost *[]agentproto.Degradation
}

func (c cursor) at(step string) cursor {
	c.path = append(slices.Clip(c.path), step)
	return c
}

func (c cursor) losef(format string, args ...any) {
	*c.lost = append(*c.lost, agentproto.Degradation{Field: strings.Join(c.path, "."), Reason: fmt.Sprintf(format, args...), Handle: c.slug})
}

func (c cursor) visit(s *agentproto.Schema, text func(cursor, *agentproto.Schema) string) *quill.Param {
	p := &quill.Param{Doc: s.Description}
	switch s.Type {
	case agentproto.KindString:
		p.Kind = text(c, s)
	case agentproto.KindArray:
		p.Kind, p.Elem = "list", c.at("items").visit(s.Items, text)
	case agentproto.KindObject:
		p.Kind, p.Fields = "record", make(map[string]*quill.Param, len(s.Properties))
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			p.Fields[name] = c.at(name).visit(s.Properties[name], text)
		}
	default:
		c.losef("type %q is sent as text", s.Type)
		p.Kind = "text"
	}
	return p
}

// hasty reports an unknown format only on a value that has no pattern to fall back on.
func hasty(c cursor, s *agentproto.Schema) string {
	switch s.Format { // want `loses .*Format`
	case "":
	case "date", "date-time":
		return "instant"
	default:
		if s.Pattern == "" {
			c.losef("format %q is not checked", s.Format)
		}
	}
	return "text"
}

func careful(c cursor, s *agentproto.Schema) string {
	switch s.Format {
	case "":
	case "date", "date-time":
		return "instant"
	default:
		c.losef("format %q is not checked", s.Format)
	}
	return "text"
}

func Tool(h *agentproto.ToolHandle, r agentproto.HostResolvers) (_ *quill.Tool, lost []agentproto.Degradation) {
	root := cursor{slug: h.Slug, lost: &lost}
	t := &quill.Tool{Name: h.Slug, Input: root.at("input").visit(h.InputSchema, hasty)}
	return t, lost
}

func ToolFixed(h *agentproto.ToolHandle, r agentproto.HostResolvers) (_ *quill.Tool, lost []agentproto.Degradation) {
	root := cursor{slug: h.Slug, lost: &lost}
	t := &quill.Tool{Name: h.Slug, Input: root.at("input").visit(h.InputSchema, careful)}
	return t, lost
}
