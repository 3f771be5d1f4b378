// Package lower translates Go functions into the form that package code
// defines. It is the only package that knows go/ir, whose API changes between
// releases.
package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"runtime/debug"

	"honnef.co/go/tools/go/ir"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Package is type-checked source.
type Package struct {
	Fset  *token.FileSet
	Types *types.Package
	Info  *types.Info
	Files []*ast.File
	// FirstParty is set for the user's own code, whose names are worth keeping.
	FirstParty bool
}

// NewInfo returns the maps that lowering needs a type checker to fill.
func NewInfo() *types.Info {
	return &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
}

// A Unit is a function to lower. Its declaration may be one that the caller
// put together from the package's statements, with no parameters or results.
type Unit struct {
	Name sym.Name
	Decl *ast.FuncDecl
	// Variable is the one that it initialises, if any, and Sets names those that it
	// may itself change.
	Variable *types.Var
	Sets     []sym.Name
}

// A Result is a lowered unit.
type Result struct {
	Bodies   map[sym.Name]*code.Body   // of the unit and the literals in it
	Literals map[*ast.FuncLit]sym.Name // the names that the literals were given
	Types    map[sym.Name]types.Type   // those that the bodies name

	Panic, Stack string // why lowering failed, if it did
}

// Lower lowers a unit of pkg. After a panic, here or in go/ir, the result holds only that.
func Lower(pkg Package, unit Unit) (res *Result) {
	defer func() {
		if cause := recover(); cause != nil {
			res = &Result{Panic: fmt.Sprint(cause), Stack: string(debug.Stack())}
		}
	}()
	res = &Result{Bodies: map[sym.Name]*code.Body{}, Literals: map[*ast.FuncLit]sym.Name{}, Types: map[sym.Name]types.Type{}}
	res.function(pkg, unit.Name, build(pkg, unit.Decl))
	return res
}

// function lowers fn, and the literals in it, under the given name.
func (res *Result) function(pkg Package, name sym.Name, fn *ir.Function) {
	l := &lowerer{
		Result: res,
		pkg:    pkg,
		name:   name,
		fn:     fn,
		body:   new(code.Body),
		regs:   map[ir.Value]code.Reg{},
		consts: map[string]code.Reg{},
		inner:  map[*ir.Function]sym.Name{},
	}
	if root := fn.Syntax(); root != nil { // a wrapper that go/ir makes has none
		l.body.File = pkg.Fset.Position(root.Pos()).Filename
		l.indexSwitches(root)
		l.findTables(root)
		l.findAssignments(root)
	}
	l.body.Pos = l.pos(fn.Pos())
	for _, anon := range fn.AnonFuncs {
		l.innerName(anon)
	}
	l.lower()
	res.Bodies[name] = l.body
	if lit, ok := fn.Syntax().(*ast.FuncLit); ok {
		res.Literals[lit] = name
	}
}

// A lowerer lowers one function.
type lowerer struct {
	*Result
	pkg      Package
	name     sym.Name
	fn       *ir.Function
	body     *code.Body
	regs     map[ir.Value]code.Reg // the first register of a tuple
	consts   map[string]code.Reg
	inner    map[*ir.Function]sym.Name
	switches switchIndex
	tables   []*span
	block    *code.Block
	instr    ir.Instruction
	items    map[*ir.Load]int          // loads of the element that a loop is visiting
	assigned map[ast.Node][]*types.Var // the local variables that each expression is assigned to
}

// innerName returns the name of a literal or a synthetic wrapper, lowering it
// on first sight.
func (l *lowerer) innerName(fn *ir.Function) sym.Name {
	name, ok := l.inner[fn]
	if !ok {
		name = sym.Name(fmt.Sprintf("%s$%d", string(l.name), len(l.inner)+1))
		l.inner[fn] = name
		l.function(l.pkg, name, fn)
	}
	return name
}

func (l *lowerer) lower() {
	for _, p := range l.fn.Params {
		l.body.Params = append(l.body.Params, l.param(p, p.Type()))
	}
	for _, v := range l.fn.FreeVars {
		l.body.Free = append(l.body.Free, l.param(v, v.Type().(*types.Pointer).Elem()))
	}
	for param := range l.fn.TypeParams().TypeParams() {
		l.body.TypeParams = append(l.body.TypeParams, sym.IDOf(param))
	}
	if l.fn.Recover != nil {
		l.body.Recover = l.fn.Recover.Index
	}
	l.body.Blocks = make([]code.Block, len(l.fn.Blocks))
	l.findLoops()
	for i, b := range l.fn.Blocks {
		l.block = &l.body.Blocks[i]
		l.block.Instrs = make([]code.Instr, 0, len(b.Instrs))
		for _, l.instr = range b.Instrs {
			if !l.skipsEntry(l.instr) {
				l.instruction(l.instr)
				l.nameLocals(l.instr)
			}
		}
		// go/ir places an implicit conversion at its operand, which may be far away.
		for i := len(l.block.Instrs) - 2; i >= 0; i-- {
			if in := &l.block.Instrs[i]; in.Op == code.OpBox || in.Op == code.OpCopy {
				in.Switch = l.block.Instrs[i+1].Switch
			}
		}
	}
}

func (l *lowerer) param(v ir.Value, t types.Type) code.Param {
	l.reg(v)
	p := code.Param{Name: v.Name(), Type: l.typeID(t), Kind: sym.KindOf(t), Textual: sym.IsTextual(t)}
	if p.Textual && l.fn.Syntax() != nil {
		p.FirstUse = l.pos(l.firstUse(v))
	}
	return p
}

// firstUse returns where the function first mentions a parameter or a free variable.
func (l *lowerer) firstUse(v ir.Value) token.Pos {
	root := l.fn.Syntax()
	param, isParam := v.(*ir.Parameter)
	for n := range ast.Preorder(root) {
		id, ok := n.(*ast.Ident)
		if !ok || id.Name != v.Name() {
			continue
		}
		used, ok := l.pkg.Info.Uses[id].(*types.Var)
		if !ok || used.IsField() {
			continue
		}
		if isParam && used == param.Object() || !isParam && used.Pos() < root.Pos() {
			return id.Pos()
		}
	}
	return token.NoPos
}

func (l *lowerer) pos(p token.Pos) code.Pos {
	if !p.IsValid() {
		return code.Pos{}
	}
	return code.NewPos(l.pkg.Fset, p, l.body.File)
}

// typeID spells t, and notes it as one that importers must be told about.
func (l *lowerer) typeID(t types.Type) sym.TypeID {
	l.declare(t)
	return sym.IDOf(t)
}

// declare adds to [Result.Types] the named types and unnamed structs that t is made of.
func (l *lowerer) declare(t types.Type) {
	name := sym.IDOf(sym.Deref(t)).Named()
	if l.Types[name] != nil {
		return
	}
	switch base := sym.Deref(t).(type) {
	case *types.Named:
		// Importers cannot look up a type that is declared in a body, so they need its parts too.
		if l.Types[name] = base.Origin(); base.Obj().Pkg() != nil && !sym.IsPackageLevel(base.Obj()) {
			l.declare(base.Underlying())
		}
	case *types.Struct:
		l.Types[name] = base
		for field := range base.Fields() {
			l.declare(field.Type())
		}
	case interface{ Elem() types.Type }:
		l.declare(base.Elem())
	}
}
