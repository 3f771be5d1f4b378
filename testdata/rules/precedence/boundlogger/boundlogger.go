// Package boundlogger names the field when it makes the logger.
package boundlogger

import (
	"cmp"
	"log/slog"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Options struct{ Name string }

func Bound(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	logger := slog.With("field", "name")
	if o.Name != h.Name {
		logger.Warn("ignoring the host's value")
	}
	return &quill.Tool{Name: cmp.Or(h.Name, o.Name)}
}
