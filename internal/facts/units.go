package facts

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"

	"github.com/adaptlint/adaptlint/internal/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/lower"
	"github.com/adaptlint/adaptlint/internal/shape"
	"github.com/adaptlint/adaptlint/internal/summary"
)

// unitsOf lists the functions in files, and for each package variable one made
// of the statements that initialise it. Reading a variable then reaches those
// statements and no others. mutable holds the initialisers of the variables
// that are also written once the program runs.
func unitsOf(pkg lower.Package, files []*ast.File) (units []lower.Unit, mutable map[code.Name]bool) {
	w := writers{info: pkg.Info, scope: pkg.Types.Scope(), bodies: map[types.Object]*ast.BlockStmt{}}
	var inits []*ast.BlockStmt
	var specs []*ast.ValueSpec
	for _, file := range files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				obj := pkg.Info.Defs[decl.Name]
				switch {
				case obj == nil || decl.Name.Name == "_":
				case decl.Name.Name == "init" && decl.Recv == nil:
					inits = append(inits, decl.Body)
				default:
					w.bodies[obj] = decl.Body
					units = append(units, lower.Unit{Name: shape.NameOf(obj), Decl: decl})
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if decl.Tok == token.VAR {
						specs = append(specs, spec.(*ast.ValueSpec))
					}
				}
			}
		}
	}
	setters := w.initStatements(inits)
	for _, spec := range specs {
		for i, name := range spec.Names {
			if obj := pkg.Info.Defs[name]; obj != nil && name.Name != "_" {
				units = append(units, initialiser(shape.NameOf(obj), obj.Pos(), append(declaration(spec, i), setters[obj]...)))
			}
		}
	}
	mutable = map[code.Name]bool{}
	for obj := range w.writtenAtRunTime(specs) {
		mutable[shape.NameOf(obj).Initialiser()] = true
	}
	return units, mutable
}

// namelessUnits lists the code that runs at load and that nothing can refer to:
// init functions and the initialisers of blank variables. It may hold adapters
// and registrations.
func namelessUnits(pkg lower.Package, files []*ast.File) []lower.Unit {
	var units []lower.Unit
	add := func(at token.Pos, stmts []ast.Stmt) {
		name := pkg.Types.Path() + ":init"
		if len(units) > 0 {
			name += "#" + strconv.Itoa(len(units)+1)
		}
		units = append(units, initialiser(code.Name(name), at, stmts))
	}
	for _, file := range files {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				if n.Name.Name == "init" && n.Recv == nil && n.Body != nil {
					add(n.Name.Pos(), n.Body.List)
				}
			case *ast.ValueSpec:
				for i, name := range n.Names {
					if name.Name == "_" && len(n.Values) == len(n.Names) && pkg.Info.Types[n.Values[i]].Value == nil && runsCode(pkg.Info, n.Values[i]) {
						add(name.Pos(), declaration(n, i))
					}
				}
			case *ast.File, *ast.GenDecl:
				return true
			}
			return false
		})
	}
	return units
}

// runsCode reports whether there is a call in e, as opposed to a conversion.
func runsCode(info *types.Info, e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if call, ok := n.(*ast.CallExpr); ok && !info.Types[call.Fun].IsType() {
			return true
		}
	}
	return false
}

// declaration returns the assignment that gives the spec's ith variable its value.
func declaration(spec *ast.ValueSpec, i int) []ast.Stmt {
	assign := &ast.AssignStmt{Tok: token.ASSIGN, TokPos: spec.Names[i].End()}
	switch len(spec.Values) {
	case 0:
		return nil
	case len(spec.Names):
		assign.Lhs, assign.Rhs = []ast.Expr{spec.Names[i]}, spec.Values[i:i+1]
	default:
		for _, name := range spec.Names {
			assign.Lhs = append(assign.Lhs, name)
		}
		assign.Rhs = spec.Values
	}
	return []ast.Stmt{assign}
}

func initialiser(variable code.Name, at token.Pos, stmts []ast.Stmt) lower.Unit {
	return lower.Unit{Name: variable.Initialiser(), Decl: &ast.FuncDecl{
		Name: &ast.Ident{NamePos: at, Name: variable.Last() + "$init"},
		Type: &ast.FuncType{Func: at, Params: &ast.FieldList{}},
		Body: &ast.BlockStmt{Lbrace: at, List: stmts, Rbrace: at},
	}}
}

// writers finds the code that writes package variables.
type writers struct {
	info   *types.Info
	scope  *types.Scope
	bodies map[types.Object]*ast.BlockStmt
	atLoad map[types.Object]bool // the functions that init functions reach
}

// initStatements returns, for each package variable, the top-level statements
// of init functions that write it, with those that they share locals with.
func (w *writers) initStatements(inits []*ast.BlockStmt) map[types.Object][]ast.Stmt {
	w.atLoad = map[types.Object]bool{}
	setters := map[types.Object][]ast.Stmt{}
	for _, body := range inits {
		if body == nil {
			continue
		}
		writes := map[types.Object][]int{}
		locals := make([]map[types.Object]bool, len(body.List))
		for i, stmt := range body.List {
			written, entered := map[types.Object]bool{}, map[types.Object]bool{}
			w.collect(stmt, written, entered)
			maps.Copy(w.atLoad, entered)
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
	written := map[types.Object]bool{}
	for fn, body := range w.bodies {
		if body != nil && (fn.Exported() || !w.atLoad[fn]) {
			w.collect(body, written, nil)
		}
	}
	for _, spec := range specs {
		w.collect(spec, written, nil)
	}
	return written
}

// collect adds the package variables that n may write. If entered is not nil,
// it also follows calls within the package, and notes them there.
func (w *writers) collect(n ast.Node, written, entered map[types.Object]bool) {
	write := func(target ast.Expr) {
		if root, _ := summary.Root(w.info, target); root != nil && root.Parent() == w.scope {
			written[root] = true
		}
	}
	ast.Inspect(n, func(n ast.Node) bool {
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
			if entered == nil {
				break
			}
			if fn := w.info.Uses[n]; w.bodies[fn] != nil && !entered[fn] {
				entered[fn] = true
				w.collect(w.bodies[fn], written, entered)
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
	words := known.Words(selector.Sel.Name)
	return len(words) > 0 && slices.Contains([]string{"set", "add", "register", "store", "append", "load", "use", "swap", "init"}, words[0])
}
