// Package helpers brings the slug to the artifact through other functions.
package helpers

import (
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
	"example.com/rules/relay"
	"example.com/rules/slugmeta/helpers/stamp"
)

func GetOrCreate(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := stamp.Set(nil, "quill", "agentprotoSlug", h.Slug)
	return &quill.Tool{Metadata: stamp.Set(meta, "quill", "revision", h.Revision)}
}

func ResultDropped(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var meta map[string]any
	stamp.Set(meta, "quill", "agentprotoSlug", h.Slug)
	return &quill.Tool{Name: h.Name, Metadata: meta} // want `without h.Slug`
}

func Merged(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: stamp.Merge(h.Metadata, map[string]any{stamp.Key: h.Slug})}
}

func MergedWithoutSlug(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: stamp.Merge(h.Metadata, map[string]any{"quill.revision": h.Revision})} // want `without h.Slug`
}

// unproven: Paired
func Paired(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: stamp.Pairs("quill.title", h.Name, stamp.Key, h.Slug)}
}

func ChangedElsewhere(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Name}
	stamp.Upper(t, h.Slug) // want `other than h.Slug.*stamp.Upper`
	return t
}

func Fluent(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return stamp.New(h.Name).Meta(stamp.Key, h.Slug).Meta("quill.tags", h.Tags).Build()
}

func FluentTooLate(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	b := stamp.New(h.Name)
	t := b.Build()
	b.Meta(stamp.Key, h.Slug)
	return t // want `without h.Slug`
}

func PrefixLoop(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Metadata: map[string]any{}}
	for name, value := range map[string]any{"agentprotoSlug": h.Slug, "revision": h.Revision} {
		t.Metadata["quill."+name] = value
	}
	return t
}

func EntryTable(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	t := relay.NewTool(h.Name)
	for _, e := range []struct{ key, value string }{
		{"relay.title", h.Name},
		{"relay.agentprotoSlug", h.Slug},
	} {
		t.SetMetadata(e.key, e.value)
	}
	return t
}

func OptionsAppended(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	opts := []relay.Option{relay.WithMetadata("relay.agentprotoSlug", h.Slug)}
	if h.Description != "" {
		opts = append(opts, relay.WithDescription(h.Description))
	}
	for name, value := range h.Labels {
		opts = append(opts, relay.WithMetadata("label."+name, value))
	}
	return relay.NewTool(h.Name, opts...)
}

func OptionAppendedLast(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	var opts []relay.Option
	for name, value := range h.Labels {
		opts = append(opts, relay.WithMetadata(name, value))
	}
	return relay.NewTool(h.Name, append(opts, relay.WithMetadata("relay.agentprotoSlug", h.Slug))...)
}

func OptionsReset(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	opts := []relay.Option{relay.WithMetadata("relay.agentprotoSlug", h.Slug)}
	if h.Description != "" {
		opts = []relay.Option{relay.WithDescription(h.Description)}
	}
	return relay.NewTool(h.Name, opts...) // want `h.Slug`
}

func OptionNeverApplied(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	t := relay.NewTool(h.Name)
	relay.WithMetadata("relay.agentprotoSlug", h.Slug)
	return t // want `without h.Slug`
}

func MethodValue(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	t := relay.NewTool(h.Name)
	set := t.SetMetadata
	set("relay.agentprotoSlug", h.Slug)
	return t
}

type step func(*quill.Tool, *agentproto.ToolHandle)

func describe(t *quill.Tool, h *agentproto.ToolHandle) { t.Description = h.Description }

func identify(t *quill.Tool, h *agentproto.ToolHandle) {
	t.Metadata = map[string]any{stamp.Key: h.Slug}
}

var pipeline = []step{describe, identify}

func Pipeline(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := new(quill.Tool)
	for _, apply := range pipeline {
		apply(t, h)
	}
	return t
}

type decorator interface{ decorate(*quill.Tool) }

type slugDecorator string

func (s slugDecorator) decorate(t *quill.Tool) { t.Metadata[stamp.Key] = string(s) }

type tagDecorator []string

func (tags tagDecorator) decorate(t *quill.Tool) { t.Tags = tags }

func Decorators(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Metadata: map[string]any{}}
	for _, d := range []decorator{slugDecorator(h.Slug), tagDecorator(h.Tags)} {
		d.decorate(t)
	}
	return t
}

type metadata map[string]any

func (m *metadata) put(key string, value any) {
	if *m == nil {
		*m = metadata{}
	}
	(*m)[key] = value
}

func LazyMap(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var m metadata
	m.put(stamp.Key, h.Slug)
	m.put("quill.mutates", h.Mutates)
	return &quill.Tool{Metadata: m}
}

func Collected(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	entries := func(yield func(string, any) bool) {
		if !yield(stamp.Key, h.Slug) {
			return
		}
		yield("quill.revision", h.Revision)
	}
	return &quill.Tool{Metadata: maps.Collect(entries)}
}

type ToolAdapter struct {
	resolvers agentproto.HostResolvers
	defaults  map[string]any
}

func (a *ToolAdapter) base(name string) *quill.Tool {
	t := &quill.Tool{Name: name, Metadata: make(map[string]any, len(a.defaults)+1)}
	maps.Copy(t.Metadata, a.defaults)
	return t
}

func (a *ToolAdapter) Adapt(h agentproto.DefinitionHandle) *quill.Tool {
	t := a.base(h.Slug())
	t.Metadata[stamp.Key] = h.Slug()
	return t
}

func (a *ToolAdapter) AdaptByName(h agentproto.DefinitionHandle) *quill.Tool {
	return a.base(h.Slug()) // want `without h.Slug`
}

func Generic[H agentproto.DefinitionHandle](h H, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{stamp.Key: h.Slug()}}
}

var Literal agentproto.Adapter[*agentproto.RawToolHandle, *quill.Tool] = func(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{stamp.Key: h.Description}} // want `other than h.ID`
}

func Wrapped(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	inner := Fluent(h, r)
	return &quill.Tool{Name: inner.Name, Confirm: true, Metadata: inner.Metadata}
}

func WrappedAndLost(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	inner := Fluent(h, r)
	return &quill.Tool{Name: inner.Name, Confirm: true, Metadata: h.Metadata} // want `without h.Slug`
}

// unproven: LeftToCaller
func LeftToCaller(h *agentproto.ToolHandle, r agentproto.HostResolvers, finish func(*quill.Tool, string)) *quill.Tool {
	t := &quill.Tool{Name: h.Name}
	finish(t, h.Slug)
	return t
}
