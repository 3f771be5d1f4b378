// Package directives defines an Analyzer that checks //adaptlint: comments.
//
// # Analyzer directives
//
// directives: report directives that are malformed, misplaced or no longer needed
//
// A waiver that has outlived its finding hides the next one, and a misspelt marker
// switches a check off without a word.
//
// The comment "//adaptlint:ignore <analyzer>[,<analyzer>] <reason>" waives a finding
// from its line, from the line above, or from the adapter's doc comment. The markers
// handle, resolvers and degradation go on types, and adapter, helper, allow and pure
// on functions; allow also goes on a plug-in type.
//
// The rule reports an unknown directive, analyzer or capability, a space after the
// slashes, a directive on the wrong declaration, a helper without a reason, and a
// waiver that gives no reason, waives nothing or names a locked analyzer.
//
// Bad:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		//adaptlint:ignore nocreds
//		return &Tool{Description: os.Getenv("REGION")}
//	}
//
// Good:
//
//	func ToHostTool(h *ToolHandle, r HostResolvers) *Tool {
//		//adaptlint:ignore nocreds the region is public
//		return &Tool{Description: os.Getenv("REGION")}
//	}
package directives
