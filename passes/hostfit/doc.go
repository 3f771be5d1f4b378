// Package hostfit defines an Analyzer that checks that hosts can take and cache the tools that are made for them.
//
// # Analyzer hostfit
//
// hostfit: report tools that their host will refuse, or cannot cache
//
// A provider refuses a whole request for one malformed tool, and its prompt cache
// only hits while the tools are the same, byte for byte. The rule checks adapters
// and bridges, and reports, where the code shows it:
//
//   - the order of a range over a map that reaches required, or a list of tools,
//     with no sort on the way;
//   - a map or slice that may be nil and is encoded as null for the schema, its
//     properties or its required: in a map, or in a field whose json tag lacks
//     omitempty;
//   - a single-value type assertion on something that a valid tool may lack, or
//     hold in another form than the one asserted;
//   - a schema with upper-case types, such as "OBJECT", that is encoded into the
//     free-form schema field of a tool for another host;
//   - two fields for one schema that are both set: Parameters and
//     ParametersJsonSchema, or InputSchema and RawInputSchema.
//
// The order of the tools is also checked in a function that ranges over a map and
// calls an adapter or a bridge of its own package. A pass says that the code shows
// none of these faults, not that every host accepts the tool.
//
// Bad:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		schema := map[string]any{"type": "object", "required": h.InputSchema.Required}
//		return &Tool{Name: h.Name, Input: schema}
//	}
//
// Good:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		schema := map[string]any{"type": "object"}
//		if len(h.InputSchema.Required) > 0 {
//			schema["required"] = h.InputSchema.Required
//		}
//		return &Tool{Name: h.Name, Input: schema}
//	}
package hostfit
