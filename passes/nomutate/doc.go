// Package nomutate defines an Analyzer that checks that adapters leave their handles unchanged.
//
// # Analyzer nomutate
//
// nomutate: report writes to the handle
//
// One handle is often projected into several hosts, sometimes at once. An
// adapter that edits it changes what the others see, and races with them.
//
// The rule reports any write, now or later, to memory that the caller can see
// through the handle: stores, delete, clear, copy, append onto a slice that is
// not clipped, and library calls that sort, merge or decode in place. It
// follows aliases through helpers, getters, shallow copies and the arguments of
// callbacks, and through the field or variable where an earlier call of the adapter
// has left them. Writing a real copy is fine, and so is sharing memory with the
// artifact without writing it.
//
// Bad:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		schema := *h.InputSchema
//		slices.Sort(schema.Required)
//		return &Tool{Input: &schema}
//	}
//
// Good:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		schema := *h.InputSchema
//		schema.Required = slices.Sorted(slices.Values(schema.Required))
//		return &Tool{Input: &schema}
//	}
package nomutate
