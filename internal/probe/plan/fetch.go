package plan

import (
	"go/ast"
	"go/types"
	"go/version"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A converter may fetch its tools from a client of a concrete type, for which no value
// can stand in. The probe then builds its package from a copy in which
//
//	session.ListTools(ctx)   is   adaptlintFetch(session.ListTools)(ctx)
//
// and gives it a function of that type, as if that were one more parameter.

// FetchFunc is the function that each of [Package.Fetches] is to be wrapped in.
const FetchFunc = "adaptlintFetch"

// FetchCode declares it, and follows the package clause of a file of its own. That is no
// test file, since other packages of the same build may import this one.
const FetchCode = `
var adaptlintStandInFetch interface{}

func adaptlintFetch[F any](real F) F {
	if standIn, ok := adaptlintStandInFetch.(F); ok {
		return standIn
	}
	return real
}
`

// A Span is the bytes of an expression, in a file of the package's directory.
type Span struct {
	File       string
	Start, End int
}

// A fetch is the calls by which a converter gets its tools from another package's function.
type fetch struct {
	callee    *types.Func
	signature types.Type
	calls     []*ast.CallExpr
}

// findFetch gives the call routes through the first function of another package that takes
// a context and returns the source, if the converter or its helpers call one.
func (p *planner) findFetch(c *call, s *subject.Subject, u usage) {
	if v := p.pkg.GoVersion(); v != "" && version.Compare(v, "go1.18") < 0 {
		return // FetchFunc is generic
	}
	calleeOf := func(e *ast.CallExpr) *types.Func { return typeutil.StaticCallee(p.Info, e) }
	for _, source := range sourcesOf(s) {
		for _, e := range u.foreign {
			signature := p.Info.TypeOf(e.Fun)
			if !source.FromCall || len(e.Args) == 0 || !sym.IsContext(p.Info.TypeOf(e.Args[0])) || !p.canWrap(e) || !p.code.canName(signature) {
				continue
			}
			search := &search{planner: p, usage: u, want: s.Trace.Bridges.TypeOf(source).Name}
			if search.from(route{param: len(sym.Params(c.signature))}, signature, nil); len(search.found) == 0 {
				continue
			}
			calls := slices.DeleteFunc(slices.Clone(u.foreign), func(other *ast.CallExpr) bool {
				return calleeOf(other) != calleeOf(e) || !p.canWrap(other) || !types.Identical(p.Info.TypeOf(other.Fun), signature)
			})
			c.routes, c.fetch = search.found, &fetch{calleeOf(e), signature, calls}
			return
		}
	}
}

// canWrap reports whether the call's function is a value by itself, as a generic one is not,
// and stands in a file that cgo has not rewritten.
func (p *planner) canWrap(e *ast.CallExpr) bool {
	return typeutil.StaticCallee(p.Info, e).Signature().TypeParams().Len() == 0 &&
		p.Fset.PositionFor(e.Pos(), true) == p.Fset.PositionFor(e.Pos(), false)
}

// isStoodInFor reports whether the path leads through one of the fetch's calls, and so is never taken.
func (p *planner) isStoodInFor(f *fetch, path site.Path) bool {
	return f != nil && slices.ContainsFunc(path, func(h site.Hop) bool {
		return h.Next == sym.NameOf(f.callee) && slices.ContainsFunc(f.calls, func(e *ast.CallExpr) bool {
			start, end := p.Fset.Position(e.Pos()), p.Fset.Position(e.Lparen)
			return h.File() == start.Filename && start.Line <= int(h.Pos.Line) && int(h.Pos.Line) <= end.Line
		})
	})
}

// addFetches lists the functions of the fetch's calls in the plan.
func (p *planner) addFetches(f *fetch) {
	for _, e := range f.calls {
		span := Span{p.position(e.Pos()).File, p.Fset.Position(e.Fun.Pos()).Offset, p.Fset.Position(e.Fun.End()).Offset}
		if !slices.Contains(p.plan.Fetches, span) {
			p.plan.Fetches = append(p.plan.Fetches, span)
		}
	}
}
