// Package nocreds defines an Analyzer that keeps credentials out of adapters.
//
// # Analyzer nocreds
//
// nocreds: report adapters that touch credentials
//
// An adapter describes a tool to a host and authenticates to nobody. One that
// holds a secret is a path for credentials that no one audits.
//
// The rule covers everything that the adapter reaches, at construction, later
// or in the code that fills a package variable. It reports:
//
//   - reading the environment: any variable in your own code, unless allow-env
//     lists it, and a credential-like one inside a dependency;
//   - using a secret store or a credential chain, running a command that hands out
//     a secret, or opening a file that is known for, or named like, a credential;
//   - authenticating: basic auth, cookies, OAuth, client certificates, password
//     prompts, and any header, gRPC metadata, query parameter or flag that is named
//     like a credential; also forwarding an inbound request's headers without
//     leaving out Authorization, X-Api-Key and Cookie;
//   - receiving a secret through an outside input: a field of the receiver, a
//     parameter, a captured or package variable, a context value, or what a
//     resolver returns.
//
// An input is a secret if its name, type, tag or context key says so, or if your
// own code, in any package, puts one there. So a constructor or main that hands
// os.Getenv("ACME_API_KEY") to the adapter's factory is reported, once the adapter
// reads that field. Encoding, printing or publishing a struct reads all of it.
//
// These are fine: configuration that set-up code takes from the environment, the
// harmless field beside a key, a key that stays inside a resolver, what the handle
// itself declares, and removing or blanking a header.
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
