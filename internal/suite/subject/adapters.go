package subject

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/facts"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/standard/directive"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track"
)

var adapterName = regexp.MustCompile(`^([tT]o|[bB]uild|[mM]ake)[\p{Lu}\d].*(Tool|Agent|Processor)s?$`)

// HasAdapterName reports whether name is a verb, a host and a doctype.
func HasAdapterName(name string) bool { return adapterName.MatchString(name) }

func (s *Set) findAdapters(pass *analysis.Pass, functions []*Function) {
	var candidates []*Subject
	literals, objects := convertedTo("Adapter", pass.TypesInfo, s.Files)
	for _, fn := range functions {
		adapter, resolvers := s.asAdapter(fn), -1
		if adapter == nil && (literals[fn.Syntax] || objects[fn.object]) {
			adapter, resolvers = asTypedAdapter(fn)
		}
		if reason := directive.HelperReason(fn.Directives); adapter != nil && reason != "" {
			s.NearMisses = append(s.NearMisses, result.NearMiss{Position: Position(pass.Fset, fn.Pos), Name: fn.FullName, Reason: "it is marked as a helper: " + reason})
		} else if adapter != nil {
			adapter.Trace = s.Trace(s.request(adapter, resolvers))
			candidates = append(candidates, adapter)
		}
	}
	// Of two that only serve each other, the earlier is left to be the adapter.
	for i := len(candidates) - 1; i >= 0; i-- {
		part := candidates[i]
		if served := servedBy(pass, part, candidates, functions); len(served) > 0 {
			for _, adapter := range served {
				adapter.Parts = append(append(adapter.Parts, part.Function), part.Parts...)
			}
			candidates = slices.Delete(candidates, i, i+1)
		}
	}
	s.Subjects = candidates
}

// asAdapter returns fn as an adapter, or nil if it does not have the shape.
func (s *Set) asAdapter(fn *Function) *Subject {
	adapter := &Subject{Function: fn, Kind: result.KindAdapter}
	params := fn.params()
	first := len(params) - fn.Signature.Params().Len()
	takesResolvers := first > 0 && slices.ContainsFunc(sym.Fields(params[0].Type()), func(field *types.Var) bool {
		return s.marks.HoldsResolvers(field.Type())
	})
	for i, param := range params {
		t := param.Type()
		takesResolvers = takesResolvers || s.marks.HoldsResolvers(t)
		if s.marks.IsHandle(t) && i >= first {
			adapter.Handles = append(adapter.Handles, Handle{standard.HandleOf(t), false, i})
		} else if element := sym.Element(t); element != nil && s.marks.IsHandle(element) && i >= first {
			adapter.Handles = append(adapter.Handles, Handle{standard.HandleOf(element), true, i})
		}
	}
	marked := directive.Has(fn.Directives, directive.Adapter)
	if len(adapter.Handles) == 0 && first > 0 && s.marks.IsHandle(params[0].Type()) {
		adapter.Handles = []Handle{{standard.HandleOf(params[0].Type()), false, 0}} // h.ToHostTool(r)
	}
	if i := slices.IndexFunc(params[first:], func(p *types.Var) bool { return !sym.IsContext(p.Type()) }); marked && len(adapter.Handles) == 0 {
		if i < 0 && first == 0 {
			return nil
		}
		if i += first; i < first {
			i = 0 // there is only the receiver
		}
		h := Handle{standard.HandleOf(params[i].Type()), false, i}
		if element := sym.Element(params[i].Type()); element != nil && sym.Named(element) != nil {
			h = Handle{standard.HandleOf(element), true, i}
		}
		adapter.Handles = []Handle{h}
	}
	adapter.findArtifact()
	if marked || len(adapter.Handles) > 0 && s.isArtifact(adapter.Artifact) && (takesResolvers || HasAdapterName(fn.Name) || adapter.exposesTool()) {
		return adapter
	}
	return nil
}

// asTypedAdapter returns fn, which has been given a type named Adapter, as an adapter
// if it takes something with a slug and then the resolvers, whose index it returns too.
func asTypedAdapter(fn *Function) (*Subject, int) {
	params := fn.params()
	i := len(params) - 2
	if i < len(params)-fn.Signature.Params().Len() || fn.Signature.Results().Len() == 0 || !standard.HasSlug(params[i].Type()) {
		return nil, -1
	}
	adapter := &Subject{Function: fn, Kind: result.KindAdapter, Handles: []Handle{{standard.HandleOf(params[i].Type()), false, i}}}
	adapter.findArtifact()
	return adapter, i + 1
}

