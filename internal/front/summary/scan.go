package summary

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/front/alias"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/lower"
	"github.com/adaptlint/adaptlint/internal/front/syntax"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A scanner reads what one function does itself.
type scanner struct {
	*Summariser

	f        *Func
	aliases  map[types.Object]sym.ParamSet // the parameters that a variable may refer to
	literals map[types.Object]bool         // variables that hold a function literal
	values   map[types.Object]ast.Expr     // what a variable was last given
	called   map[ast.Node]bool             // names and literals that a call has accounted for
	later    bool                          // the code being scanned may run after the function returns
	stale    bool                          // an alias was learnt inside a loop
	depth    int                           // of loops and literals
}

func (s *scanner) scan(unit lower.Unit) *Func {
	if unit.Decl.Body == nil {
		return &Func{Summary: code.Summary{
			Opaque: unit.Name.Short() + " is not written in Go",
			Writes: sym.AllParams, Returns: sym.AllParams,
		}}
	}
	s.aliases, s.literals = map[types.Object]sym.ParamSet{}, map[types.Object]bool{}
	s.values, s.called = map[types.Object]ast.Expr{}, map[ast.Node]bool{}
	sig := new(types.Signature) // of an initialiser
	if fn, ok := s.pkg.Info.Defs[unit.Decl.Name].(*types.Func); ok {
		sig = fn.Signature()
	}
	for i, param := range sym.Params(sig) {
		s.aliases[param] = sym.ParamAt(i)
	}
	for s.stale = true; s.stale; {
		s.f, s.stale = &Func{path: s.pkg.Types.Path(), firstParty: s.pkg.FirstParty}, false
		ast.Inspect(unit.Decl.Body, s.visit)
	}
	f := s.f
	f.Sets = slices.Clone(unit.Sets)
	for result := range sig.Results().Variables() {
		f.Returns |= s.aliases[result]
	}
	for _, effect := range f.Effects {
		f.addEffect(effect) // again, now that all the names are known
	}
	f.Weight = int32(min(f.Size, maxWeight))
	return f
}

func (s *scanner) visit(n ast.Node) bool {
	if n == nil {
		return false
	}
	s.f.Size++
	s.alias.Flows(n, s.flow)
	switch n := n.(type) {
	case *ast.FuncLit:
		outer := s.later
		s.later = outer || !s.called[n]
		s.repeated(n.Body)
		s.later = outer
		return false
	case *ast.ForStmt:
		s.repeated(n.Init, n.Cond, n.Body, n.Post)
		return false
	case *ast.RangeStmt:
		s.repeated(n.X, n.Body)
		return false
	case *ast.AssignStmt, *ast.ValueSpec:
		for target, value := range syntax.Assignments(n) {
			id, _ := target.(*ast.Ident)
			if obj := s.pkg.Info.ObjectOf(id); obj != nil {
				s.values[obj], s.literals[obj] = value, s.literals[obj] || isLiteral(value)
			}
		}
	case *ast.GoStmt:
		s.effect(known.Effect{Class: known.Goroutines})
	case *ast.CallExpr:
		s.call(n)
	case *ast.IndexExpr:
		if key := s.constant(n.Index); key != sym.Hole {
			if effect, ok := known.EffectOfKey(sym.IDOf(s.pkg.Info.TypeOf(n.X)), key); ok {
				s.effect(effect)
			}
		}
	case *ast.BasicLit:
		if n.Kind == token.STRING {
			s.noteVariable(strings.Trim(n.Value, "\"`"))
		}
	case *ast.Ident:
		s.mention(n)
	}
	return true
}

func (s *scanner) flow(f alias.Flow) {
	from := s.params(f.From)
	switch f.Kind {
	case alias.Returned:
		s.f.Returns |= from
	case alias.Sent:
		s.f.Writes |= from // the receiver may do anything with it
	case alias.Stored:
		s.f.Writes |= s.params(f.To)
		fallthrough
	case alias.Assigned:
		for _, v := range f.To {
			if s.aliases[v]&from != from {
				s.aliases[v], s.stale = s.aliases[v]|from, s.stale || s.depth > 0
			}
		}
	}
}

// params returns the parameters that the variables may refer to, at this point of the scan.
func (s *scanner) params(variables alias.Set) (params sym.ParamSet) {
	for _, v := range variables {
		params |= s.aliases[v]
	}
	return params
}

// repeated scans code that may run more than once, or out of order.
func (s *scanner) repeated(nodes ...ast.Node) {
	s.depth++
	for _, n := range nodes {
		if n != nil {
			ast.Inspect(n, s.visit)
		}
	}
	s.depth--
}

func (s *scanner) noteVariable(text string) {
	if known.IsVariableName(text) && len(s.f.variables) < 4*maxEffects {
		s.f.variables = append(s.f.variables, text)
	}
}

func (s *scanner) effect(effect known.Effect) {
	effect.FirstParty, effect.Later = s.pkg.FirstParty, s.later
	s.f.addEffect(effect)
}

