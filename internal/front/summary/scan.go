package summary

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/lower"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/known/stdlib"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A scanner reads what one function does itself.
type scanner struct {
	pkg        lower.Package
	firstParty bool
	names      map[types.Object]callee

	f        *Func
	aliases  map[types.Object]sym.ParamSet // the parameters that a variable may refer to
	literals map[types.Object]bool         // variables that hold a function literal
	values   map[types.Object]ast.Expr     // what a variable was last given
	called   map[ast.Node]bool             // names and literals that a call has accounted for
	later    bool
	stale    bool // an alias was learnt inside a loop
	depth    int  // of loops and literals
}

// A callee is what is known of a function by its name.
type callee struct {
	name     sym.Name
	api      known.API
	listed   bool
	standard bool
	// behaviour is from the table of the standard library, if classified is set.
	behaviour  stdlib.Behaviour
	classified bool
	params     int
}

func (s *scanner) describe(obj types.Object) callee {
	c, ok := s.names[obj]
	if !ok {
		c.name = sym.NameOf(obj)
		path, _ := c.name.Split()
		c.api, c.listed = known.Lookup(c.name)
		c.standard = known.InStandardLibrary(path)
		if fn, ok := obj.(*types.Func); ok {
			c.params = len(sym.Params(fn.Signature()))
		}
		if c.standard {
			c.behaviour, c.classified = stdlib.Lookup(c.name)
		}
		s.names[obj] = c
	}
	return c
}

func (s *scanner) scan(unit lower.Unit) *Func {
	path := s.pkg.Types.Path()
	if unit.Decl.Body == nil {
		return &Func{path: path, Summary: code.Summary{
			Opaque: unit.Name.Short() + " is not written in Go",
			Writes: sym.AllParams, Returns: sym.AllParams,
		}}
	}
	s.aliases, s.literals = map[types.Object]sym.ParamSet{}, map[types.Object]bool{}
	s.values, s.called = map[types.Object]ast.Expr{}, map[ast.Node]bool{}
	var results []types.Object
	if fn, ok := s.pkg.Info.Defs[unit.Decl.Name].(*types.Func); ok {
		for i, param := range sym.Params(fn.Signature()) {
			s.aliases[param] = sym.ParamAt(i)
		}
		for result := range fn.Signature().Results().Variables() {
			results = append(results, result)
		}
	}
	for s.stale = true; s.stale; {
		s.f, s.stale = &Func{path: path}, false
		ast.Inspect(unit.Decl.Body, s.visit)
	}
	f := s.f
	f.Sets = slices.Clone(unit.Sets)
	for _, result := range results {
		f.Returns |= s.aliases[result]
	}
	for _, effect := range f.Effects {
		f.addEffect(effect, s.firstParty) // again, now that all the names are known
	}
	f.Weight = int32(min(f.Size, maxWeight))
	return f
}

func (s *scanner) visit(n ast.Node) bool {
	if n == nil {
		return false
	}
	s.f.Size++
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
		s.assign(n.Key, s.refers(n.X))
		s.assign(n.Value, s.refers(n.X))
		s.repeated(n.X, n.Body)
		return false
	case *ast.AssignStmt:
		s.assignAll(n.Lhs, n.Rhs)
	case *ast.ValueSpec:
		lhs := make([]ast.Expr, len(n.Names))
		for i, name := range n.Names {
			lhs[i] = name
		}
		s.assignAll(lhs, n.Values)
	case *ast.TypeSwitchStmt:
		if assign, ok := n.Assign.(*ast.AssignStmt); ok {
			for _, clause := range n.Body.List {
				if variable := s.pkg.Info.Implicits[clause]; variable != nil {
					s.aliases[variable] |= s.base(assign.Rhs[0])
				}
			}
		}
	case *ast.IncDecStmt:
		s.assign(n.X, 0)
	case *ast.SendStmt:
		s.f.Writes |= s.refers(n.Value)
	case *ast.ReturnStmt:
		for _, result := range n.Results {
			s.f.Returns |= s.refers(result)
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
	effect.FirstParty, effect.Later = s.firstParty, s.later
	s.f.addEffect(effect, s.firstParty)
}

// mention counts a function that is only named as one that is called, and a
// package variable as a call of its initialiser.
func (s *scanner) mention(id *ast.Ident) {
	switch obj := s.pkg.Info.Uses[id].(type) {
	case *types.Func:
		if !s.called[id] {
			outer := s.later
			s.later = true
			s.static(obj, nil)
			s.later = outer
		}
	case *types.Const:
		if obj.Val().Kind() == constant.String {
			s.noteVariable(constant.StringVal(obj.Val()))
		}
	case *types.Var:
		if obj.Kind() != types.PackageVar && (obj.Pkg() == nil || obj.Parent() != obj.Pkg().Scope()) {
			return
		}
		if c := s.describe(obj); !c.standard && !c.listed {
			s.record(call{callee: c.name.Initialiser(), later: true})
		}
	}
}

func (s *scanner) record(c call) {
	if !slices.Contains(s.f.Callees, c.callee) {
		s.f.Callees = append(s.f.Callees, c.callee)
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
			s.f.Writes |= s.base(expr.Args[0])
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
		if slices.Contains([]string{"append", "copy", "delete", "clear"}, obj.Name()) {
			s.f.Writes |= s.refers(args[0])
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
		s.static(obj.Origin(), args)
	default:
		s.dynamic(fun, obj, args)
	}
}

func isLiteral(e ast.Expr) bool {
	_, ok := e.(*ast.FuncLit)
	return ok
}

// static accounts for a call of a declared function or interface method.
func (s *scanner) static(fn *types.Func, args []ast.Expr) {
	c := s.describe(fn)
	sig := fn.Signature()
	refers := func(i int) sym.ParamSet {
		if i >= len(args) {
			return 0
		}
		if i == 0 && sig.Recv() != nil && sym.IDOf(sig.Recv().Type()).IsPointer() {
			return s.base(args[0]) // its address may be taken
		}
		return s.refers(args[i])
	}
	if c.listed || c.standard {
		s.library(c, args, refers)
		return
	}
	if recv := sig.Recv(); recv != nil && types.IsInterface(recv.Type()) {
		if !known.LooksLikeLogging(c.name) || sig.Results().Len() > 0 {
			s.f.obscure("it calls the interface method " + c.name.Short())
			for i := range args {
				s.f.Writes |= refers(i)
			}
		}
		return
	}
	count := sig.Params().Len()
	if sig.Recv() != nil {
		count++
	}
	sets := make([]sym.ParamSet, min(len(args), count))
	for i := range args {
		sets[min(i, count-1)] |= refers(i)
	}
	s.record(call{callee: c.name, args: sets, later: s.later})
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
		s.f.Writes |= s.refers(arg)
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
