package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/front/summary"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/known/stdlib"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file finds which code may change a package variable, or what it refers to.
// It builds one graph for the package, without regard to the order of statements or
// to who calls a function, and so errs towards "may".

// A node is a variable, the results of a function, or the mentions of one package
// variable in one piece of code.
type node struct {
	to      []*node // those that may come to share its memory
	written bool
	escapes bool       // its memory goes where it is not followed
	passed  []argument // to functions of other packages
}

type argument struct {
	callee sym.Name
	index  int
}

// reaches reports whether ok holds of n or of a node that shares its memory.
func (n *node) reaches(ok func(*node) bool, seen map[*node]bool) bool {
	if seen[n] {
		return false
	}
	seen[n] = true
	return ok(n) || slices.ContainsFunc(n.to, func(next *node) bool { return next.reaches(ok, seen) })
}

type aliasGraph struct {
	info      *types.Info
	pkg       *types.Package
	variables map[types.Object]*node // for a function, its results
	methods   map[string][]*types.Func
	called    map[ast.Expr]bool // the names and literals that are called on the spot
}

func (g *aliasGraph) node(obj types.Object) *node {
	if g.variables[obj] == nil {
		g.variables[obj] = new(node)
	}
	return g.variables[obj]
}

// An aliasScanner adds one piece of code to the graph.
type aliasScanner struct {
	*aliasGraph
	*piece
	results   *node
	inLiteral bool
}

func (s aliasScanner) scan(root ast.Node) {
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			s := s
			s.results, s.inLiteral = &node{escapes: true}, s.inLiteral || !s.called[n]
			s.scan(n.Body)
			return false
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				s.assign(target, s.shared(n.Rhs[min(i, len(n.Rhs)-1)]))
			}
		case *ast.ValueSpec:
			for i := 0; i < len(n.Names) && len(n.Values) > 0; i++ {
				s.assign(n.Names[i], s.shared(n.Values[min(i, len(n.Values)-1)]))
			}
		case *ast.RangeStmt:
			for _, target := range []ast.Expr{n.Key, n.Value} {
				if target != nil {
					s.assign(target, s.roots(n.X))
				}
			}
		case *ast.TypeSwitchStmt:
			for _, clause := range n.Body.List {
				if v := s.info.Implicits[clause]; v != nil {
					link(s.roots(n.Assign.(*ast.AssignStmt).Rhs[0]), s.node(v))
				}
			}
		case *ast.IncDecStmt:
			s.assign(n.X, nil)
		case *ast.SendStmt:
			link(s.roots(n.Chan), &node{written: true})
			link(s.shared(n.Value), &node{escapes: true})
		case *ast.ReturnStmt:
			for _, result := range n.Results {
				link(s.shared(result), s.results)
			}
		case *ast.CallExpr:
			s.call(n)
		case *ast.SelectorExpr:
			// A method value takes its receiver along.
			if selection := s.info.Selections[n]; selection != nil && selection.Kind() == types.MethodVal {
				s.pass(selection.Obj().(*types.Func).Origin(), 0, s.receiver(n))
			}
		case *ast.Ident:
			if fn, ok := s.info.Uses[n].(*types.Func); ok {
				s.names = append(s.names, s.implementations(fn.Origin())...)
				if s.inLiteral || !s.called[n] {
					s.keeps = append(s.keeps, s.implementations(fn.Origin())...)
				}
			}
		}
		return true
	})
}

func link(from []*node, to *node) {
	for _, n := range from {
		n.to = append(n.to, to)
	}
}

func (s aliasScanner) assign(target ast.Expr, value []*node) {
	root, indirect := summary.Root(s.info, target)
	if v, ok := root.(*types.Var); ok && !indirect && v.Kind() != types.PackageVar {
		if refers(v.Type()) {
			link(value, s.node(v))
		}
		return
	}
	link(s.roots(target), &node{written: true})
	link(value, &node{escapes: true})
}

// refers reports whether a copy of a value of type t shares memory with it.
func refers(t types.Type) bool {
	switch u := sym.Core(t).(type) {
	case *types.Basic, *types.Signature:
		return false
	case *types.Array:
		return refers(u.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(u.Fields()), func(f *types.Var) bool { return refers(f.Type()) })
	}
	return sym.KindOf(t) != sym.Error
}

// shared returns the nodes whose memory the value of e may share.
func (s aliasScanner) shared(e ast.Expr) []*node {
	if t := s.info.TypeOf(e); t != nil && !refers(t) {
		return nil
	}
	return s.roots(e)
}

