// Package constraints defines an Analyzer that finds constraints that an adapter never looks at.
//
// # Analyzer constraints
//
// constraints: report schemas, keywords and gates that are never read
//
// What an adapter never reads, it can neither project nor report. A dropped
// approval gate or bound turns a checked call into an unchecked one.
//
// The rule reports:
//
//   - a schema, or a Mutates, Approval, RiskLevel, SideEffects or
//     RequiresConfirm member of the handle, that nothing comes of;
//   - validation keywords left out when a typed schema is copied field by field;
//   - a schema map that is read only by constant keys, or decoded into a struct
//     with no room for other keywords;
//   - a validation keyword that is deleted from a copy, overwritten in it, or
//     left out while it is made, unless its value is malformed;
//   - a whole schema that is lost on one path without a word: an assertion
//     fails, a decode's error is dropped, or a placeholder takes its place;
//   - a keyword that is taken in only one of its Go forms: required or enum only as a
//     []string, which decoded JSON never is, or only as a []any while the module
//     writes a []string; type only as a string, so that a list becomes no type.
//
// Passing a schema on whole reads all of it, and a Degradation that names a loss
// excuses it. A bridge answers only for what its target has a place for and its host
// accepts, and the message names that place. It passes only if each keyword is shown
// to arrive, to be reported or to have no place; otherwise it is unproven, and
// adaptlint probe shows what arrives. A fix copies Required, OutputSchema or Strict
// where both types have the field.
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
