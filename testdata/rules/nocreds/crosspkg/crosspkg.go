// Package crosspkg reaches the environment in another package.
package crosspkg

import (
	"context"

	"example.com/rules/agentproto"
	"example.com/rules/nocreds/crosspkg/settings"
	"example.com/rules/quill"
	"example.com/rules/relay"
)

// Option applies an option.
func Option(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: settings.New(settings.FromEnv()).Host} // want `HOST`
}

// FixedOption is the harmless counterpart of Option.
func FixedOption(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: settings.New(settings.Host("x")).Host}
}

// Variable reads a foreign variable.
func Variable(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: settings.Region} // want `REGION`
}

// Twice offends in two places.
func Twice(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	a := settings.Load() // want `LOADED`
	b := settings.Load() // want `LOADED`
	return &quill.Tool{Endpoint: a + b}
}

func shared() string {
	return settings.Load() // want `LOADED`
}

// SharedOne shares a helper with SharedTwo.
func SharedOne(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: shared()}
}

// SharedTwo shares a helper with SharedOne.
func SharedTwo(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: shared()}
}

// RelayHandler reads in a handler option.
func RelayHandler(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	x := relay.NewTool(h.Slug, relay.WithHandler(func(ctx context.Context, in map[string]any) (any, error) {
		return settings.Load(), nil // want `LOADED`
	}))
	return &quill.Tool{Run: x.Call}
}
