package subject

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
)

// findBridges traces the functions that handle tools, and keeps those that turn
// out to put one tool's schema into another.
func (s *Set) findBridges(pass *analysis.Pass, functions []*Function) {
	adapters := slices.Clone(s.Subjects)
	tools := map[types.Type]*types.Named{}
	found := map[sym.Name]bool{}
	isBridge := func(name sym.Name) bool { return found[name] }
	isCandidate := func(fn *Function) bool {
		reached := func(adapter *Subject) bool { return adapter.Reaches(fn.ID()) }
		return fn.outer == nil && handlesTools(pass.TypesInfo, fn.Syntax, tools) && !slices.ContainsFunc(adapters, reached)
	}
	candidates := slices.DeleteFunc(slices.Clone(functions), func(fn *Function) bool { return !isCandidate(fn) })
	for _, fn := range s.calleesFirst(candidates) {
		trace := s.Trace(track.Request{Request: fn.request(), Bridge: true, IsBridge: isBridge})
		if fn.Signature.Recv() != nil && standard.IsDefinitionGetter(fn.Name) {
			trace.Bridges.Built = slices.DeleteFunc(trace.Bridges.Built, func(b bridges.Built) bool { return b.Source == trace.Roots[0] })
		}
		if len(trace.Bridges.Built) > 0 {
			found[fn.ID()] = true
			s.Subjects = append(s.Subjects, &Subject{Function: fn, Kind: result.KindBridge, Trace: trace})
		}
	}
}

// calleesFirst orders the functions so that each follows those that it leads to.
func (s *Set) calleesFirst(functions []*Function) []*Function {
	byName := map[sym.Name]*Function{}
	for _, fn := range functions {
		byName[fn.ID()] = fn
	}
	var order []*Function
	visited := map[sym.Name]bool{}
	var visit func(name sym.Name)
	visit = func(name sym.Name) {
		if visited[name] || name.IsInitialiser() {
			return
		}
		visited[name] = true
		if body := s.Code.Body(name); body != nil {
			for callee := range body.Mentions() {
				visit(callee)
			}
		}
		if fn := byName[name]; fn != nil {
			order = append(order, fn)
		}
	}
	for _, fn := range functions {
		visit(fn.ID())
	}
	return order
}

// handlesTools is the cheap test that spares most functions a trace: a bridge
// selects a tool's schema, or has to do with two tool-shaped types.
func handlesTools(info *types.Info, fn ast.Node, cache map[types.Type]*types.Named) bool {
	toolIn := func(t types.Type) *types.Named {
		if t == nil {
			return nil
		}
		tool, ok := cache[t]
		if !ok {
			tool = standard.ToolWithin(t)
			cache[t] = tool
		}
		return tool
	}
	var first *types.Named
	for n := range ast.Preorder(fn) {
		expr, ok := n.(ast.Expr)
		if !ok {
			continue
		}
		if selector, ok := expr.(*ast.SelectorExpr); ok && standard.MemberOf(selector.Sel.Name) == standard.InputSchema && toolIn(info.TypeOf(selector.X)) != nil {
			return true
		}
		switch tool := toolIn(info.TypeOf(expr)); {
		case tool == nil:
		case first == nil:
			first = tool
		case tool.Obj() != first.Obj():
			return true
		}
	}
	return false
}
