// Package degradation defines an Analyzer that finds translations that lose a constraint in silence.
//
// # Analyzer degradation
//
// degradation: report switches that lose a constraint without saying so
//
// When a switch on part of a schema meets a value that the host cannot express, it must
// say so. An adapter records a Degradation; a bridge may log it. Otherwise the host
// takes the conversion to be exact.
//
// The rule looks at code that chooses what goes into the new tool by branching on the
// source's schemas or constraints. That may be a switch, a chain of else-ifs, a run of
// ifs that return, or one of these:
//
//	kind := kinds[s.Type]                     // a lookup; its default is the zero value
//	kind := cmp.Or(kinds[s.Type], "string")   // a lookup with a fallback
//	if !ok { return &Schema{Type: "string"} } // an early return with a preset type
//
// Every path through the default, written or not, must do one of three things: record a
// Degradation that reaches the caller, a resolver or a log; return an error that is not
// discarded; or pass the value on.
//
// A switch needs no default if it lists every constant of its type, if it only refines
// a value that is already copied, or if it is a type switch that covers each Go type
// that decoded JSON can have there. In a bridge it is also enough to have cases for
// string, number, integer, boolean, array and object, or a log line that is in the
// default or receives the lost value.
//
// The rule also reports a Degradation that lacks Field, Reason or Handle, and one that
// is thrown away: by a recursive call, by the next round of a loop, or because only the
// first is reported.
//
// Bad:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		t := &Tool{Input: "text"}
//		switch h.InputSchema.Format {
//		case "":
//		case "date-time":
//			t.Input = "instant"
//		}
//		return t
//	}
//
// Good:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		t := &Tool{Input: "text"}
//		switch h.InputSchema.Format {
//		case "":
//		case "date-time":
//			t.Input = "instant"
//		default:
//			r.Degraded(Degradation{Field: "input.format", Reason: "the host has no such format", Handle: h.Slug})
//		}
//		return t
//	}
package degradation
