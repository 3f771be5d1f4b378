// Package contextsink covers one way to write an adapter or a bridge.
package contextsink

import (
	"context"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type sinkKey struct{}

func SinkInContext(ctx context.Context, h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	switch h.Approval {
	case agentproto.ApprovalAlways:
		t.Confirm = true
	default:
		if sink, ok := ctx.Value(sinkKey{}).(*[]agentproto.Degradation); ok {
			*sink = append(*sink, agentproto.Degradation{Field: "approval", Reason: "no such gate", Handle: h.Slug})
		}
	}
	return t
}
