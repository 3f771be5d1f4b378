// Package postponed notes losses, or picks functions, and acts on them afterwards.
package postponed

import (
	"errors"
	"fmt"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func unsupported(s *agentproto.Schema, p *quill.Param) (names []string) {
	for name, property := range s.Properties {
		switch property.Type {
		case agentproto.KindString:
			p.Fields[name] = &quill.Param{Kind: "text"}
		default:
			names = append(names, name)
		}
	}
	return names
}

func NamesThenError(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	p := &quill.Param{Fields: map[string]*quill.Param{}}
	if names := unsupported(h.InputSchema, p); len(names) > 0 {
		return nil, fmt.Errorf("unsupported: %v", names)
	}
	return &quill.Tool{Input: p}, nil
}

func FallbackThenCounted(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	var kinds []string
	for _, property := range h.InputSchema.Properties {
		switch property.Type { // want `silently loses`
		case agentproto.KindNumber:
			kinds = append(kinds, "float")
		default:
			kinds = append(kinds, "text")
		}
	}
	if len(kinds) == 0 {
		return nil, errors.New("no parameters")
	}
	return &quill.Tool{Tags: kinds}, nil
}

func ErrorNeverRead(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	var c struct {
		kind string
		err  error
	}
	switch h.InputSchema.Type { // want `silently loses`
	case agentproto.KindString:
		c.kind = "text"
	default:
		c.err = errors.New("unsupported")
	}
	return &quill.Tool{Input: &quill.Param{Kind: c.kind}}, nil
}

func text() *quill.Param   { return &quill.Param{Kind: "text"} }
func toggle() *quill.Param { return &quill.Param{Kind: "toggle"} }

func PickedConstructor(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	build := text
	switch h.InputSchema.Type { // want `silently loses`
	case agentproto.KindBoolean:
		build = toggle
	}
	return &quill.Tool{Input: build()}
}
