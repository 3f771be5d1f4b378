package subject

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
	"github.com/adaptlint/adaptlint/internal/track/keywords"
	"github.com/adaptlint/adaptlint/internal/track/writes"
)

// findBridges traces the functions that handle tools, and keeps those that turn
// out to put one tool's schema into another.
func (s *Set) findBridges(pass *analysis.Pass, functions []*Function) {
	adapters := slices.Clone(s.Subjects)
	tools := map[types.Type]*types.Named{}
	found := map[sym.Name]bool{}
	isBridge := func(name sym.Name) bool { return found[name] }
	replies := sync.OnceValue(func() map[sym.Name]bool { return onlyReceived(pass, s.Files) })
	isCandidate := func(fn *Function) bool {
		reached := func(adapter *Subject) bool { return adapter.Reaches(fn.ID()) }
		return fn.outer == nil && handlesTools(pass.TypesInfo, fn.Syntax, tools) && !slices.ContainsFunc(adapters, reached)
	}
	candidates := slices.DeleteFunc(slices.Clone(functions), func(fn *Function) bool { return !isCandidate(fn) })
	for _, fn := range s.calleesFirst(candidates) {
		trace := s.traceCandidate(fn, isBridge)
		if trace == nil {
			continue
		}
		if fn.Signature.Recv() != nil && standard.IsDefinitionGetter(fn.Name) {
			trace.Bridges.Built = slices.DeleteFunc(trace.Bridges.Built, func(b bridges.Built) bool { return b.Source == trace.Roots[0] })
		}
		for _, source := range trace.Bridges.Sources {
			if isPrivate(fn, source) && replies()[trace.Bridges.TypeOf(source).Name] {
				trace.Forms.AssumeReply(source)
			}
		}
		// What a trace that was cut short would have built is not known.
		builds := len(trace.Bridges.Built) > 0 || trace.Incomplete
		if builds || editsOnTheWay(trace) {
			found[fn.ID()] = true
			s.Subjects = append(s.Subjects, &Subject{Function: fn, Kind: result.KindBridge, Trace: trace, OnlyEdits: !builds})
		}
	}
}

// traceCandidate returns the trace of a function that may be a bridge. The costliest to follow
// are the loops of agents, which have tools only to run them. So if neither its code nor a short
// trial shows a function to read a schema, or to build or edit a tool, the result is nil.
func (s *Set) traceCandidate(fn *Function, isBridge func(sym.Name) bool) *track.Trace {
	req := track.Request{Request: fn.request(), Bridge: true, IsBridge: isBridge}
	if !s.mayConvert(fn.ID(), isBridge, map[sym.Name]bool{}) {
		req.Steps = trialSteps
		switch trial := s.Trace(req); {
		case !trial.Incomplete:
			return trial
		case !trial.Bridges.ReadsSchema && len(trial.Bridges.Built) == 0 && !editsOnTheWay(trial):
			return nil
		}
	}
	req.Steps = bridgeSteps
	return s.Trace(req)
}

// mayConvert reports whether the function, or what it leads to in its package short of a
// bridge, names a tool's schema or makes a tool.
func (s *Set) mayConvert(name sym.Name, isBridge func(sym.Name) bool, seen map[sym.Name]bool) bool {
	body := s.Code.Body(name)
	if seen[name] || body == nil || isBridge(name) {
		return false
	}
	seen[name] = true
	made := map[code.Reg]bool{}
	for in := range body.Instrs() {
		switch in.Op {
		case code.OpField, code.OpFieldAddr, code.OpInvoke:
			if standard.MemberOf(sym.Name(in.Name).Last()) == standard.InputSchema {
				return true
			}
		case code.OpStruct, code.OpNew, code.OpCopy:
			if t := s.Code.Type(in.Type.Innermost()); t != nil && t.Tool != nil {
				made[in.Dst] = true
			}
		case code.OpStore:
			delete(made, in.Args[0]) // after t := tools[name], t is only a copy
		}
	}
	return len(made) > 0 || slices.ContainsFunc(body.Consts, func(c code.Const) bool { return standard.IsSchemaKey(c.Text) }) ||
		slices.ContainsFunc(slices.Collect(body.Mentions()), func(callee sym.Name) bool { return s.mayConvert(callee, isBridge, seen) })
}

