package facts

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/adaptlint/adaptlint/internal/front/lower"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// unitsOf lists the functions in files, and for each package variable one made
// of the statements that initialise it. Reading a variable then reaches those
// statements and no others.
func unitsOf(pkg lower.Package, files []*ast.File, w *writers) (units []lower.Unit) {
	fillers := map[*types.Var][]*piece{}
	for _, loader := range w.loaders {
		for _, v := range w.filledBy(loader, w.changes) {
			fillers[v] = append(fillers[v], loader)
		}
	}
	var variables []lower.Unit
	for _, file := range files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if fn, ok := pkg.Info.Defs[decl.Name].(*types.Func); ok && decl.Name.Name != "_" && !isInit(decl) {
					units = append(units, lower.Unit{Name: sym.NameOf(fn), Decl: decl})
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR {
						variables = append(variables, initialisersOf(pkg.Info, spec, w, fillers)...)
					}
				}
			}
		}
	}
	return append(units, variables...)
}

func initialisersOf(info *types.Info, spec *ast.ValueSpec, w *writers, fillers map[*types.Var][]*piece) (units []lower.Unit) {
	for i, name := range spec.Names {
		v, ok := info.Defs[name].(*types.Var)
		if !ok || name.Name == "_" {
			continue
		}
		stmts := declaration(spec, i)
		if others := slices.DeleteFunc(fillers[v], func(p *piece) bool { return slices.Contains(p.declares, name) }); len(others) > 0 {
			stmts = append(stmts, w.withPredecessors(others)...)
		}
		unit := initialiser(sym.NameOf(v), v.Pos(), stmts)
		unit.Variable = v
		units = append(units, unit)
	}
	return units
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
		units = append(units, initialiser(sym.Name(name), at, stmts))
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
func runsCode(info *types.Info, e ast.Node) bool {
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

func initialiser(variable sym.Name, at token.Pos, stmts []ast.Stmt) lower.Unit {
	return lower.Unit{Name: variable.Initialiser(), Decl: &ast.FuncDecl{
		Name: &ast.Ident{NamePos: at, Name: variable.Last() + "$init"},
		Type: &ast.FuncType{Func: at, Params: &ast.FieldList{}},
		Body: &ast.BlockStmt{Lbrace: at, List: stmts, Rbrace: at},
	}}
}
