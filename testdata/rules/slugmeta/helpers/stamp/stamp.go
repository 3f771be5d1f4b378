// Package stamp writes metadata for adapters in other packages.
package stamp

import (
	"maps"
	"strings"

	"example.com/rules/quill"
)

// Key is where the slug goes.
const Key = "quill.agentprotoSlug"

// Set stores a value in a namespace of m, which it creates if need be.
func Set(m map[string]any, namespace, key string, value any) map[string]any {
	if m == nil {
		m = map[string]any{}
	}
	inner, ok := m[namespace].(map[string]any)
	if !ok {
		inner = map[string]any{}
		m[namespace] = inner
	}
	inner[key] = value
	return m
}

// Merge returns the union of the maps. Later ones win.
func Merge[M ~map[K]V, K comparable, V any](all ...M) M {
	out := make(M)
	for _, m := range all {
		for k, v := range m {
			out[k] = v
		}
	}
	return out
}

// Pairs makes a map of alternating keys and values.
func Pairs(kv ...string) map[string]any {
	m := make(map[string]any, len(kv)/2)
	for i := 0; i+1 < len(kv); i += 2 {
		m[kv[i]] = kv[i+1]
	}
	return m
}

// Upper stores the slug in capitals.
func Upper(t *quill.Tool, slug string) { t.Metadata = map[string]any{Key: strings.ToUpper(slug)} }

// Builder assembles a tool step by step.
type Builder struct {
	name string
	meta map[string]any
}

// New starts a tool.
func New(name string) *Builder { return &Builder{name: name, meta: map[string]any{}} }

// Meta adds an entry.
func (b *Builder) Meta(key string, value any) *Builder {
	b.meta[key] = value
	return b
}

// Build returns the tool.
func (b *Builder) Build() *quill.Tool { return &quill.Tool{Name: b.name, Metadata: maps.Clone(b.meta)} }
