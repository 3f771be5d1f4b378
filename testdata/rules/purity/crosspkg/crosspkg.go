// Package crosspkg has its effects in another package.
package crosspkg

import (
	"example.com/rules/agentproto"
	"example.com/rules/purity/crosspkg/catalog"
	"example.com/rules/quill"
)

// DefaultRegistry registers a name.
func DefaultRegistry(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	catalog.Default.Add(h.Slug) // want `Default`
	return &quill.Tool{Name: h.Slug}
}

// OwnRegistry is the harmless counterpart of DefaultRegistry.
func OwnRegistry(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	new(catalog.Registry).Add(h.Slug)
	return &quill.Tool{Name: h.Slug}
}

// Forgets starts a worker.
func Forgets(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var g catalog.Group
	g.Go(func() {}) // want `goroutine`
	return &quill.Tool{Name: h.Slug}
}

// Joins is the harmless counterpart of Forgets.
func Joins(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var g catalog.Group
	g.Go(func() {})
	g.Wait()
	return &quill.Tool{Name: h.Slug}
}

// Retries backs off.
func Retries(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	catalog.Retry(func() error { _, err := r.ResolveRef(h.Slug); return err }) // want `timers`
	return &quill.Tool{Name: h.Slug}
}
