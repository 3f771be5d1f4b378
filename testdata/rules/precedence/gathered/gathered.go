// Package gathered covers one way to write an adapter or a bridge.
package gathered

import (
	"cmp"
	"log/slog"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Options struct {
	Name, Description string
	InputSchema       *agentproto.Schema
	Logger            *slog.Logger
}

func Gathered(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	var clashes []string
	if o.Name != h.Name {
		clashes = append(clashes, "name")
	}
	if o.Description != h.Description {
		clashes = append(clashes, "description")
	}
	if len(clashes) > 0 {
		slog.Warn("ignored: " + strings.Join(clashes, ", "))
	}
	return &quill.Tool{Name: cmp.Or(h.Name, o.Name), Description: cmp.Or(h.Description, o.Description)}
}
