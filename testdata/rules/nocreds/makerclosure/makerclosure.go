// Package makerclosure calls a closure of the function that made it.
package makerclosure

import (
	"os"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// unproven: WithSuffix.func2

// WithSuffix returns an adapter that calls a closure of its maker.
func WithSuffix() agentproto.Adapter[*agentproto.ToolHandle, *quill.Tool] {
	suffix := func() string {
		return os.Getenv("SUFFIX")
	}
	return func(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
		return &quill.Tool{Name: h.Slug + suffix()}
	}
}
