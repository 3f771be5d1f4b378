// Package degradation defines an Analyzer that finds translations that lose a constraint in silence.
//
// # Analyzer degradation
//
// degradation: report switches that lose a constraint without saying so
//
// A host cannot express everything that a handle can. That is fine as long as
// the loss is recorded, because an empty list of degradations tells the host
// that the projection is exact.
//
// The rule looks at each switch, else-if chain, run of ifs that return, and lookup in
// a map or a list, where that branches on the handle's schemas or constraints to decide
// what goes into the artifact. A lookup's default may be the zero value or what cmp.Or
// makes of it. The rule also looks at each guard that returns early with a preset
// schema type.
//
// Every path through the default, written or not, must record a Degradation that gets
// out, fail with an error that is not discarded, or pass the value on. A switch needs
// no default if it lists every constant of its type, only refines a value that is
// already carried over, or tests the Go form of a keyword and takes each that
// decoded JSON can have. For a bridge, a log line in the default or with the lost value
// will do, and so will a case for each of string, number, integer, boolean, array and
// object.
//
// It also reports degradations that are thrown away, if only by one recursive call
// or by the next round of a loop, or because only the first is reported; and those
// that lack Field, Reason or Handle.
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
