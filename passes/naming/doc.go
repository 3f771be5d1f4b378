// Package naming defines an Analyzer that checks the names of exported adapters.
//
// # Analyzer naming
//
// naming: report exported adapters that are not named like ToMCPTool
//
// An adapter's name should be To, Build or Make, then the host, then Tool, Agent or
// Processor. One search then finds every adapter for a host.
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
