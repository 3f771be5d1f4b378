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
//   - using a secret store or a credential chain, or opening a well-known
//     credential file;
//   - authenticating: basic auth, credential headers, cookies, OAuth, client
//     certificates and password prompts, and forwarding an inbound request's
//     headers without leaving out Authorization, X-Api-Key and Cookie;
//   - receiving a secret: reading a field, parameter or package variable named
//     like one, putting a whole struct with such a field into the artifact, or
//     calling a resolver that returns one.
//
// What the handle itself declares, removing or blanking a header, and whatever
// a resolver does inside the host are fine.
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
