// Package loggedbyfield covers one way to write an adapter or a bridge.
package loggedbyfield

import (
	"log"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func lost(h *agentproto.ToolHandle, field string) agentproto.Degradation {
	return agentproto.Degradation{Field: field, Reason: "not supported", Handle: h.Slug}
}

func LoggedByField(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	switch h.Approval {
	case agentproto.ApprovalAlways:
		t.Confirm = true
	default:
		d := lost(h, "approval")
		log.Printf("%s: %s: %s", d.Handle, d.Field, d.Reason)
	}
	return t
}
