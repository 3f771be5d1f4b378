// Package nocreds defines an Analyzer that keeps credentials out of adapters.
//
// # Analyzer nocreds
//
// nocreds: report adapters that touch credentials
//
// An adapter describes a tool to a host, and must not read, receive or use a
// credential. The host authenticates instead, inside a callback called a resolver, so
// that secrets stay in the code that is audited for them.
//
// The rule covers all the code that the adapter reaches: while it builds the tool, when
// the tool is called, and when the package variables that it reads are initialised. It
// reports:
//
//   - reading the environment. In your own code any variable counts, unless the setting
//     allow-env lists it. Inside a dependency, only a name that looks like a credential
//     counts;
//   - using a secret store or a credential chain, running a command that prints a
//     secret, or opening a credential file;
//   - authenticating, with basic auth, cookies, OAuth, a client certificate or a
//     password prompt, or with a header, gRPC metadata, query parameter or flag that is
//     named like a credential;
//   - forwarding an inbound request's headers, unless Authorization, X-Api-Key and
//     Cookie are left out;
//   - reading a secret from an outside input: a field of the receiver, a parameter, a
//     captured or package variable, a context value, or a resolver's result.
//
// An input is a secret if its name, type, tag or context key says so. It is also one if
// your own code, in any package, stores a secret there. So this line in main is
// reported if the adapter reads the field:
//
//	factory.suffix = os.Getenv("ACME_API_KEY")
//
// Encoding, printing or publishing a struct counts as reading all its fields.
//
// These are fine: configuration that set-up code reads from the environment, a harmless
// field beside a key, a key that stays inside a resolver, anything that the handle
// declares, and removing or blanking a header.
//
// Bad:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		key := os.Getenv("SEARCH_API_KEY")
//		return &Tool{Run: func(in string) (string, error) { return r.Run(h.Slug, key+in) }}
//	}
//
// Good:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		return &Tool{Run: func(in string) (string, error) { return r.Run(h.Slug, in) }}
//	}
package nocreds
