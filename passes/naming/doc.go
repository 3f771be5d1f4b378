// Package naming defines an Analyzer that checks the names of exported adapters.
//
// # Analyzer naming
//
// naming: report exported adapters that are not named for their host and doctype
//
// A name made of To, Build or Make, the host, and Tool, Agent or Processor lets a
// reader find every projection into a host with one search. The rule is off by
// default.
//
// Bad:
//
//	func Convert(h *ToolHandle, r HostResolvers) *Tool {
//		return &Tool{Name: h.Name}
//	}
//
// Good:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		return &Tool{Name: h.Name}
//	}
package naming
