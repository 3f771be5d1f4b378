package summary

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// refers returns the parameters whose memory the value of e may share.
func (s *scanner) refers(e ast.Expr) sym.ParamSet {
	set := s.base(e)
	if set == 0 {
		return 0
	}
	if t := s.pkg.Info.TypeOf(e); t != nil && sym.KindOf(t) < sym.Function {
		if _, tuple := t.(*types.Tuple); !tuple {
			return 0
		}
	}
	return set
}

// base returns the parameters that e is built from or selected out of.
func (s *scanner) base(e ast.Expr) sym.ParamSet {
	var set sym.ParamSet
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return s.aliases[s.pkg.Info.Uses[e]]
	case *ast.SelectorExpr:
		return s.base(e.X)
	case *ast.IndexExpr:
		return s.base(e.X)
	case *ast.SliceExpr:
		return s.base(e.X)
	case *ast.StarExpr:
		return s.base(e.X)
	case *ast.TypeAssertExpr:
		return s.base(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.AND || e.Op == token.ARROW {
			return s.base(e.X)
		}
	case *ast.KeyValueExpr:
		return s.refers(e.Value)
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			set |= s.refers(element)
		}
	case *ast.CallExpr:
		switch callee := typeutil.Callee(s.pkg.Info, e).(type) {
		case *types.Builtin:
			if callee.Name() == "make" {
				return 0
			}
		case *types.Func:
			if role := s.describe(callee).api.Role; role == known.Encodes || role == known.Clones {
				return 0
			}
		}
		set = s.base(e.Fun)
		for _, arg := range e.Args {
			set |= s.refers(arg)
		}
	}
	return set
}

func (s *scanner) assignAll(lhs, rhs []ast.Expr) {
	if len(rhs) == 0 {
		return
	}
	for i, target := range lhs {
		value := rhs[min(i, len(rhs)-1)]
		s.assign(target, s.refers(value))
		if id, ok := target.(*ast.Ident); ok {
			obj := s.pkg.Info.ObjectOf(id)
			s.values[obj] = value
			if isLiteral(value) && obj != nil {
				s.literals[obj] = true
			}
		}
	}
}

// assign notes that target is given a value that refers to the parameters.
func (s *scanner) assign(target ast.Expr, value sym.ParamSet) {
	root, indirect := Root(s.pkg.Info, target)
	if root == nil {
		if target != nil {
			s.f.Writes |= s.base(target)
		}
		return
	}
	if indirect {
		s.f.Writes |= s.aliases[root]
	}
	if s.aliases[root]&value != value {
		s.aliases[root] |= value
		s.stale = s.stale || s.depth > 0
	}
}

// Root returns the variable that the assignable expression e is part of or is
// reached from, and whether it is reached through a pointer, slice or map.
func Root(info *types.Info, e ast.Expr) (root types.Object, indirect bool) {
	for {
		switch x := ast.Unparen(e).(type) {
		case *ast.Ident:
			return info.ObjectOf(x), indirect
		case *ast.SelectorExpr:
			selection := info.Selections[x]
			if selection == nil {
				return info.Uses[x.Sel], indirect // pkg.Var
			}
			e, indirect = x.X, indirect || selection.Indirect()
		case *ast.IndexExpr:
			e, indirect = x.X, true
		case *ast.StarExpr:
			e, indirect = x.X, true
		default:
			return nil, true
		}
	}
}
