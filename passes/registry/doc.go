// Package registry defines an Analyzer that checks plug-ins where they are registered.
//
// # Analyzer registry
//
// registry: report faults in registered plug-in adapters
//
// Some frameworks say "adapter" for a plug-in that is registered under an ID and calls
// out to the world. Its ID must be valid and unique, and it must do what its descriptor
// says. It may hold credentials, and the other rules do not apply to it.
//
// A registration is a call of RegisterAdapter, of DefineAdapter, of Register on a type
// named ...AdapterRegistry, or of a function in the setting registry.functions. Where
// the values are known before run time, the rule reports:
//
//   - an ID that is not lower-case kebab-case, is in registry.reserved, or is
//     registered twice in one program;
//   - a matcher that is true for every input;
//   - a capability flag that is true although the type lacks the method that
//     registry.capabilities requires for it;
//   - an action that the descriptor lists and Execute does not handle, or the other way
//     round;
//   - a field or constant key of the payload that Execute reads, although the
//     descriptor does not list it for that action;
//   - a method that runs or returns a shell command built from its input;
//   - a method that uses a capability which is missing from the //adaptlint:allow line
//     on its type.
//
// Bad:
//
//	func init() {
//		RegisterAdapter("Local_Files", func(any) bool { return true })
//	}
//
// Good:
//
//	func init() {
//		RegisterAdapter("local-files", func(v any) bool { return v == "file" })
//	}
package registry
