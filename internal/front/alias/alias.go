// Package alias reads from syntax which variables may come to share memory, and
// whose memory is written. It errs towards "may", and tells no field from another.
//
// It turns each statement into [Flow]s between variables. Package summary follows
// those from a function's parameters, and package facts from package variables.
package alias

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/front/syntax"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/known/stdlib"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Set holds variables, and functions, which stand for their results.
type Set []types.Object

// A Flow says that the variables To may come to share memory with the variables From.
type Flow struct {
	Kind     Kind
	From, To Set
}

// A Kind says which sort of statement makes a [Flow].
type Kind int

const (
	Assigned Kind = iota // to = from, or to.x = from where to is no pointer
	Stored               // to[i] = from, or delete(to, key): the memory of to is written
	Sent                 // to <- from
	Returned             // return from
)

// An Analysis reads the code of one package.
type Analysis struct {
	Info *types.Info
	// Shares reports whether a copy of a value of the type counts as sharing memory with it.
	Shares func(types.Type) bool
	// Results, if not nil, narrows what the results of a call of fn share memory with.
	// Without it, that is all of the arguments.
	Results func(call *ast.CallExpr, fn *types.Func, args []Set) Set

	callees map[types.Object]*Callee
}

// A Callee is what the tables know of a function or package variable.
type Callee struct {
	Name                         sym.Name
	API                          known.API        // if Listed
	Behaviour                    stdlib.Behaviour // if Classified
	Listed, Standard, Classified bool
	Params                       int // counting a receiver
}

// Describe looks obj up in the tables, once.
func (a *Analysis) Describe(obj types.Object) *Callee {
	if a.callees == nil {
		a.callees = map[types.Object]*Callee{}
	}
	if a.callees[obj] == nil {
		c := &Callee{Name: sym.NameOf(obj)}
		c.API, c.Listed = known.Lookup(c.Name)
		if c.Standard = known.InStandardLibrary(c.Name.Package()); c.Standard {
			c.Behaviour, c.Classified = stdlib.Lookup(c.Name)
		}
		if fn, ok := obj.(*types.Func); ok {
			c.Params = len(sym.Params(fn.Signature()))
		}
		a.callees[obj] = c
	}
	return a.callees[obj]
}

// Flows yields the flows of n, but not of the nodes inside it. What a function does
// with its [Analysis.Arguments] is left to the caller.
func (a *Analysis) Flows(n ast.Node, yield func(Flow)) {
	assign := func(target ast.Expr, value Set) { yield(Flow{a.kindOf(target), value, a.Roots(target)}) }
	switch n := n.(type) {
	case *ast.AssignStmt, *ast.ValueSpec:
		for target, value := range syntax.Assignments(n) {
			assign(target, a.Shared(value))
		}
	case *ast.RangeStmt:
		for _, target := range []ast.Expr{n.Key, n.Value} {
			if target != nil && sym.KindOf(a.Info.TypeOf(n.X)) == sym.Function {
				assign(target, a.Roots(n.X)) // an iterator yields what it has captured
			} else if target != nil {
				assign(target, a.Shared(n.X))
			}
		}
	case *ast.TypeSwitchStmt:
		for _, clause := range n.Body.List {
			if v, ok := a.Info.Implicits[clause].(*types.Var); ok {
				yield(Flow{Assigned, a.Roots(n.Assign.(*ast.AssignStmt).Rhs[0]), Set{v}})
			}
		}
	case *ast.IncDecStmt:
		assign(n.X, nil)
	case *ast.SendStmt:
		yield(Flow{Sent, a.Shared(n.Value), a.Roots(n.Chan)})
	case *ast.ReturnStmt:
		for _, result := range n.Results {
			yield(Flow{Returned, a.Shared(result), nil})
		}
	case *ast.CallExpr:
		id, _ := ast.Unparen(n.Fun).(*ast.Ident)
		if b, ok := a.Info.Uses[id].(*types.Builtin); ok && slices.Contains([]string{"copy", "delete", "clear"}, b.Name()) {
			yield(Flow{Stored, nil, a.Shared(n.Args[0])})
		}
	}
}

// kindOf returns Stored if the target is reached through a pointer, slice or map.
func (a *Analysis) kindOf(target ast.Expr) Kind {
	switch e := ast.Unparen(target).(type) {
	case *ast.Ident:
		return Assigned
	case *ast.SelectorExpr:
		if selection := a.Info.Selections[e]; selection == nil || !selection.Indirect() {
			return a.kindOf(e.X)
		}
	}
	return Stored
}

// Shared returns the variables whose memory the value of e may share.
func (a *Analysis) Shared(e ast.Expr) Set {
	if t := a.Info.TypeOf(e); t != nil && !a.Shares(t) {
		return nil
	}
	return a.Roots(e)
}

// Roots returns the variables that e is made from or selected out of, whatever its type.
func (a *Analysis) Roots(e ast.Expr) (set Set) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := a.Info.ObjectOf(e).(*types.Var); ok {
			return Set{v}
		}
	case *ast.SelectorExpr:
		if a.Info.Selections[e] == nil {
			return a.Roots(e.Sel) // pkg.Var
		}
		return a.Roots(e.X)
	case *ast.IndexExpr:
		return a.Roots(e.X)
	case *ast.SliceExpr:
		return a.Roots(e.X)
	case *ast.StarExpr:
		return a.Roots(e.X)
	case *ast.TypeAssertExpr:
		return a.Roots(e.X)
	case *ast.UnaryExpr:
		return a.Roots(e.X)
	case *ast.KeyValueExpr:
		return a.Shared(e.Value)
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			set = append(set, a.Shared(element)...)
		}
	case *ast.CallExpr:
		return a.results(e)
	}
	return set
}

// results returns the variables whose memory the results of a call may share.
func (a *Analysis) results(call *ast.CallExpr) Set {
	switch fn, isDeclared := typeutil.Callee(a.Info, call).(*types.Func); {
	case !isDeclared:
		return slices.Concat(append(a.Arguments(call), a.Shared(call.Fun))...) // a closure may return what it has captured
	case a.Describe(fn).API.Role == known.Clones, a.Describe(fn).API.Role == known.Encodes:
		return nil
	case a.Results != nil:
		return a.Results(call, fn.Origin(), a.Arguments(call))
	}
	return slices.Concat(a.Arguments(call)...)
}

// Arguments returns what each argument of the call may share memory with, a receiver first.
func (a *Analysis) Arguments(call *ast.CallExpr) []Set {
	args := make([]Set, 0, len(call.Args)+1)
	if method, receiver := a.Method(call.Fun); method != nil {
		args = append(args, receiver)
	}
	for _, arg := range call.Args {
		args = append(args, a.Shared(arg))
	}
	return args
}

// Method returns the method of an expression such as x.Close, and what its receiver
// may share memory with. For any other expression it returns nil.
func (a *Analysis) Method(e ast.Expr) (method *types.Func, receiver Set) {
	selector, _ := ast.Unparen(e).(*ast.SelectorExpr)
	selection := a.Info.Selections[selector]
	if selection == nil || selection.Kind() != types.MethodVal {
		return nil, nil
	}
	method = selection.Obj().(*types.Func)
	if recv := method.Signature().Recv(); recv == nil || a.Shares(recv.Type()) {
		receiver = a.Roots(selector.X) // its address may be taken
	}
	return method.Origin(), receiver
}
