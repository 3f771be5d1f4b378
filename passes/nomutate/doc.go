// Package nomutate defines an Analyzer that checks that adapters leave their handles unchanged.
//
// # Analyzer nomutate
//
// nomutate: report writes to the caller's definition of a tool
//
// A converter must not edit the definition that it is given (the handle). One
// definition often goes to several hosts, sometimes at once, so an edit changes what
// the others see and races with them.
//
// The rule reports any write to memory that the caller can see through the handle,
// whether it happens at once or when the tool is called. These all count:
//
//	h.Extra["title"] = "x"            // a store, delete, clear or copy
//	tags := append(h.Tags, "x")       // may write to spare capacity; clip or clone first
//	json.Unmarshal(data, h.Schema)    // a library that sorts, merges or decodes in place
//	c := *h; delete(c.Extra, "title") // a shallow copy still shares its maps and slices
//
// It follows the memory through helpers, getters and callbacks, and through any field
// or variable where an earlier call of the adapter left it. You may write to a real
// copy. You may also share memory with the new tool, as long as you do not write to it.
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
