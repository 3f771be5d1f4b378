// Package compound decides and warns under compound or passed-on conditions.
package compound

import (
	"cmp"
	"log/slog"
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Options struct{ Name, Description string }

func OneWarningForBoth(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	if o.Name != "" && o.Name != h.Name || o.Description != "" && o.Description != h.Description {
		r.Warn("name or description", "the host's value is ignored")
	}
	return &quill.Tool{Name: cmp.Or(h.Name, o.Name), Description: cmp.Or(h.Description, o.Description)}
}

func LoggedWhateverHappens(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	name := h.Name
	if name == "" && o.Name != "" || name == "auto" { // want `without a warning`
		name = h.Slug
	}
	slog.Info("projected", "name", h.Name)
	return &quill.Tool{Name: name}
}

func choose[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func ChosenForHandle(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	if o.Name != h.Name {
		r.Warn("name", "the host's value is ignored")
	}
	return &quill.Tool{Name: choose(h.Name != "", h.Name, o.Name)}
}

func ChosenForHost(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{Name: choose(o.Name == "", h.Name, o.Name)} // want `replace the handle's Name`
}

type Layers struct{ Fields map[string]string }

func HostsLayerOnTop(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Layers) *quill.Tool {
	fields := map[string]string{"name": h.Name}
	maps.Copy(fields, o.Fields)
	return &quill.Tool{Name: fields["name"]} // want `replace the handle's Name`
}