// editsOnTheWay reports whether the function changes the caller's tool, or takes keywords
// out of a copy of its schema, and has another function convert it.
func editsOnTheWay(t *track.Trace) bool {
	// A bridge of another package is followed, and answers for its own edits.
	isOwn := func(path site.Path) bool {
		return !slices.ContainsFunc(path, func(h site.Hop) bool { return slices.Contains(t.Bridges.Converters, h.Next) })
	}
	return slices.ContainsFunc(t.Bridges.Forwarded, func(source *origin.Origin) bool {
		return !source.FromCall && slices.ContainsFunc(t.Writes.All, func(w writes.Write) bool { return w.Origin.Handle == source && !w.OwnCache && isOwn(w.Path) }) ||
			slices.ContainsFunc(t.Keywords.Drops, func(d *keywords.Drop) bool { return d.Schema.Handle == source && isOwn(d.Path) })
	})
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

// handlesTools is the cheap test that spares most functions a trace: a bridge selects
// a tool's schema, or has to do with two tool-shaped types, of which a map may be one.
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
	textOf := func(e ast.Expr) string {
		if value := info.Types[e].Value; value != nil && value.Kind() == constant.String {
			return constant.StringVal(value)
		}
		return ""
	}
	var first *types.Named
	var read, written []string // constant keys
	for n := range ast.Preorder(fn) {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			if standard.MemberOf(n.Sel.Name) == standard.InputSchema && toolIn(info.TypeOf(n.X)) != nil {
				return true
			}
		case *ast.IndexExpr:
			read = append(read, textOf(n.Index))
		case *ast.KeyValueExpr:
			written = append(written, textOf(n.Key))
		}
		if expr, ok := n.(ast.Expr); ok {
			tool := toolIn(info.TypeOf(expr))
			if first = cmp.Or(first, tool); tool != nil && tool.Obj() != first.Obj() {
				return true
			}
		}
	}
	hasMap := standard.ToolOfKeys(slices.Concat(read, written)) != nil
	readsSchema := slices.ContainsFunc(read, standard.IsSchemaKey)
	return first != nil && (hasMap || readsSchema) || hasMap && readsSchema
}

// isPrivate reports whether only this package can say what the source is: it comes
// by an unexported function, a method of an unexported type, or an unexported field.
func isPrivate(fn *Function, source *origin.Origin) bool {
	for o := source; o != nil; o = o.Parent {
		if o.Step == origin.Field && !token.IsExported(o.Name) {
			return true
		}
	}
	recv := fn.Signature.Recv()
	return !token.IsExported(fn.Name) || recv != nil && !sym.Named(recv.Type()).Obj().Exported()
}

// onlyReceived returns the tool types of other packages, and this one's names for
// them, whose values the files only ever get in the replies of calls: those that take a
// context and can fail, as a client's ListTools does.
func onlyReceived(pass *analysis.Pass, files []*ast.File) map[sym.Name]bool {
	received, made := map[types.Type]bool{}, map[types.Type]bool{} // by underlying type
	var seen []*types.Named
	for _, file := range files {
		for n := range ast.Preorder(file) {
			expr, ok := n.(ast.Expr)
			if !ok || pass.TypesInfo.TypeOf(expr) == nil {
				continue
			}
			result := pass.TypesInfo.TypeOf(expr)
			results, isTuple := result.(*types.Tuple)
			if isTuple && results.Len() > 0 {
				result = results.At(0).Type()
			}
			switch expr := expr.(type) {
			case *ast.CompositeLit:
				if tool := sym.Named(result); tool != nil {
					made[tool.Underlying()] = true
				}
			case *ast.CallExpr:
				tool := standard.ToolWithin(result)
				callee, isCall := typeutil.Callee(pass.TypesInfo, expr).(*types.Func)
				if tool == nil {
					continue
				}
				seen = append(seen, tool)
				if !isCall || tool.Obj().Pkg() == pass.Pkg || typeutil.StaticCallee(pass.TypesInfo, expr) != nil && callee.Pkg() == pass.Pkg {
					continue
				}
				asks := isTuple && len(expr.Args) > 0 && sym.IsContext(pass.TypesInfo.TypeOf(expr.Args[0]))
				received[tool.Underlying()] = received[tool.Underlying()] || asks
				made[tool.Underlying()] = made[tool.Underlying()] || callee.Signature().Recv() == nil && !asks
			}
		}
	}
	names := map[sym.Name]bool{}
	for _, tool := range seen {
		names[sym.NameOf(tool.Obj())] = received[tool.Underlying()] && !made[tool.Underlying()]
	}
	return names
}
