// Package refuses covers one way to write an adapter or a bridge.
package refuses

import (
	"fmt"
	"log/slog"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Options struct {
	Name, Description string
	InputSchema       *agentproto.Schema
	Logger            *slog.Logger
}

func Refuses(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) (*quill.Tool, error) {
	if o.Name != "" && o.Name != h.Name {
		return nil, fmt.Errorf("name %q conflicts with %q", o.Name, h.Name)
	}
	return &quill.Tool{Name: h.Name}, nil
}
