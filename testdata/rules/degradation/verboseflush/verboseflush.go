// Package verboseflush covers one way to write an adapter or a bridge.
package verboseflush

import (
	"log/slog"

	"example.com/rules/agentproto"
	"example.com/rules/degradation/collectors/loss"
	"example.com/rules/quill"
)

func OnlyCounted(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	in, lost := loss.Kind(h.Slug, h.InputSchema.Type) // want `throws a Degradation away`
	slog.Info("adapted", "losses", len(lost))
	return &quill.Tool{Input: in}
}

func FlushedWhenVerbose(h *agentproto.ToolHandle, r agentproto.HostResolvers, verbose bool) *quill.Tool {
	in, lost := loss.Kind(h.Slug, h.InputSchema.Type) // want `throws a Degradation away|loses`
	if verbose {
		for _, d := range lost {
			r.Degraded(d)
		}
	}
	return &quill.Tool{Input: in}
}
