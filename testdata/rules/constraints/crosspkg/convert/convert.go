// Package convert translates schemas for adapters in other packages.
package convert

import (
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// Walk calls visit on s and on every schema in it.
func Walk(path string, s *agentproto.Schema, visit func(string, *agentproto.Schema)) {
	if s == nil {
		return
	}
	visit(path, s)
	Walk(path+"[]", s.Items, visit)
	for name, child := range s.Properties {
		Walk(path+"."+name, child, visit)
	}
}

// Lossy keeps the structure only.
func Lossy(s *agentproto.Schema) *quill.Param {
	p := &quill.Param{Kind: string(s.Type), Required: s.Required, Fields: map[string]*quill.Param{}}
	if s.Items != nil {
		p.Elem = Lossy(s.Items)
	}
	for name, child := range s.Properties {
		p.Fields[name] = Lossy(child)
	}
	return p
}

// Clone copies every field but Pattern.
func Clone(s *agentproto.Schema) *agentproto.Schema {
	if s == nil {
		return nil
	}
	c := &agentproto.Schema{Type: s.Type, Format: s.Format, Enum: s.Enum, Minimum: s.Minimum, Required: s.Required, Items: Clone(s.Items)}
	c.Properties = maps.Clone(s.Properties)
	for name, child := range c.Properties {
		c.Properties[name] = Clone(child)
	}
	return c
}

// Relax returns a copy that allows any property.
func Relax(schema map[string]any) map[string]any {
	out := maps.Clone(schema)
	delete(out, "additionalProperties")
	return out
}
