package facts

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/adaptlint/adaptlint/internal/front/lower"
	"github.com/adaptlint/adaptlint/internal/front/syntax"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// allUnits returns the package's functions and initialisers, and lists them on first use.
func (p *Package) allUnits() []*unit {
	if p.byName == nil {
		p.writers, p.byName = findWriters(p.source, p.decls, p.bodies), map[sym.Name]*unit{}
		if p.source.FirstParty {
			p.addNameless()
		}
		for _, decl := range p.decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Name.Name != "_" && !isInit(decl) && p.source.Info.Defs[decl.Name] != nil {
				p.add(lower.Unit{Name: sym.NameOf(p.source.Info.Defs[decl.Name]), Decl: decl})
			}
		}
		p.addInitialisers()
	}
	return p.units
}

func (p *Package) add(u lower.Unit) {
	p.byName[u.Name] = &unit{Unit: u, order: len(p.units)}
	p.units = append(p.units, p.byName[u.Name])
}

// addInitialisers adds a unit for each package variable, made of the statements that
// initialise it. Reading a variable then reaches those statements and no others.
func (p *Package) addInitialisers() {
	w := p.writers
	fillers := map[*types.Var][]*piece{}
	for _, loader := range w.loaders {
		for _, v := range w.filledBy(loader, w.changes) {
			fillers[v] = append(fillers[v], loader)
		}
	}
	for _, spec := range syntax.Variables(p.decls...) {
		for i, name := range spec.Names {
			v, ok := p.source.Info.Defs[name].(*types.Var)
			if !ok || name.Name == "_" {
				continue
			}
			stmts := declaration(spec, i)
			if others := slices.DeleteFunc(fillers[v], func(p *piece) bool { return slices.Contains(p.declares, name) }); len(others) > 0 {
				stmts = append(stmts, w.withPredecessors(others)...)
			}
			unit := initialiser(sym.NameOf(v), v.Pos(), stmts)
			unit.Variable = v
			p.add(unit)
		}
	}
}

// addNameless adds the code that runs at load and that nothing can refer to: init
// functions and the initialisers of blank variables. It may hold adapters and
// registrations. These units come first, and are named init, init#2 and so on.
func (p *Package) addNameless() {
	info := p.source.Info
	add := func(at token.Pos, stmts []ast.Stmt) {
		name := p.source.Types.Path() + ":init"
		if len(p.units) > 0 {
			name += "#" + strconv.Itoa(len(p.units)+1)
		}
		p.add(initialiser(sym.Name(name), at, stmts))
	}
	for _, decl := range p.decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && isInit(fn) && fn.Body != nil {
			add(fn.Name.Pos(), fn.Body.List)
		}
		for _, spec := range syntax.Variables(decl) {
			for i, name := range spec.Names {
				if name.Name == "_" && len(spec.Values) == len(spec.Names) && info.Types[spec.Values[i]].Value == nil && runsCode(info, spec.Values[i]) {
					add(name.Pos(), declaration(spec, i))
				}
			}
		}
	}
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
