package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/front/alias"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file finds which code may change a package variable, or what it refers to.
// It joins the flows that package alias finds into one graph, without regard to the
// order of statements or to who calls a function, and so errs towards "may".

// A node is a variable, the results of a function, or the mentions of one package
// variable in one piece of code.
type node struct {
	to      []*node // those that may come to share its memory
	written bool
	escapes bool       // its memory goes where it is not followed
	passed  []argument // to functions of other packages
	// complete, if not nil, reads the code that may still add to the rest.
	complete func()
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
	if seen[n] = true; n.complete != nil {
		n.complete()
		n.complete = nil
	}
	return ok(n) || slices.ContainsFunc(n.to, func(next *node) bool { return next.reaches(ok, seen) })
}

// owns reports whether fn is a function or a concrete method of the package.
func (w *writers) owns(fn *types.Func) bool { return fn.Pkg() == w.pkg && !isAbstract(fn) }

func (w *writers) node(obj types.Object) *node {
	if w.nodes[obj] == nil {
		w.nodes[obj] = new(node)
	}
	return w.nodes[obj]
}

// resultsOf narrows what the results of a call share memory with. The package's own
// functions have a node for theirs, and the standard library's are in a table.
func (w *writers) resultsOf(call *ast.CallExpr, fn *types.Func, args []alias.Set) (set alias.Set) {
	if w.owns(fn) {
		return alias.Set{fn}
	}
	c, element := w.Describe(fn), sym.Element(w.Info.TypeOf(call))
	isFlatCopy := fn.Name() == "Clone" && element != nil && !refers(element) // as of a []string
	if c.API.Role == known.Logs || c.Classified && isFlatCopy {
		return nil
	}
	for i, arg := range args {
		if !c.Classified || c.Behaviour.Returns.Has(min(i, c.Params-1)) { // the last may be variadic
			set = append(set, arg...)
		}
	}
	return set
}

// A scanner adds one piece of code to the graph.
type scanner struct {
	*writers
	*piece
	results   *node
	inLiteral bool
}

func (s scanner) scan(root ast.Node) {
	ast.Inspect(root, func(n ast.Node) bool {
		s.Flows(n, s.flow)
		switch n := n.(type) {
		case *ast.FuncLit:
			s := s
			s.results, s.inLiteral = &node{escapes: true}, s.inLiteral || !s.called[n]
			s.scan(n.Body)
			return false
		case *ast.CallExpr:
			s.call(n)
		case *ast.SelectorExpr:
			// A method value takes its receiver along.
			if method, receiver := s.Method(n); method != nil {
				s.pass(method, 0, receiver)
			}
		case *ast.Ident:
			if fn, ok := s.Info.Uses[n].(*types.Func); ok {
				s.names = append(s.names, s.implementations(fn.Origin())...)
				if s.inLiteral || !s.called[n] {
					s.keeps = append(s.keeps, s.implementations(fn.Origin())...)
				}
			}
		}
		return true
	})
}

func (s scanner) flow(f alias.Flow) {
	switch {
	case f.Kind == alias.Returned:
		s.link(f.From, s.results)
	case f.Kind != alias.Assigned || slices.ContainsFunc(f.To, isPackageVar):
		s.link(f.To, &node{written: true})
		s.link(f.From, &node{escapes: true})
	case len(f.To) > 0 && len(f.From) > 0 && refers(f.To[0].Type()):
		s.link(f.From, s.node(f.To[0]))
	}
}

func isPackageVar(obj types.Object) bool {
	v, ok := obj.(*types.Var)
	return ok && v.Kind() == types.PackageVar
}

func (s scanner) link(from alias.Set, to *node) {
	for _, obj := range from {
		var n *node
		if isPackageVar(obj) {
			n = s.mention(obj.(*types.Var))
		} else {
			n = s.node(obj)
		}
		n.to = append(n.to, to)
	}
}

func (s scanner) mention(v *types.Var) *node {
	key := mention{v, s.inLiteral}
	if s.mentions[key] == nil {
		if s.mentions == nil {
			s.mentions = map[mention]*node{}
		}
		s.mentions[key], s.order, s.users[v] = new(node), append(s.order, key), append(s.users[v], s.piece)
	}
	return s.mentions[key]
}

// refers reports whether a copy of a value of type t shares writable memory with it.
func refers(t types.Type) bool {
	switch u := sym.Core(t).(type) {
	case *types.Basic, *types.Signature:
		return false
	case *types.Array:
		return refers(u.Elem())
	case *types.Struct:
		for field := range u.Fields() {
			if refers(field.Type()) {
				return true
			}
		}
		return false
	}
	return sym.KindOf(t) != sym.Error
}

func (s scanner) call(call *ast.CallExpr) {
	if s.Info.Types[call.Fun].IsType() {
		return
	}
	switch fun := ast.Unparen(call.Fun).(type) {
	case *ast.Ident, *ast.FuncLit:
		s.called[fun] = true
	case *ast.SelectorExpr:
		s.called[fun.Sel] = true
	}
	switch callee := typeutil.Callee(s.Info, call).(type) {
	case *types.Builtin:
	case *types.Func:
		for i, arg := range s.Arguments(call) {
			s.pass(callee.Origin(), i, arg)
		}
	default:
		s.link(slices.Concat(s.Arguments(call)...), &node{escapes: true})
		if s.init != nil && !s.inLiteral {
			s.link(s.Roots(call.Fun), &node{written: true}) // a closure may change what it has captured
		}
	}
}

func isAbstract(fn *types.Func) bool {
	recv := fn.Signature().Recv()
	return recv != nil && types.IsInterface(recv.Type())
}

// implementations returns the functions of the package that a call of fn may run.
func (w *writers) implementations(fn *types.Func) []*types.Func {
	switch {
	case isAbstract(fn):
		return w.methods[fn.Name()]
	case fn.Pkg() == w.pkg:
		return []*types.Func{fn}
	}
	return nil
}

// pass notes that arg is the ith argument of fn, counting a receiver.
func (s scanner) pass(fn *types.Func, i int, arg alias.Set) {
	if len(arg) == 0 {
		return
	}
	for _, own := range s.implementations(fn) {
		if params := sym.Params(own.Signature()); len(params) > 0 {
			param := s.node(params[min(i, len(params)-1)])
			param.complete = func() { s.read(own) }
			s.link(arg, param)
		}
	}
	c := s.Describe(fn)
	switch i = min(i, c.Params-1); {
	case c.API.Role == known.Logs, isAbstract(fn) && i == 0, s.owns(fn):
	case c.Classified:
		s.link(arg, &node{written: c.Behaviour.Writes.Has(i), escapes: c.Behaviour.Keeps.Has(i) || c.API.Role == known.Reflects})
	case c.Listed:
		// What reads the environment or a store may fill its argument: envconfig.Process("", &cfg).
		s.link(arg, &node{written: c.API.Writes().Has(i) || c.API.Effect == known.Environment || c.API.Effect == known.SecretStore})
	case isAbstract(fn):
		s.link(arg, &node{escapes: true})
	default:
		s.link(arg, &node{passed: []argument{{c.Name, i}}})
	}
}
