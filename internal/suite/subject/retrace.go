package subject

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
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

// Describe traces fn again, and prints for people what was followed and what was seen.
func (s *Set) Describe(fn *Function) []string {
	var journal *trace.Journal
	t := s.Retrace(fn, func(o *interp.Observer) { journal = trace.KeepJournal(o) })
	return t.Lines(journal)
}

// Retrace traces fn again, with one more tracker unless observe is nil. A function that is
// no subject is traced as the search for bridges would.
func (s *Set) Retrace(fn *Function, observe func(*interp.Observer)) *track.Trace {
	req := track.Request{Request: fn.request(), Bridge: true}
	for _, subject := range slices.Concat(s.Transforms, s.Subjects) {
		if subject.Function == fn {
			req = subject.Trace.Request
		}
	}
	if isBridge := req.IsBridge; isBridge != nil {
		req.IsBridge = func(name sym.Name) bool { return name != fn.ID() && isBridge(name) }
	}
	req.Observe = observe
	return s.Trace(req)
}
