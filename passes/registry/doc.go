// Package registry defines an Analyzer that checks plug-ins where they are registered.
//
// # Analyzer registry
//
// registry: report faults in registered plug-in adapters
//
// Many frameworks say "adapter" for a type that is registered under an ID, says
// what it can do, and calls out to the world. It may hold credentials, and the
// other rules do not apply to it.
//
// A registration is a call of RegisterAdapter, of DefineAdapter, of Register on a
// type named ...AdapterRegistry, or of what registry.functions lists. Where the
// values are known before run time, the rule reports:
//
//   - an ID that is not lower-case kebab-case, is in registry.reserved, or is
//     registered twice in one program;
//   - a matcher that is true for every input;
//   - a capability flag that is true although the type lacks the method that
//     registry.capabilities maps it to;
//   - an action that the descriptor lists and Execute does not handle, or the
//     other way round;
//   - a field of the struct that the payload is decoded into, or a constant key of
//     the payload's map, that Execute reads and the descriptor does not list for
//     the action;
//   - a method that runs or returns a shell command built from its input;
//   - a method that uses a capability which //adaptlint:allow on its type leaves out.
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
