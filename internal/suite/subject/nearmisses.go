package subject

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// findNearMisses lists the exported functions that look like adapters, but that
// are not checked as such.
func (s *Set) findNearMisses(pass *analysis.Pass, functions []*Function) {
	for _, fn := range functions {
		results := fn.Signature.Results()
		if !token.IsExported(fn.Name) || fn.outer != nil || results.Len() == 0 || !s.isArtifact(results.At(0).Type()) {
			continue
		}
		if slices.ContainsFunc(s.NearMisses, func(helper result.NearMiss) bool { return helper.Name == fn.FullName }) {
			continue
		}
		reached := func(adapter *Subject) bool { return adapter.Kind == result.KindAdapter && adapter.Reaches(fn.ID()) }
		if reason := s.whyNoAdapter(fn); reason != "" && !slices.ContainsFunc(s.Subjects, reached) {
			s.NearMisses = append(s.NearMisses, result.NearMiss{Position: Position(pass.Fset, fn.Pos), Name: fn.FullName, Reason: reason})
		}
	}
	// A near miss that is a bridge stays on the list, since most rules still pass it by.
	for i, miss := range s.NearMisses {
		if slices.ContainsFunc(s.Subjects, func(bridge *Subject) bool { return bridge.FullName == miss.Name }) {
			s.NearMisses[i].Reason += "; it is checked only as a bridge"
		}
	}
}

// whyNoAdapter returns "" for a function that takes neither a handle nor resolvers.
func (s *Set) whyNoAdapter(fn *Function) string {
	reason := ""
	for param := range fn.Signature.Params().Variables() {
		t := param.Type()
		if element := sym.Element(t); s.marks.IsHandle(t) || element != nil && s.marks.IsHandle(element) {
			return "it takes a handle, but no resolvers, and is not named like ToMCPTool"
		}
		if s.marks.HoldsResolvers(t) {
			reason = "it takes resolvers, but no handle"
		}
	}
	return reason
}
