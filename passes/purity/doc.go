// Package purity defines an Analyzer that checks that building an artifact has no side effects.
//
// # Analyzer purity
//
// purity: report side effects while an artifact is built
//
// Hosts project tools at start-up, in tests and many times over. That should
// neither wait on the world nor change it.
//
// The rule reports the use, at construction, of these capabilities: network,
// filesystem, process, timers (the clock too), goroutines that are not waited
// for, and globals. Logging and metrics, filling a variable under sync.Once,
// resolvers and everything that runs later are fine.
//
// Declare what an adapter does need with //adaptlint:allow filesystem,timers; the
// report shows it. On a helper, the line covers what happens within the helper, for
// every adapter that calls it. //adaptlint:pure holds any other function to the same
// list, and keeps it from the environment too.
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