// mention accounts for a name that is not called on the spot. A function used as a value
// may be called later, and reading a package variable counts as a call of its initialiser.
func (s *scanner) mention(id *ast.Ident) {
	switch obj := s.pkg.Info.Uses[id].(type) {
	case *types.Func:
		if !s.called[id] {
			outer := s.later
			s.later = true
			s.static(obj, nil, nil)
			s.later = outer
		}
	case *types.Const:
		if obj.Val().Kind() == constant.String {
			s.noteVariable(constant.StringVal(obj.Val()))
		}
	case *types.Var:
		if obj.Kind() != types.PackageVar && !sym.IsPackageLevel(obj) {
			return
		}
		if c := s.alias.Describe(obj); !c.Standard && !c.Listed {
			s.record(call{callee: c.Name.Initialiser(), later: true})
		}
	}
}

func (s *scanner) record(c call) {
	if !slices.Contains(s.f.callees, c.callee) {
		s.f.callees = append(s.f.callees, c.callee)
	} else if !slices.ContainsFunc(c.args, func(arg sym.ParamSet) bool { return arg != 0 }) && c.later {
		return
	}
	s.f.calls = append(s.f.calls, c)
}

func (s *scanner) call(expr *ast.CallExpr) {
	info := s.pkg.Info
	if tv := info.Types[expr.Fun]; tv.IsType() {
		if tv.Type.Underlying() == types.Typ[types.UnsafePointer] {
			s.f.Reflects = true
			s.f.Writes |= s.params(s.alias.Roots(expr.Args[0]))
		}
		return
	}
	fun := ast.Unparen(expr.Fun)
	args := expr.Args
	for _, arg := range args {
		s.called[arg] = s.called[arg] || isLiteral(arg)
	}
	switch obj := typeutil.Callee(info, expr).(type) {
	case *types.Builtin:
		if obj.Name() == "append" {
			s.f.Writes |= s.params(s.alias.Shared(args[0]))
		}
		s.f.Recovers = s.f.Recovers || obj.Name() == "recover"
	case *types.Func:
		s.called[fun] = true
		if selector, ok := fun.(*ast.SelectorExpr); ok {
			s.called[selector.Sel] = true
			if selection := info.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal {
				args = slices.Insert(slices.Clone(args), 0, selector.X)
			}
		}
		s.static(obj.Origin(), args, s.alias.Arguments(expr))
	default:
		s.dynamic(fun, obj, args)
	}
}

func isLiteral(e ast.Expr) bool {
	_, ok := e.(*ast.FuncLit)
	return ok
}

// static accounts for a call of a declared function or interface method. shared
// holds what each of the arguments may share memory with.
func (s *scanner) static(fn *types.Func, args []ast.Expr, shared []alias.Set) {
	c := s.alias.Describe(fn)
	sig := fn.Signature()
	if c.Listed || c.Standard {
		s.library(c, args, shared)
		return
	}
	if recv := sig.Recv(); recv != nil && types.IsInterface(recv.Type()) {
		if !known.LooksLikeLogging(c.Name) || sig.Results().Len() > 0 {
			s.f.obscure("it calls the interface method " + c.Name.Short())
			s.f.Writes |= s.params(slices.Concat(shared...))
		}
		return
	}
	sets := make([]sym.ParamSet, min(len(args), c.Params))
	for i := range args {
		sets[min(i, c.Params-1)] |= s.params(shared[i])
	}
	s.record(call{callee: c.Name, args: sets, later: s.later})
}

// dynamic accounts for a call of a function value, held in obj if that is set.
func (s *scanner) dynamic(fun ast.Expr, obj types.Object, args []ast.Expr) {
	_, plain := fun.(*ast.Ident)
	switch {
	case isLiteral(fun):
		s.called[fun] = true
	case s.literals[obj]:
	case plain && s.aliases[obj] != 0:
		s.f.Calls |= s.aliases[obj]
	case sym.IDOf(s.pkg.Info.TypeOf(fun)) == "context:CancelFunc":
	default:
		s.f.obscure("it calls the function value " + types.ExprString(fun))
	}
	for _, arg := range args {
		s.f.Writes |= s.params(s.alias.Shared(arg))
	}
}

func (s *scanner) constant(e ast.Expr) string {
	if v := s.pkg.Info.Types[e].Value; v != nil && v.Kind() == constant.String {
		return constant.StringVal(v)
	}
	return sym.Hole
}

// text returns the string that e builds, with holes for what is not constant.
func (s *scanner) text(e ast.Expr, depth int) string {
	if text := s.constant(e); text != sym.Hole || depth > 4 {
		return text
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if value := s.values[s.pkg.Info.Uses[e]]; value != nil {
			return s.text(value, depth+1)
		}
	case *ast.BinaryExpr:
		return s.text(e.X, depth+1) + s.text(e.Y, depth+1)
	case *ast.CallExpr:
		fn := typeutil.StaticCallee(s.pkg.Info, e)
		if fn != nil && (fn.FullName() == "path/filepath.Join" || fn.FullName() == "path.Join") {
			var parts []string
			for _, arg := range e.Args {
				parts = append(parts, s.text(arg, depth+1))
			}
			return strings.Join(parts, "/")
		}
	}
	return sym.Hole
}
