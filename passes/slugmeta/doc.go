// Package slugmeta defines an Analyzer that checks that artifacts keep their handle's slug.
//
// # Analyzer slugmeta
//
// slugmeta: report artifacts that do not hold the handle's slug
//
// Hosts rename and prefix tools. The slug is how a call is traced back to the
// definition that it came from, so it has to survive unchanged.
//
// Every artifact that is returned without an error must hold the slug in one
// of these places:
//
//   - a metadata map, as ["host"]["agentprotoSlug"], ["host.agentprotoSlug"]
//     or ["host/agentprotoSlug"], for any host, or under a key in slug-keys;
//   - a field named AgentprotoSlug;
//   - its Name or ID, if its type has neither of the above.
//
// An artifact made of several handles holds all their slugs, as a list or a
// joined string. In a slice of artifacts, each holds its own. Metadata that all of a
// factory's artifacts share does not count, since the next call overwrites it.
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
