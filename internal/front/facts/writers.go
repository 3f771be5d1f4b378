package facts

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/summary"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// writers finds the code that writes package variables.
type writers struct {
	info  *types.Info
	scope *types.Scope
	funcs map[types.Object]*writer
}

// A writer is a piece of code, with what it does itself.
type writer struct {
	body     ast.Node
	exported bool
	writes   []types.Object // package variables
	names    []*writer      // functions of the package
	// reachedBy is the latest statement of an init function found to lead to it.
	reachedBy *writer
}

// collect adds the variables that fn may write when the statement from runs it.
func (fn *writer) collect(from *writer, written map[types.Object]bool) {
	fn.reachedBy = from
	for _, obj := range fn.writes {
		written[obj] = true
	}
	for _, callee := range fn.names {
		if callee.reachedBy != from {
			callee.collect(from, written)
		}
	}
}

// initStatements returns, for each package variable, the top-level statements
// of init functions that write it, with those that they share locals with.
func (w *writers) initStatements(inits []*ast.BlockStmt) map[types.Object][]ast.Stmt {
	setters := map[types.Object][]ast.Stmt{}
	for _, body := range inits {
		if body == nil {
			continue
		}
		writes := map[types.Object][]int{}
		locals := make([]map[types.Object]bool, len(body.List))
		for i, stmt := range body.List {
			written, from := map[types.Object]bool{}, &writer{body: stmt}
			w.scan(from)
			from.collect(from, written)
			for obj := range written {
				writes[obj] = append(writes[obj], i)
			}
			locals[i] = w.localsIn(stmt, body)
		}
		for obj, indices := range writes {
			for _, i := range withPredecessors(indices, locals) {
				setters[obj] = append(setters[obj], body.List[i])
			}
		}
	}
	return setters
}

// withPredecessors adds to the chosen statements the earlier ones that touch
// a local which they use.
func withPredecessors(chosen []int, locals []map[types.Object]bool) []int {
	needed := map[types.Object]bool{}
	var all []int
	for i := chosen[len(chosen)-1]; i >= 0; i-- {
		if slices.Contains(chosen, i) || slices.ContainsFunc(slices.Collect(maps.Keys(locals[i])), func(obj types.Object) bool { return needed[obj] }) {
			all = append(all, i)
			maps.Copy(needed, locals[i])
		}
	}
	slices.Reverse(all)
	return all
}

func (w *writers) localsIn(stmt ast.Stmt, body *ast.BlockStmt) map[types.Object]bool {
	locals := map[types.Object]bool{}
	for n := range ast.Preorder(stmt) {
		if id, ok := n.(*ast.Ident); ok {
			if obj := w.info.ObjectOf(id); obj != nil && body.Pos() <= obj.Pos() && obj.Pos() < body.End() {
				locals[obj] = true
			}
		}
	}
	return locals
}

// writtenAtRunTime returns the variables that functions and literals write,
// apart from unexported functions that serve init.
func (w *writers) writtenAtRunTime(specs []*ast.ValueSpec) map[types.Object]bool {
	all := slices.Collect(maps.Values(w.funcs))
	for _, spec := range specs {
		all = append(all, &writer{body: spec})
		w.scan(all[len(all)-1])
	}
	written := map[types.Object]bool{}
	for _, fn := range all {
		if fn.exported || fn.reachedBy == nil {
			for _, obj := range fn.writes {
				written[obj] = true
			}
		}
	}
	return written
}

// scan notes what fn may write, and the functions that it names.
func (w *writers) scan(fn *writer) {
	write := func(target ast.Expr) {
		if root, _ := summary.Root(w.info, target); root != nil && root.Parent() == w.scope {
			fn.writes = append(fn.writes, root)
		}
	}
	ast.Inspect(fn.body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				write(target)
			}
		case *ast.IncDecStmt:
			write(n.X)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				write(n.X)
			}
		case *ast.SelectorExpr:
			if w.mayWriteReceiver(n) {
				write(n.X)
			}
		case *ast.Ident:
			if callee := w.funcs[w.info.Uses[n]]; callee != nil {
				fn.names = append(fn.names, callee)
			}
		}
		return true
	})
}

// mayWriteReceiver reports whether the selector picks a method whose name says
// that it changes its receiver.
func (w *writers) mayWriteReceiver(selector *ast.SelectorExpr) bool {
	selection := w.info.Selections[selector]
	if selection == nil || selection.Kind() != types.MethodVal {
		return false
	}
	words := sym.Words(selector.Sel.Name)
	return len(words) > 0 && slices.Contains([]string{"set", "add", "register", "store", "append", "load", "use", "swap", "init"}, words[0])
}
