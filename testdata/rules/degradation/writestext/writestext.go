// Package writestext covers one way to write an adapter or a bridge.
package writestext

import (
	"bytes"
	"fmt"

	"example.com/rules/agentproto"
	"example.com/rules/plank"
)

func WritesText(h *agentproto.ToolHandle, r agentproto.HostResolvers) plank.Tool {
	var buf bytes.Buffer
	for name, s := range h.InputSchema.Properties {
		switch s.Type { // want `loses`
		case agentproto.KindString:
			fmt.Fprintf(&buf, "%s: str\n", name)
		case agentproto.KindNumber:
			fmt.Fprintf(&buf, "%s: num\n", name)
		}
	}
	return plank.Tool{Schema: buf.Bytes()}
}
