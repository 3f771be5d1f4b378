// Package directives defines an Analyzer that checks //adaptlint: comments.
//
// # Analyzer directives
//
// directives: report directives that are malformed, misplaced or no longer needed
//
// Each //adaptlint: comment must be well formed and still needed. An unused waiver
// would hide the next finding, and a misspelt marker would silently switch a check off.
//
// The comment "//adaptlint:ignore <analyzer>[,<analyzer>] <reason>" waives a finding.
// It goes on the finding's line, on the line above, or in the adapter's doc comment.
//
// The markers handle, resolvers and degradation go on types. The markers adapter,
// helper, allow and pure go on functions, and allow also goes on a plug-in's type.
//
// The rule reports:
//
//   - an unknown directive, analyzer or capability;
//   - a space after the slashes;
//   - a directive on the wrong kind of declaration;
//   - a helper or a waiver that gives no reason;
//   - a waiver that waives nothing, or names a locked analyzer.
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
