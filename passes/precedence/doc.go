// Package precedence defines an Analyzer that checks that the handle's values win over the host's.
//
// # Analyzer precedence
//
// precedence: report host values that override the handle, or are ignored without a warning
//
// If the host offers its own name, description or schema for a tool, the adapter must
// keep the handle's and warn of the conflict. The handle is what was reviewed, and a
// host that can replace those parts can turn the tool into something else.
//
// The rule reports a value from the options or the resolvers that can replace one which
// the handle has. It also reports a host's value that is rightly ignored, if no log
// line, resolver call or Degradation names the field when the two differ.
//
// The host may supply what the handle does not declare. It may also add to the handle's
// text, as with a prefix.
//
// Bad:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers, o Options) *Tool {
//		return &Tool{Name: cmp.Or(o.Name, h.Name)}
//	}
//
// Good:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers, o Options) *Tool {
//		if h.Name != "" && o.Name != "" && o.Name != h.Name {
//			slog.Warn("the host's value is ignored", "field", "name")
//		}
//		return &Tool{Name: cmp.Or(h.Name, o.Name)}
//	}
package precedence
