// Package slugmeta defines an Analyzer that checks that artifacts keep their handle's slug.
//
// # Analyzer slugmeta
//
// slugmeta: report artifacts that do not hold the handle's slug
//
// The host's tool (the artifact) must carry the identifier of its definition (the
// slug), unchanged. Hosts rename and prefix tools, so the slug is the only way to trace
// a call back.
//
// Every artifact that is returned without an error must hold the slug in one of these
// places, where "host" is any name:
//
//	t.Metadata["host.agentprotoSlug"] = h.Slug // or "host/agentprotoSlug", or a key in the setting slug-keys
//	t.Metadata["host"] = map[string]any{"agentprotoSlug": h.Slug}
//	t.AgentprotoSlug = h.Slug
//	t.Name = h.Slug // or ID; only if the type has no metadata map and no such field
//
// If the host's type has no place for it, wrap that type in a struct with an
// AgentprotoSlug field.
//
// An artifact that is made from several handles must hold all their slugs, as a list or
// a joined string. In a slice of artifacts, each must hold its own. A metadata map that
// several artifacts share does not count, since the next call overwrites it.
//
// Bad:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		return &Tool{Name: h.Slug}
//	}
//
// Good:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		return &Tool{Name: h.Slug, Metadata: map[string]any{"host.agentprotoSlug": h.Slug}}
//	}
package slugmeta
