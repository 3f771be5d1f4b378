// Package catalog publishes tools through a builder that is copied by value.
package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/relay"
)

type entry struct{ key, value string }

// A draft is immutable: each method returns a changed copy.
type draft struct {
	name, summary string
	entries       []entry
}

func (d draft) describe(text string) draft {
	d.summary, _, _ = strings.Cut(text, "\n")
	return d
}

func (d draft) note(key, value string) draft {
	d.entries = append(slices.Clip(d.entries), entry{"relay." + key, value})
	return d
}

func (d draft) publish(run relay.Handler) *relay.Tool {
	t := relay.NewTool(d.name, relay.WithDescription(d.summary), relay.WithHandler(run))
	for _, e := range d.entries {
		t.SetMetadata(e.key, e.value)
	}
	return t
}

func start(h *agentproto.ToolHandle) draft {
	d := draft{name: cmp.Or(h.Name, h.Slug)}.describe(h.Description)
	if h.Revision > 0 {
		d = d.note("revision", strconv.Itoa(h.Revision))
	}
	return d
}

func runner(slug string, r agentproto.HostResolvers) relay.Handler {
	return func(ctx context.Context, in map[string]any) (any, error) { return r.RunTool(ctx, slug, in) }
}

// Publish forgets that note returns a copy.
func Publish(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*relay.Tool, error) {
	if r.RunTool == nil {
		return nil, fmt.Errorf("publish %s: no runner", h.Slug)
	}
	d := start(h)
	d.note("agentprotoSlug", h.Slug)
	return d.publish(runner(h.Slug, r)), nil // want `without h.Slug`
}

// PublishFixed keeps the copy.
func PublishFixed(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*relay.Tool, error) {
	if r.RunTool == nil {
		return nil, fmt.Errorf("publish %s: no runner", h.Slug)
	}
	d := start(h)
	d = d.note("agentprotoSlug", h.Slug)
	return d.publish(runner(h.Slug, r)), nil
}
