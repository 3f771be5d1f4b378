// Package mapkey covers one way to write an adapter or a bridge.
package mapkey

import (
	"cmp"
	"maps"
	"slices"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func noGate(h *agentproto.ToolHandle) agentproto.Degradation {
	return agentproto.Degradation{Field: "approval", Reason: "no such gate", Handle: h.Slug}
}

func gate(h *agentproto.ToolHandle, record func(agentproto.Degradation)) *quill.Tool {
	t := new(quill.Tool)
	switch h.Approval {
	case agentproto.ApprovalAuto:
	case agentproto.ApprovalAlways:
		t.Confirm = true
	default:
		record(noGate(h))
	}
	return t
}

func Deduplicated(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, []agentproto.Degradation) {
	seen := map[agentproto.Degradation]bool{}
	t := gate(h, func(d agentproto.Degradation) { seen[d] = true })
	return t, slices.SortedFunc(maps.Keys(seen), func(a, b agentproto.Degradation) int { return cmp.Compare(a.Field, b.Field) })
}
