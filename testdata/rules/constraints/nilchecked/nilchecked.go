// Package nilchecked covers one way to write an adapter or a bridge.
package nilchecked

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func OnlyNilChecked(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { // want `InputSchema`
	t := &quill.Tool{Output: h.OutputSchema, Writes: h.Mutates, Confirm: h.Approval != ""}
	if h.InputSchema != nil {
		t.Input = map[string]any{"type": "object"}
	}
	return t
}
