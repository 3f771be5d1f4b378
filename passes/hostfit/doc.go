// Package hostfit defines an Analyzer that checks that hosts can take and cache the tools that are made for them.
//
// # Analyzer hostfit
//
// hostfit: report tools that their host will refuse, or cannot cache
//
// A converter must not panic on a valid tool, or make one that the provider refuses or
// cannot cache. One malformed tool fails the whole request, and a prompt cache only
// hits while the tools stay the same, byte for byte.
//
// The rule reports:
//
//   - required, an ordered map of properties or a list of tools that is built by
//     ranging over a map, and never sorted. This includes a function that ranges over a
//     map and calls a converter of its own package;
//   - a nil map, slice or pointer that is sent as null for a schema, its properties or
//     its required. It may be in a map, in a field without omitempty, or inside a field
//     of type any. Send an empty value instead. Hosts that accept null, such as Ollama,
//     are exempt;
//   - a panic on a valid tool: a single-value type assertion, a nil schema or
//     description that is dereferenced, or a write to a nil map;
//   - raw JSON, or a struct with json tags, in a Bedrock document;
//   - Gemini's upper-case types, such as "OBJECT", in a schema for another host;
//   - setting both Parameters and ParametersJsonSchema, or both InputSchema and
//     RawInputSchema.
//
// A null or a panic is reported only if the input that causes it can occur: the tool
// comes from a server, other modules can fill in its type, or your own code leaves the
// field out. A tool from an API that demands a schema is taken to have one.
//
// The verdict is unproven if the code may make something that only some hosts refuse,
// such as a schema without properties. Run adaptlint probe to find out. A pass means
// that the code shows none of these faults, not that every host accepts the tool.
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
