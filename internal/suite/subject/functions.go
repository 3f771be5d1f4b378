package subject

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/facts"
	"github.com/adaptlint/adaptlint/internal/standard/directive"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Function is a declared function or method, or a function literal.
type Function struct {
	Syntax    ast.Node  // an *ast.FuncDecl or an *ast.FuncLit
	Pos       token.Pos // of its name
	Name      string    // its own, or that of its variable; "" if it has neither
	Label     string    // as messages call it
	FullName  string
	Signature *types.Signature
	// Directives are those in its doc comment.
	Directives []directive.Directive

	pkg    *facts.Package
	id     sym.Name     // empty for a literal until it is lowered
	code   *code.Func   // nil until it is needed
	object types.Object // the function or variable by which it is called
	outer  *Function    // the function that a literal is in
}

// ID returns the name by which traces know the function.
func (f *Function) ID() sym.Name {
	if f.id == "" {
		lit := f.Syntax.(*ast.FuncLit)
		var lowered bool
		if f.id, lowered = f.pkg.LiteralName(lit); !lowered {
			place, _ := f.pkg.LiteralPlace(lit)
			f.id = place + "$0" // which no lowered literal has
			f.code = &code.Func{Name: f.id, FirstParty: true, Summary: code.Summary{Opaque: "its code is unreachable, or could not be translated"}}
		} else if f.Name == "" {
			f.label(f.id)
		}
	}
	return f.id
}

// Loader describes an init function or a variable's initialiser.
func Loader(fn *code.Func) *Function {
	name, _, _ := strings.Cut(fn.Name.String(), "$")
	return &Function{Pos: fn.Body.Pos.Local(), Label: name[strings.LastIndexByte(name, '.')+1:], FullName: name, id: fn.Name, code: fn}
}

// Code returns what the engine runs. The first call lowers the function and
// summarises all that it reaches, so a search should leave it to the last.
func (f *Function) Code() *code.Func {
	if id := f.ID(); f.code == nil {
		f.code = f.pkg.Func(id)
	}
	return f.code
}

// params returns the receiver, if any, and the parameters.
func (f *Function) params() []*types.Var { return sym.Params(f.Signature) }

// request returns the request to trace the function with no roles for its parameters.
func (f *Function) request() interp.Request {
	results := f.Signature.Results()
	return interp.Request{Func: f.Code(), Fallible: results.Len() > 0 && sym.IsError(results.At(results.Len()-1).Type())}
}

// functionsIn lists the functions in the set's files, in source order.
func functionsIn(pass *analysis.Pass, set *Set) []*Function {
	var all []*Function
	for _, file := range set.Files {
		for _, decl := range file.Decls {
			var outer *Function
			if decl, ok := decl.(*ast.FuncDecl); ok {
				if outer = declared(pass, set, decl); outer != nil {
					all = append(all, outer)
				}
			}
			ast.PreorderStack(decl, nil, func(n ast.Node, stack []ast.Node) bool {
				if lit, ok := n.(*ast.FuncLit); ok {
					if fn := literal(pass, set, lit, stack, outer); fn != nil {
						all = append(all, fn)
					}
				}
				return true
			})
		}
	}
	return all
}

func declared(pass *analysis.Pass, set *Set, decl *ast.FuncDecl) *Function {
	obj, ok := pass.TypesInfo.Defs[decl.Name].(*types.Func)
	if !ok || !set.Code.Declares(sym.NameOf(obj)) {
		return nil
	}
	name := sym.NameOf(obj)
	_, label := name.Split()
	return &Function{
		Syntax: decl, Pos: decl.Name.Pos(), Name: obj.Name(), Label: label, FullName: name.String(),
		Signature: obj.Signature(), Directives: directive.In(decl.Doc), pkg: set.Code, id: name, object: obj,
	}
}

func literal(pass *analysis.Pass, set *Set, lit *ast.FuncLit, stack []ast.Node, outer *Function) *Function {
	place, ok := set.Code.LiteralPlace(lit)
	if !ok {
		return nil
	}
	fn := &Function{Syntax: lit, Pos: lit.Pos(), Signature: pass.TypesInfo.TypeOf(lit).(*types.Signature), pkg: set.Code, outer: outer}
	var variable *ast.Ident
	switch parent := stack[len(stack)-1].(type) {
	case *ast.ValueSpec:
		if i := slices.Index(parent.Values, ast.Expr(lit)); i >= 0 {
			variable = parent.Names[i]
			fn.Directives = directive.OnSpec(stack[len(stack)-2].(*ast.GenDecl), parent.Doc)
		}
	case *ast.AssignStmt:
		if i := slices.Index(parent.Rhs, ast.Expr(lit)); i >= 0 {
			variable, _ = parent.Lhs[i].(*ast.Ident)
		}
	}
	if variable != nil && variable.Name != "_" {
		fn.Pos, fn.Name, fn.object = variable.Pos(), variable.Name, pass.TypesInfo.ObjectOf(variable)
	}
	fn.label(place)
	return fn
}

// label names a literal for people: by its variable if it has one, and else by
// the numbers in name.
func (f *Function) label(name sym.Name) {
	path, member := name.Split()
	home, suffix, _ := strings.Cut(member, "$")
	switch f.Name {
	case "":
		f.Label = home + ".func" + strings.ReplaceAll(strings.TrimPrefix(suffix, "init$"), "$", ".")
	case home:
		f.Label = home
	default:
		f.Label = home + "." + f.Name
	}
	f.FullName = path + "." + f.Label
}
