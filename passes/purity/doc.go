// Package purity defines an Analyzer that checks that building an artifact has no side effects.
//
// # Analyzer purity
//
// purity: report side effects while an artifact is built
//
// Building a tool must have no side effects, since hosts do it at start-up, in tests
// and many times over. Leave such work to the tool's own calls, or declare it with
// //adaptlint:allow.
//
// The rule reports these capabilities: network, filesystem, process, timers (which
// includes reading the clock), goroutines that are not waited for, and globals (writing
// a package variable). Logging, metrics, calling resolvers and filling a variable under
// sync.Once are fine. So is anything that runs after the adapter has returned.
//
//	//adaptlint:allow filesystem,timers
//
// On an adapter, that line declares what it needs, and the report shows it. On a
// helper, it covers what happens within the helper, for every adapter that calls it.
//
//	//adaptlint:pure
//
// That line applies the rule to any other function, and also forbids it to read the
// environment. Such a function may declare the capability environment; an adapter may
// not.
//
// Bad:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		manual, _ := os.ReadFile(h.Slug + ".md")
//		return &Tool{Description: string(manual)}
//	}
//
// Good:
//
//	//adaptlint:allow filesystem
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		manual, _ := os.ReadFile(h.Slug + ".md")
//		return &Tool{Description: string(manual)}
//	}
package purity