func (s *Subject) findArtifact() {
	if results := s.Signature.Results(); results.Len() > 0 {
		s.Artifact = results.At(0).Type()
		if element := sym.Element(s.Artifact); element != nil && isObject(element) && sym.KindOf(s.Artifact) != sym.Function {
			s.Artifact, s.Many = element, true
		}
	}
}

// exposesTool reports whether s is exported, is no method of the handle, and returns
// a tool of another package than the handle's.
func (s *Subject) exposesTool() bool {
	h, tool := s.Handles[0], standard.ToolWithin(s.Artifact)
	isHandlesMethod := s.Signature.Recv() != nil && h.Param == 0
	if !token.IsExported(s.Name) || s.outer != nil || isHandlesMethod || tool == nil {
		return false
	}
	home := sym.Named(h.Type)
	return home == nil || home.Obj().Pkg() != tool.Obj().Pkg()
}

// isObject reports whether t can be an artifact by itself, rather than a piece
// of one such as the values of a map[string]any.
func isObject(t types.Type) bool {
	return sym.IDOf(t) != "any" && !sym.KindOf(t).Scalar()
}

func (s *Set) isArtifact(t types.Type) bool {
	if t == nil {
		return false
	}
	if element := sym.Element(t); element != nil && sym.KindOf(t) != sym.Bytes && sym.IDOf(element) != "any" && !s.isArtifact(element) {
		return false
	}
	kind := sym.KindOf(t)
	return !kind.Scalar() && !sym.IsError(t) && !s.marks.IsHandle(t) && !s.marks.IsDegradation(t) && !s.marks.HoldsResolvers(t)
}

// request gives each of the adapter's parameters its role. resolvers, unless it is -1, is the
// index of one that holds the resolvers whatever its type.
func (s *Set) request(adapter *Subject, resolvers int) track.Request {
	req := track.Request{Request: adapter.request(), Slugs: map[int]string{}}
	req.ManyArtifacts = adapter.Many
	if adapter.Artifact != nil {
		req.Artifact = s.Code.Declare(adapter.Artifact)
	}
	for i, param := range adapter.params() {
		var role interp.Param
		switch {
		case s.marks.HoldsResolvers(param.Type()), i == resolvers:
			role.Source = origin.Resolvers
		case i == 0 && adapter.Signature.Recv() != nil:
			role.Source = origin.Receiver
		}
		req.Params = append(req.Params, role)
	}
	for _, h := range adapter.Handles {
		req.Params[h.Param] = interp.Param{Source: origin.Handle, Collection: h.Many}
		req.Slugs[h.Param] = h.Slug
	}
	return req
}

// servedBy returns the adapters that part is a piece of: those that hand it
// their own handle, provided that nothing else uses it.
func servedBy(pass *analysis.Pass, part *Subject, candidates []*Subject, functions []*Function) []*Subject {
	if token.IsExported(part.Name) && part.outer == nil || directive.Has(part.Directives, directive.Adapter) {
		return nil
	}
	var served []*Subject
	for _, other := range candidates {
		if other != part && other.Trace.Calls.Entered[part.ID()] {
			served = append(served, other)
		}
	}
	if len(served) == 0 || part.object == nil {
		return served
	}
	for id, obj := range pass.TypesInfo.Uses {
		if fn, ok := obj.(*types.Func); ok {
			obj = fn.Origin()
		}
		if obj != part.object || facts.IsTestFile(pass.Fset, id.Pos()) {
			continue
		}
		i := slices.IndexFunc(functions, func(fn *Function) bool { return fn.Syntax.Pos() <= id.Pos() && id.End() <= fn.Syntax.End() })
		if i < 0 || !slices.ContainsFunc(candidates, func(adapter *Subject) bool { return adapter.Reaches(functions[i].ID()) }) {
			return nil
		}
	}
	return served
}

// Reaches reports whether the subject is, or runs, the named function.
func (s *Subject) Reaches(name sym.Name) bool {
	_, entered := s.Trace.Calls.Entered[name]
	return entered || s.ID() == name
}
