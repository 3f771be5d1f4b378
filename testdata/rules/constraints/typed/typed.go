// Package typed copies a typed schema field by field.
package typed

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/plank"
	"example.com/rules/quill"
)

func scalar(s *agentproto.Schema) *quill.Param {
	return &quill.Param{Kind: string(s.Type), Format: s.Format, Pattern: s.Pattern, Choices: slices.Clone(s.Enum), Min: s.Minimum}
}

func deep(s *agentproto.Schema, leaf func(*agentproto.Schema) *quill.Param) *quill.Param {
	if s == nil {
		return nil
	}
	p := leaf(s)
	p.Required, p.Elem, p.Fields = s.Required, deep(s.Items, leaf), map[string]*quill.Param{}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		p.Fields[name] = deep(s.Properties[name], leaf)
	}
	return p
}

func Complete(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: deep(h.InputSchema(), scalar)}
}

func NoBounds(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool { // want `drops (pattern and minimum|minimum and pattern) from`
	return &quill.Tool{Input: deep(h.InputSchema(), func(s *agentproto.Schema) *quill.Param {
		return &quill.Param{Kind: string(s.Type), Format: s.Format, Choices: s.Enum}
	})}
}

func BoundsReported(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: deep(h.InputSchema(), func(s *agentproto.Schema) *quill.Param {
		if s.Minimum != nil || s.Pattern != "" {
			r.Degraded(agentproto.Degradation{Field: "input", Reason: "bounds are not supported", Handle: h.Slug()})
		}
		return &quill.Param{Kind: string(s.Type), Format: s.Format, Choices: s.Enum}
	})}
}

func BoundsInProse(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: deep(h.InputSchema(), func(s *agentproto.Schema) *quill.Param {
		var doc strings.Builder
		if s.Minimum != nil {
			fmt.Fprintf(&doc, "at least %g ", *s.Minimum)
		}
		doc.WriteString(s.Pattern)
		return &quill.Param{Kind: string(s.Type), Format: s.Format, Choices: s.Enum, Doc: doc.String()}
	})}
}

func Flat(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool { // want `drops items from`
	root := h.InputSchema()
	p := &quill.Param{Required: root.Required, Fields: map[string]*quill.Param{}}
	for name, s := range root.Properties {
		p.Fields[name] = scalar(s)
	}
	return &quill.Tool{Input: p}
}

func Worklist(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool {
	type job struct {
		from *agentproto.Schema
		to   *quill.Param
	}
	root := new(quill.Param)
	for todo := []job{{h.InputSchema(), root}}; len(todo) > 0; todo = todo[1:] {
		from, to := todo[0].from, todo[0].to
		*to = *scalar(from)
		to.Required, to.Fields = from.Required, map[string]*quill.Param{}
		if from.Items != nil {
			to.Elem = new(quill.Param)
			todo = append(todo, job{from.Items, to.Elem})
		}
		for name, child := range from.Properties {
			to.Fields[name] = new(quill.Param)
			todo = append(todo, job{child, to.Fields[name]})
		}
	}
	return &quill.Tool{Input: root}
}

func putIf[T comparable](m map[string]any, key string, v T) {
	var zero T
	if v != zero {
		m[key] = v
	}
}

func IntoMap(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool { // want `drops required from`
	var walk func(*agentproto.Schema) map[string]any
	walk = func(s *agentproto.Schema) map[string]any {
		if s == nil {
			return nil
		}
		props := map[string]any{}
		for name, child := range s.Properties {
			props[name] = walk(child)
		}
		m := map[string]any{"properties": props, "items": walk(s.Items), "enum": s.Enum}
		putIf(m, "type", s.Type)
		putIf(m, "format", s.Format)
		putIf(m, "pattern", s.Pattern)
		putIf(m, "minimum", s.Minimum)
		return m
	}
	return &quill.Tool{Input: walk(h.InputSchema())}
}

func StructCopy(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool {
	s := *h.InputSchema()
	s.Title = h.Slug()
	return &quill.Tool{Input: &s}
}

func KeywordZeroedInCopy(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool {
	s := *h.InputSchema()
	s.Required = nil // want `required`
	return &quill.Tool{Input: &s}
}

type wireSchema agentproto.Schema

func Converted(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: (*wireSchema)(h.InputSchema())}
}

func Encoded(h agentproto.DefinitionHandle, r agentproto.HostResolvers) (plank.Tool, error) {
	var buf bytes.Buffer
	err := json.NewEncoder(&buf).Encode(h.InputSchema())
	return plank.Tool{Schema: buf.Bytes()}, err
}

func OnlyItsDescription(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool { // want `InputSchema`
	return &quill.Tool{Description: h.InputSchema().Description}
}

func InputWholeOutputNot(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `from h.OutputSchema`
	return &quill.Tool{Input: h.InputSchema, Output: scalar(h.OutputSchema), Writes: h.Mutates, Confirm: h.Approval != ""}
}

func OneFindingForAll(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `never reads h.OutputSchema and h.Approval, and drops .*items`
	return &quill.Tool{Input: scalar(h.InputSchema), Writes: h.Mutates}
}

type Node struct {
	Type     string
	Default  any
	Examples []any
	Ref      string
	AnyOf    []Node
	Defs     map[string]Node
}

type UnionHandle struct {
	Slug        string
	InputSchema Node
}

func union(n Node) map[string]any {
	var alternatives []any
	for i := range n.AnyOf {
		alternatives = append(alternatives, union(n.AnyOf[i]))
	}
	return map[string]any{"type": n.Type, "$ref": n.Ref, "anyOf": alternatives}
}

func NoDefinitions(h UnionHandle, r agentproto.HostResolvers) *quill.Tool { // want `drops \$defs from`
	return &quill.Tool{Input: union(h.InputSchema)}
}

func WithDefinitions(h UnionHandle, r agentproto.HostResolvers) *quill.Tool {
	m := union(h.InputSchema)
	m["$defs"] = h.InputSchema.Defs
	return &quill.Tool{Input: m}
}
