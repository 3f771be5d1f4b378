package facts

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"github.com/adaptlint/adaptlint/internal/front/lower"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// unitsOf lists the functions in files, and for each package variable one made
// of the statements that initialise it. Reading a variable then reaches those
// statements and no others. mutable holds the initialisers of the variables
// that are also written once the program runs.
func unitsOf(pkg lower.Package, files []*ast.File) (units []lower.Unit, mutable map[sym.Name]bool) {
	w := writers{info: pkg.Info, scope: pkg.Types.Scope(), funcs: map[types.Object]*writer{}}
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
					if decl.Body != nil {
						w.funcs[obj] = &writer{body: decl.Body, exported: obj.Exported()}
					}
					units = append(units, lower.Unit{Name: sym.NameOf(obj), Decl: decl})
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
	for _, fn := range w.funcs {
		w.scan(fn)
	}
	setters := w.initStatements(inits)
	for _, spec := range specs {
		for i, name := range spec.Names {
			if obj := pkg.Info.Defs[name]; obj != nil && name.Name != "_" {
				units = append(units, initialiser(sym.NameOf(obj), obj.Pos(), append(declaration(spec, i), setters[obj]...)))
			}
		}
	}
	mutable = map[sym.Name]bool{}
	for obj := range w.writtenAtRunTime(specs) {
		mutable[sym.NameOf(obj).Initialiser()] = true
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

func initialiser(variable sym.Name, at token.Pos, stmts []ast.Stmt) lower.Unit {
	return lower.Unit{Name: variable.Initialiser(), Decl: &ast.FuncDecl{
		Name: &ast.Ident{NamePos: at, Name: variable.Last() + "$init"},
		Type: &ast.FuncType{Func: at, Params: &ast.FieldList{}},
		Body: &ast.BlockStmt{Lbrace: at, List: stmts, Rbrace: at},
	}}
}
