// Package twins holds whole adapters with one accidental fault, each beside its mended twin.
package twins

import (
	"context"
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// Layers are settings in rising order of priority.
type Layers[V any] []map[string]V

// Flatten saves an allocation by starting from the first layer that has entries.
func (l Layers[V]) Flatten() (merged map[string]V) {
	for _, layer := range l {
		if len(merged) == 0 {
			merged = layer
			continue
		}
		for key, value := range layer {
			merged[key] = value // want `Config`
		}
	}
	return
}

// Merged always starts from a new map.
func (l Layers[V]) Merged() map[string]V {
	merged := map[string]V{}
	for _, layer := range l {
		maps.Copy(merged, layer)
	}
	return merged
}

// A Deployment projects processors for one tenant.
type Deployment struct {
	Tenant    string
	Resolvers *agentproto.HostResolvers
}

func (d *Deployment) layers(h agentproto.ProcessorHandle) Layers[string] {
	l := Layers[string]{h.Config}
	if d.Tenant != "" {
		l = append(l, map[string]string{"tenant": d.Tenant})
	}
	return l
}

func (d *Deployment) processor(slug string, config map[string]string) *quill.Processor {
	return &quill.Processor{
		Name:     slug,
		Metadata: map[string]any{"quill/agentprotoSlug": slug, "config": config},
		Process: func(ctx context.Context, text string) (string, error) {
			return d.Resolvers.RunProcessor(ctx, slug, text)
		},
	}
}

// Leaky leaves its tenant in the handle, for the next deployment to find.
func (d *Deployment) Leaky(h agentproto.ProcessorHandle) *quill.Processor {
	return d.processor(h.Slug, d.layers(h).Flatten())
}

// Isolated keeps the tenant to itself.
func (d *Deployment) Isolated(h agentproto.ProcessorHandle) *quill.Processor {
	return d.processor(h.Slug, d.layers(h).Merged())
}
