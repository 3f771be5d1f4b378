// Package rewriting runs passes over a recursive copy of a schema.
//
// No adapter here may have an outside input. To follow one, the set-up code of the whole
// package is searched, and this copy uses up the budget for that: see the stress tests.
package rewriting

import (
	"maps"
	"slices"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// A pass rewrites one node of a schema for a host that wants every property listed.
type pass interface{ apply(*agentproto.Schema) }

type requireAll struct{}

func (requireAll) apply(s *agentproto.Schema) { s.Required = slices.Sorted(maps.Keys(s.Properties)) }

type foldFormat struct{ prefix string }

func (f foldFormat) apply(s *agentproto.Schema) {
	if s.Format != "" {
		s.Description, s.Format = s.Description+f.prefix+s.Format, ""
	}
}

// orderChoices makes the output stable, in the slice that the node came with.
type orderChoices struct{}

func (orderChoices) apply(s *agentproto.Schema) {
	slices.Sort(s.Enum) // want `Enum`
}

// orderedChoices gives the node a slice of its own.
type orderedChoices struct{}

func (orderedChoices) apply(s *agentproto.Schema) { s.Enum = slices.Sorted(slices.Values(s.Enum)) }

type pipeline []pass

func (p pipeline) rewrite(s *agentproto.Schema) *agentproto.Schema {
	if s == nil {
		return nil
	}
	node := *s
	node.Items = p.rewrite(s.Items)
	if len(s.Properties) > 0 {
		node.Properties = make(map[string]*agentproto.Schema, len(s.Properties))
		for name, child := range s.Properties {
			node.Properties[name] = p.rewrite(child)
		}
	}
	for _, step := range p {
		step.apply(&node)
	}
	return &node
}

// ToStrictTool reorders the handle's enums.
func ToStrictTool(h *agentproto.ToolHandle) *quill.Tool {
	passes := pipeline{requireAll{}, foldFormat{"; format: "}, orderChoices{}}
	return &quill.Tool{Name: h.Slug, Input: passes.rewrite(h.InputSchema)}
}

// ToStableTool leaves them alone.
func ToStableTool(h *agentproto.ToolHandle) *quill.Tool {
	passes := pipeline{requireAll{}, foldFormat{"; format: "}, orderedChoices{}}
	return &quill.Tool{Name: h.Slug, Input: passes.rewrite(h.InputSchema)}
}
