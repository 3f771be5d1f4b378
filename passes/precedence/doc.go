// Package precedence defines an Analyzer that checks that the handle's values win over the host's.
//
// # Analyzer precedence
//
// precedence: report host values that override the handle, or lose unannounced
//
// The handle is what was reviewed. A host that can replace its name, description
// or schemas can make a tool into something else.
//
// The rule reports a value from the options or the resolvers that can reach one
// of those parts of the artifact although the handle has its own. It also reports
// one that rightly loses, if no log line, resolver call or Degradation names the
// field when the two differ. Values for things that the handle does not declare
// are fine, and so is text that is added to the handle's, such as a prefix.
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
