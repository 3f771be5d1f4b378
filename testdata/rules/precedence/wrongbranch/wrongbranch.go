// Package wrongbranch covers one way to write an adapter or a bridge.
package wrongbranch

import (
	"cmp"
	"log/slog"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Options struct {
	Name, Description string
	InputSchema       *agentproto.Schema
	Logger            *slog.Logger
}

func WarnsOnlyOnFallback(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	name := h.Name
	if name == "" {
		name = o.Name // want `without a warning`
		slog.Info("using the host's name", "value", name)
	}
	return &quill.Tool{Name: name}
}

func WarnsWhenEqual(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	host := o.Name // want `without a warning`
	if host == h.Name {
		r.Warn("name", "ignored")
	}
	return &quill.Tool{Name: cmp.Or(h.Name, host)}
}
