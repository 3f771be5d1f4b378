// Package lower translates Go functions into the form that package code
// defines. It is the only package that knows go/ir, whose API changes between
// releases.
package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"

	"honnef.co/go/tools/go/ir"

	"github.com/adaptlint/adaptlint/internal/code"
	"github.com/adaptlint/adaptlint/internal/shape"
)

// A Package is type-checked source.
type Package struct {
	Fset  *token.FileSet
	Types *types.Package
	Info  *types.Info
	Files []*ast.File
}

// A Unit is a function to lower. Its declaration may be one that the caller
// put together from the package's statements, with no parameters or results.
type Unit struct {
	Name code.Name
	Decl *ast.FuncDecl
}

// Result holds lowered functions.
type Result struct {
	Bodies   map[code.Name]*code.Body   // of the units and the literals in them
	Literals map[*ast.FuncLit]code.Name // the names that the literals were given
	Types    map[code.Name]types.Type   // those that the bodies name
	Failed   map[code.Name]string       // units that have no body, and why
}

// Lower lowers the units of pkg. One that cannot be lowered costs only itself.
func Lower(pkg Package, units []Unit) *Result {
	res := &Result{
		Bodies:   map[code.Name]*code.Body{},
		Literals: map[*ast.FuncLit]code.Name{},
		Types:    map[code.Name]types.Type{},
		Failed:   map[code.Name]string{},
	}
	res.bisect(pkg, units)
	return res
}

// bisect lowers units together, which is how go/ir builds them, and on a panic
// halves the list until it has the culprit.
func (res *Result) bisect(pkg Package, units []Unit) {
	if len(units) == 0 {
		return
	}
	defer func() {
		switch cause := recover(); {
		case cause == nil:
		case len(units) == 1:
			delete(res.Bodies, units[0].Name)
			res.Failed[units[0].Name] = fmt.Sprint(cause)
		default:
			res.bisect(pkg, units[:len(units)/2])
			res.bisect(pkg, units[len(units)/2:])
		}
	}()
	prog, info := build(pkg, units)
	for _, unit := range units {
		res.function(pkg, unit.Name, prog.FuncValue(info.Defs[unit.Decl.Name].(*types.Func)))
	}
}

// build makes IR for the units alone: every other function is declared without
// its body, and the package's own initialiser is left empty.
func build(pkg Package, units []Unit) (*ir.Program, *types.Info) {
	info := *pkg.Info
	info.InitOrder = nil
	info.FileVersions = map[*ast.File]string{}
	wanted := map[*ast.FuncDecl]bool{}
	var synthetic []ast.Decl
	for _, unit := range units {
		wanted[unit.Decl] = true
		if pkg.Info.Defs[unit.Decl.Name] != nil {
			continue
		}
		if synthetic == nil {
			info.Defs = maps.Clone(info.Defs)
		}
		synthetic = append(synthetic, unit.Decl)
		info.Defs[unit.Decl.Name] = types.NewFunc(unit.Decl.Pos(), pkg.Types, unit.Decl.Name.Name, new(types.Signature))
	}
	var files []*ast.File
	for i, file := range pkg.Files {
		stripped := *file
		stripped.Decls = nil
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && !wanted[fn] {
				bare := *fn
				bare.Body = nil
				decl = &bare
			}
			stripped.Decls = append(stripped.Decls, decl)
		}
		if i == 0 {
			stripped.Decls = append(stripped.Decls, synthetic...)
		}
		info.FileVersions[&stripped] = pkg.Info.FileVersions[file]
		files = append(files, &stripped)
	}
	prog := ir.NewProgram(pkg.Fset, ir.BareInits)
	for _, imported := range pkg.Types.Imports() {
		prog.CreatePackage(imported, nil, nil, true)
	}
	prog.CreatePackage(pkg.Types, files, &info, false).Build()
	return prog, &info
}

// function lowers fn, and the literals in it, under the given name.
func (res *Result) function(pkg Package, name code.Name, fn *ir.Function) {
	l := &lowerer{
		Result: res,
		pkg:    pkg,
		name:   name,
		fn:     fn,
		body:   &code.Body{File: pkg.Fset.Position(startOf(fn)).Filename},
		regs:   map[ir.Value]code.Reg{},
		consts: map[string]code.Reg{},
		inner:  map[*ir.Function]code.Name{},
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

func startOf(fn *ir.Function) token.Pos {
	if syntax := fn.Syntax(); syntax != nil {
		return syntax.Pos()
	}
	return token.NoPos
}

// A lowerer lowers one function.
type lowerer struct {
	*Result
	pkg      Package
	name     code.Name
	fn       *ir.Function
	body     *code.Body
	regs     map[ir.Value]code.Reg // the first register of a tuple
	consts   map[string]code.Reg
	inner    map[*ir.Function]code.Name
	switches switchIndex
	block    *code.Block
	instr    ir.Instruction
	items    map[*ir.Load]int // loads of the element that a loop is visiting
}

// innerName returns the name of a literal or a synthetic wrapper, lowering it
// on first sight.
func (l *lowerer) innerName(fn *ir.Function) code.Name {
	name, ok := l.inner[fn]
	if !ok {
		name = code.Name(fmt.Sprintf("%s$%d", string(l.name), len(l.inner)+1))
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
		l.body.TypeParams = append(l.body.TypeParams, shape.IDOf(param))
	}
	l.indexSwitches()
	l.body.Blocks = make([]code.Block, len(l.fn.Blocks))
	l.findLoops()
	for i, b := range l.fn.Blocks {
		l.block = &l.body.Blocks[i]
		for _, l.instr = range b.Instrs {
			l.instruction(l.instr)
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
	p := code.Param{Name: v.Name(), Type: l.typeID(t), Kind: shape.KindOf(t), Textual: shape.IsTextual(t)}
	if param, ok := v.(*ir.Parameter); ok && p.Textual && l.fn.Syntax() != nil {
		p.FirstUse = l.pos(l.firstUse(param.Object()))
	}
	return p
}

func (l *lowerer) firstUse(obj types.Object) token.Pos {
	for n := range ast.Preorder(l.fn.Syntax()) {
		if id, ok := n.(*ast.Ident); ok && obj != nil && l.pkg.Info.Uses[id] == obj {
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
func (l *lowerer) typeID(t types.Type) code.TypeID {
	id := shape.IDOf(t)
	switch base := shape.Deref(t).(type) {
	case *types.Named:
		l.Types[id.Named()] = base.Origin()
	case *types.Struct:
		l.Types[id.Named()] = base
	}
	return id
}
