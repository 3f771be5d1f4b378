// Package constraints defines an Analyzer that finds constraints that an adapter never looks at.
//
// # Analyzer constraints
//
// constraints: report schemas, keywords and approval gates that are silently dropped
//
// Each constraint of a tool must reach the host, or be reported as lost. A dropped
// enum, bound or approval gate turns a checked call into an unchecked one.
//
// The rule reports:
//
//   - a schema of the handle, or its Mutates, Approval, RiskLevel, SideEffects or
//     RequiresConfirm, that is never used. Copy it, or report the loss;
//   - validation keywords that are left out when a typed schema is copied field by
//     field, or when a schema map is read only by constant keys. Pass the schema on
//     whole, or range over its keys;
//   - a schema that is decoded into a struct with no room for other keywords. Put the
//     rest in the target's catch-all field, such as ExtraFields;
//   - a validation keyword that is deleted, overwritten or skipped in a copy, unless
//     its value is malformed. Keep it, or report the loss;
//   - a whole schema that is silently lost on one path, because an assertion fails, an
//     error is dropped or a placeholder replaces it. Convert the other forms through
//     JSON, return the error, or log the tool's name.
//
// It also reports a keyword that is accepted in only one of its Go forms:
//
//	schema["required"].([]string) // decoded JSON has []any; likewise for enum
//	schema["required"].([]any)    // reported if your module also writes []string there
//	schema["type"].(string)       // a list of types becomes no type
//
// An adapter reports a loss with a Degradation that names it. A bridge may log it, and
// need keep only what its target has a place for and its host accepts; the message
// names that place. If the code does not show what happens to each keyword, a bridge is
// unproven, and adaptlint probe shows what arrives.
//
// The flag -fix copies Required, OutputSchema or Strict, if both types have the field
// and nothing else is lost.
//
// Bad:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		return &Tool{Input: h.InputSchema}
//	}
//
// Good:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		if h.Mutates {
//			r.Degraded(Degradation{Field: "mutates", Reason: "the host has no such flag", Handle: h.Slug})
//		}
//		return &Tool{Input: h.InputSchema}
//	}
package constraints
