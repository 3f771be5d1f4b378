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
//   - the order of a range over a map that reaches required, an ordered map of
//     properties or a list of tools, with no sort on the way;
//   - a nil map, slice or pointer that goes out as null for a schema, its properties
//     or its required: in a map, in a field whose json tag lacks omitempty, or inside
//     a field of type any. Hosts that take null, such as Ollama, are left alone;
//   - a panic on a valid tool: a single-value type assertion, a nil schema or
//     description that is dereferenced, or a write to a nil map;
//   - raw JSON, or a struct with json tags, in a Bedrock document;
//   - a schema with upper-case types, such as "OBJECT", that is encoded into the
//     free-form schema field of a tool for another host;
//   - two fields for one schema that are both set: Parameters and
//     ParametersJsonSchema, or InputSchema and RawInputSchema.
//
// A null or a panic is reported only if its input can occur: the tool is a server's
// reply, its type is one that other modules fill in, or the module's own code leaves
// the field out. A tool that came by an API which demands a schema has one. The
// order of the tools is also checked in a function that ranges over a map and calls
// an adapter or a bridge of its own package.
//
// The verdict is unproven where the code may make what only some hosts refuse, such
// as a schema without properties; adaptlint probe then tells. A pass says that the
// code shows none of these faults, not that every host accepts the tool.
//
// Bad:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		schema := map[string]any{"type": "object", "properties": map[string]any{}, "required": h.InputSchema.Required}
//		return &Tool{Name: h.Name, Input: schema}
//	}
//
// Good:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		schema := map[string]any{"type": "object", "properties": map[string]any{}}
//		if len(h.InputSchema.Required) > 0 {
//			schema["required"] = h.InputSchema.Required
//		}
//		return &Tool{Name: h.Name, Input: schema}
//	}
package hostfit
