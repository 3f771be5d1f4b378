package plan

import (
	"go/ast"
	"go/types"
	"go/version"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/effects"
)

// A converter may fetch its tools from a client of a concrete type, or by a function that
// opens a connection or asks a database. No argument can stand in for those. The probe then
// builds its package from a copy in which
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

// A fetch is the calls of one function by which a converter may get its tools.
type fetch struct {
	callee    *types.Func
	signature types.Type
	calls     []*ast.CallExpr
	routes    []route // from its result to the source
}

// fetchesOf returns the functions that the converter or its helpers call, and whose results
// lead to its source. A client's own method, such as ListTools(ctx), comes before the
// functions around it, since more of the converter then runs as it is.
func (p *planner) fetchesOf(c *call, s *subject.Subject, u usage) []*fetch {
	if v := p.pkg.GoVersion(); v != "" && version.Compare(v, "go1.18") < 0 {
		return nil // FetchFunc is generic
	}
	var ofClients, others []*fetch
	for _, f := range p.wrappable(u.calls) {
		params := f.callee.Signature().Params()
		isClients := f.callee.Pkg() != p.pkg && params.Len() > 0 && sym.IsContext(params.At(0).Type())
		if !isClients && !mayFetch(f.callee) {
			continue
		}
		for _, source := range sourcesOf(s) {
			if source.FromCall && f.routes == nil {
				search := &search{planner: p, usage: u, want: s.Trace.Bridges.TypeOf(source).Name}
				search.from(route{param: len(sym.Params(c.signature))}, f.signature, nil)
				f.routes = search.found
			}
		}
		switch {
		case f.routes == nil:
		case isClients:
			ofClients = append(ofClients, f)
		default:
			others = append(others, f)
		}
	}
	return append(ofClients, others...)
}

// mayFetch reports whether a function that is no client's method may be where tools come from.
// One that takes a tool converts it. And fmt.Sprint or sync.Map.Load would seem to lead to
// every source, since any text may be its JSON and any interface may hold it.
func mayFetch(fn *types.Func) bool {
	signature := fn.Signature()
	takesTool := slices.ContainsFunc(slices.Collect(signature.Params().Variables()), func(v *types.Var) bool { return standard.ToolWithin(v.Type()) != nil })
	return !takesTool && signature.Results().Len() > 0 && !isText(signature.Results().At(0).Type()) && !known.InStandardLibrary(fn.Pkg().Path())
}

// wrappable groups by function those of the calls that can be wrapped in [FetchFunc].
func (p *planner) wrappable(calls []*ast.CallExpr) (all []*fetch) {
	for _, e := range calls {
		callee, signature := typeutil.StaticCallee(p.Info, e), p.Info.TypeOf(e.Fun)
		if !p.canWrap(e) || !p.code.canName(signature) {
			continue
		}
		i := slices.IndexFunc(all, func(f *fetch) bool { return f.callee == callee && types.Identical(f.signature, signature) })
		if i < 0 {
			i, all = len(all), append(all, &fetch{callee: callee, signature: signature})
		}
		all[i].calls = append(all[i].calls, e)
	}
	return all
}

// canWrap reports whether the call's function is a value by itself, as a generic one is not,
// and stands in a file that cgo has not rewritten.
func (p *planner) canWrap(e *ast.CallExpr) bool {
	return typeutil.StaticCallee(p.Info, e).Signature().TypeParams().Len() == 0 &&
		p.Fset.PositionFor(e.Pos(), true) == p.Fset.PositionFor(e.Pos(), false)
}

// isStoodInFor reports whether the way to the effect leads through one of the fetch's calls,
// and so is never taken.
func (p *planner) isStoodInFor(f *fetch, effect *effects.Effect) bool {
	path := slices.Clone(effect.Path)
	if effect.Summarised { // the path ends at the call whose summary has the effect
		path[len(path)-1].Next = effect.Via[0]
	}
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
		p.plan.Fetches = listset.Add(p.plan.Fetches, span)
	}
}
