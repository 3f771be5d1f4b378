// Package outcome carries degradations beside each translated value.
package outcome

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type outcome[T any] struct {
	value T
	lost  []agentproto.Degradation
}

func exact[T any](v T) outcome[T] { return outcome[T]{value: v} }

func lossy[T any](v T, slug, field, reason string) outcome[T] {
	return outcome[T]{v, []agentproto.Degradation{{Field: field, Reason: reason, Handle: slug}}} // want `^Tool throws a Degradation away`
}

func (o outcome[T]) drain(into *[]agentproto.Degradation) T {
	*into = append(*into, o.lost...)
	return o.value
}

func gate(slug string, class agentproto.Approval) outcome[bool] {
	switch class {
	case agentproto.ApprovalAuto:
		return exact(false)
	case agentproto.ApprovalAlways:
		return exact(true)
	}
	return lossy(true, slug, "approval", "every call asks for approval")
}

func param(slug, name string, s *agentproto.Schema) outcome[*quill.Param] {
	if s.Type == agentproto.KindString {
		return exact(&quill.Param{Kind: "text", Choices: s.Enum})
	} else if s.Type == agentproto.KindNumber {
		return exact(&quill.Param{Kind: "float", Min: s.Minimum})
	}
	return lossy(&quill.Param{Kind: "json"}, slug, name, "nested values are not checked")
}

func fields(h *agentproto.ToolHandle) (all outcome[map[string]*quill.Param]) {
	all.value = map[string]*quill.Param{}
	for name, s := range h.InputSchema.Properties {
		all.value[name] = param(h.Slug, name, s).drain(&all.lost)
	}
	return all
}

// Tool takes the gate's value and leaves its degradations behind.
func Tool(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	var lost []agentproto.Degradation
	t := &quill.Tool{Name: h.Slug, Input: fields(h).drain(&lost)}
	t.Confirm = gate(h.Slug, h.Approval).value
	return t, lost
}

// ToolFixed drains both.
func ToolFixed(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	var lost []agentproto.Degradation
	t := &quill.Tool{Name: h.Slug, Input: fields(h).drain(&lost)}
	t.Confirm = gate(h.Slug, h.Approval).drain(&lost)
	return t, lost
}