// roots returns the nodes that e is made from or selected out of.
func (s aliasScanner) roots(e ast.Expr) (nodes []*node) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := s.info.ObjectOf(e).(*types.Var); ok && v.Kind() == types.PackageVar {
			return []*node{s.mention(v, s.inLiteral)}
		} else if ok {
			return []*node{s.node(v)}
		}
	case *ast.SelectorExpr:
		if s.info.Selections[e] == nil {
			return s.roots(e.Sel) // pkg.Var
		}
		return s.roots(e.X)
	case *ast.IndexExpr:
		return s.roots(e.X)
	case *ast.SliceExpr:
		return s.roots(e.X)
	case *ast.StarExpr:
		return s.roots(e.X)
	case *ast.TypeAssertExpr:
		return s.roots(e.X)
	case *ast.UnaryExpr:
		return s.roots(e.X)
	case *ast.KeyValueExpr:
		return s.shared(e.Value)
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			nodes = append(nodes, s.shared(element)...)
		}
	case *ast.CallExpr:
		return s.returned(e)
	}
	return nodes
}

func (s aliasScanner) receiver(method *ast.SelectorExpr) []*node {
	if recv := s.info.Selections[method].Obj().(*types.Func).Signature().Recv(); recv != nil && !refers(recv.Type()) {
		return nil
	}
	return s.roots(method.X) // its address may be taken
}

// arguments returns the nodes of each parameter, a receiver first.
func (s aliasScanner) arguments(call *ast.CallExpr) (args [][]*node) {
	if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if selection := s.info.Selections[method]; selection != nil && selection.Kind() == types.MethodVal {
			args = append(args, s.receiver(method))
		}
	}
	for _, arg := range call.Args {
		args = append(args, s.shared(arg))
	}
	return args
}

// returned returns the nodes whose memory the results of a call may share.
func (s aliasScanner) returned(call *ast.CallExpr) (nodes []*node) {
	returns := sym.AllParams
	if fn, ok := typeutil.Callee(s.info, call).(*types.Func); ok {
		name := sym.NameOf(fn.Origin())
		api, _ := known.Lookup(name)
		element := sym.Element(s.info.TypeOf(call))
		switch b, ok := stdlib.Lookup(name); {
		case fn.Pkg() == s.pkg && !isAbstract(fn):
			return []*node{s.node(fn.Origin())}
		case api.Role == known.Clones || api.Role == known.Encodes || api.Role == known.Logs:
			return nil
		case fn.Name() == "Clone" && ok && element != nil && !refers(element):
			return nil
		case ok:
			returns = b.Returns
		}
	}
	for i, arg := range s.arguments(call) {
		if returns.Has(i) {
			nodes = append(nodes, arg...)
		}
	}
	return nodes
}

func (s aliasScanner) call(call *ast.CallExpr) {
	if s.info.Types[call.Fun].IsType() {
		return
	}
	switch fun := ast.Unparen(call.Fun).(type) {
	case *ast.Ident, *ast.FuncLit:
		s.called[fun] = true
	case *ast.SelectorExpr:
		s.called[fun.Sel] = true
	}
	switch callee := typeutil.Callee(s.info, call).(type) {
	case *types.Builtin:
		if slices.Contains([]string{"copy", "delete", "clear"}, callee.Name()) {
			link(s.roots(call.Args[0]), &node{written: true})
		}
	case *types.Func:
		for i, arg := range s.arguments(call) {
			s.pass(callee.Origin(), i, arg)
		}
	default:
		link(slices.Concat(s.arguments(call)...), &node{escapes: true})
		if s.init != nil && !s.inLiteral {
			link(s.roots(call.Fun), &node{written: true}) // a closure may change what it has captured
		}
	}
}

func isAbstract(fn *types.Func) bool {
	recv := fn.Signature().Recv()
	return recv != nil && types.IsInterface(recv.Type())
}

// implementations returns the functions of the package that a call of fn may run.
func (g *aliasGraph) implementations(fn *types.Func) []*types.Func {
	switch {
	case isAbstract(fn):
		return g.methods[fn.Name()]
	case fn.Pkg() == g.pkg:
		return []*types.Func{fn}
	}
	return nil
}

// pass notes that the nodes are the ith argument of fn, counting a receiver.
func (s aliasScanner) pass(fn *types.Func, i int, arg []*node) {
	if len(arg) == 0 {
		return
	}
	for _, own := range s.implementations(fn) {
		if params := sym.Params(own.Signature()); len(params) > 0 {
			link(arg, s.node(params[min(i, len(params)-1)]))
		}
	}
	name := sym.NameOf(fn)
	i = min(i, len(sym.Params(fn.Signature()))-1)
	api, listed := known.Lookup(name)
	switch b, isStandard := stdlib.Lookup(name); {
	case api.Role == known.Logs, isAbstract(fn) && i == 0, fn.Pkg() == s.pkg && !isAbstract(fn):
	case isStandard:
		link(arg, &node{written: b.Writes.Has(i), escapes: b.Keeps.Has(i) || api.Role == known.Reflects})
	case listed:
		// What reads the environment or a store may fill its argument: envconfig.Process("", &cfg).
		link(arg, &node{written: api.Writes().Has(i) || api.Effect == known.Environment || api.Effect == known.SecretStore})
	case isAbstract(fn):
		link(arg, &node{escapes: true})
	default:
		link(arg, &node{passed: []argument{{name, i}}})
	}
}
