package subject

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track"
)

// Named returns the functions that a user means by name: a full name, or its end
// from a dot or a slash on, as in ToMCPTool, Server.Add or mcp.ToMCPTool.
func (s *Set) Named(name string) []*Function {
	return slices.DeleteFunc(slices.Clone(s.Functions), func(fn *Function) bool {
		before, ok := strings.CutSuffix(fn.FullName, name)
		return !ok || before != "" && !strings.ContainsAny(before[len(before)-1:], "./")
	})
}

// Retrace traces fn again, and keeps a journal. A function that is no subject is
// traced as the search for bridges would.
func (s *Set) Retrace(fn *Function) *track.Trace {
	req := track.Request{Request: fn.request(), Bridge: true}
	for _, subject := range slices.Concat(s.Transforms, s.Subjects) {
		if subject.Function == fn {
			req = subject.Trace.Request
		}
	}
	if isBridge := req.IsBridge; isBridge != nil {
		req.IsBridge = func(name sym.Name) bool { return name != fn.ID() && isBridge(name) }
	}
	req.Journal = true
	return s.Trace(req)
}
