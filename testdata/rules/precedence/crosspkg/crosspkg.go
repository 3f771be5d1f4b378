// Package crosspkg leaves the host's values to another package, or to options.
package crosspkg

import (
	"cmp"
	"context"
	"log"
	"log/slog"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/precedence/crosspkg/merge"
	"example.com/rules/quill"
	"example.com/rules/relay"
)

func Dereferenced(h *agentproto.ToolHandle, r agentproto.HostResolvers, o merge.Overrides) *quill.Tool {
	return &quill.Tool{Name: merge.Deref(o.Name, h.Name)} // want `replace the handle's Name`
}

func Applied(h *agentproto.ToolHandle, r agentproto.HostResolvers, o *merge.Overrides) *quill.Tool {
	t := &quill.Tool{Description: h.Description}
	o.Apply(t) // want `replace the handle's Description`
	return t
}

func Filled(h *agentproto.ToolHandle, r agentproto.HostResolvers, o *merge.Overrides) *quill.Tool {
	t := &quill.Tool{Name: h.Name}
	o.Fill(t, log.Default())
	return t
}

func FilledFromNothing(h *agentproto.ToolHandle, r agentproto.HostResolvers, o *merge.Overrides) *quill.Tool {
	t := &quill.Tool{Description: h.Description}
	o.Fill(t, log.Default()) // want `replace the handle's Name`
	return t
}

func NoOverrides(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Description: h.Description}
	new(merge.Overrides).Apply(t)
	return t
}

type settings struct {
	name    string
	timeout time.Duration
}

type Option interface{ apply(*settings) }

type nameOption string

func (n nameOption) apply(s *settings) { s.name = string(n) }

// WithName offers a name.
func WithName(name string) Option { return nameOption(name) }

func SeededFromHandle(h *agentproto.ToolHandle, r agentproto.HostResolvers, opts ...Option) *quill.Tool {
	s := settings{name: h.Name}
	for _, opt := range opts {
		opt.apply(&s)
	}
	return &quill.Tool{Name: s.name} // want `replace the handle's Name`
}

func OptionsForOtherThings(h *agentproto.ToolHandle, r agentproto.HostResolvers, opts ...Option) *quill.Tool {
	s := settings{timeout: time.Second}
	for _, opt := range opts {
		opt.apply(&s)
	}
	return &quill.Tool{Name: h.Name, Timeout: s.timeout}
}

func OptionLosesWithWarning(h *agentproto.ToolHandle, r agentproto.HostResolvers, opts ...Option) *quill.Tool {
	var s settings
	for _, opt := range opts {
		opt.apply(&s)
	}
	if s.name != "" && s.name != h.Name {
		r.Warn("name", "ignored")
	}
	return &quill.Tool{Name: cmp.Or(h.Name, s.name)}
}

// unproven: OptionsOfTheHost
func OptionsOfTheHost(h *agentproto.ToolHandle, r agentproto.HostResolvers, opts ...relay.Option) *relay.Tool {
	return relay.NewTool(h.Name, append([]relay.Option{relay.WithDescription(h.Description)}, opts...)...)
}

type AgentOptions struct{ Name, Model, Instructions, ModelName string }

func OtherMembersOfAnAgent(h *agentproto.AgentHandle, r agentproto.HostResolvers, o AgentOptions) *quill.Agent {
	return &quill.Agent{Name: h.Name, Instructions: cmp.Or(o.Instructions, h.Instructions), Metadata: map[string]any{"model": o.ModelName}}
}

func NameOfAComposition(hs []*agentproto.ProcessorHandle, r agentproto.HostResolvers, o AgentOptions) *quill.Processor {
	return &quill.Processor{Name: o.Name}
}

func SlugAsLastResort(h *agentproto.ToolHandle, r agentproto.HostResolvers, o AgentOptions) *quill.Tool {
	var name string
	switch {
	case h.Name != "":
		name = h.Name
		if o.Name != "" && o.Name != name {
			slog.WarnContext(context.TODO(), "override ignored", slog.String("Name", o.Name))
		}
	case o.Name != "":
		name = o.Name
	default:
		name = h.Slug
	}
	return &quill.Tool{Name: name}
}

func FlagHoldsTheTest(h *agentproto.ToolHandle, r agentproto.HostResolvers, o AgentOptions) *quill.Tool {
	declared, offered := h.Name != "", o.Name != ""
	if declared && offered {
		r.Warn("name", "ignored")
	}
	if !declared && offered {
		return &quill.Tool{Name: o.Name}
	}
	return &quill.Tool{Name: h.Name}
}

type ForceOptions struct {
	Name  string
	Force bool
}

func ForcedByOption(h *agentproto.ToolHandle, r agentproto.HostResolvers, o ForceOptions) *quill.Tool {
	if h.Name == "" || o.Force {
		return &quill.Tool{Name: o.Name} // want `replace the handle's Name`
	}
	return &quill.Tool{Name: h.Name}
}
