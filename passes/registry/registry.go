package registry

import (
	_ "embed"
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track"
)

//go:embed doc.go
var doc string

// Analyzer is the rule, with the default settings.
var Analyzer = func() *analysis.Analyzer {
	a := rule.New("registry", doc, run)
	a.FactTypes = []analysis.Fact{new(claims)}
	return a
}()

// A checker traces the functions that lead to registrations.
type checker struct {
	*rule.Pass
	reviews map[sym.Name]*review
}

// A review is what one function shows when it is traced by itself.
type review struct {
	trace         *track.Trace
	registrations []*registration
}

func run(p *rule.Pass) {
	c := &checker{p, map[sym.Name]*review{}}
	var functions []*subject.Function
	for _, fn := range p.Set.Code.Loaders() {
		functions = append(functions, subject.Loader(fn))
	}
	var atStart []claim
	for _, fn := range slices.Concat(functions, p.Set.Functions) {
		if p.FileAt(fn.Pos) == nil || fn.ID().IsLiteral() || !c.leadsToRegistration(fn.Code()) {
			continue
		}
		p.Check(&subject.Subject{Function: fn}, func(j *rule.Judge) {
			r := c.review(fn.Code())
			for _, reg := range r.registrations {
				if !strings.HasPrefix(fn.Label+"#", "init#") && c.inInit(reg.Path[0]) {
					continue // a variable's initialiser repeats the statements that write it
				}
				c.report(j, reg)
				if fn.ID().IsInitialiser() || p.Pkg.Name() == "main" && fn.Label == "main" {
					atStart = reg.appendClaim(p, atStart)
				}
			}
			if r.trace.Incomplete {
				j.Doubt(nil, "its registrations could not all be followed")
			}
		})
	}
	checkClaims(p, atStart)
}

func (c *checker) inInit(hop site.Hop) bool {
	pos := hop.Pos.Local()
	file := c.FileAt(pos)
	return file != nil && slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		fn, ok := decl.(*ast.FuncDecl)
		return ok && fn.Name.Name == "init" && fn.Recv == nil && fn.Pos() <= pos && pos < fn.End()
	})
}

func (c *checker) registers(fn sym.Name) bool {
	return fn.Last() == "RegisterAdapter" || fn.Last() == "DefineAdapter" || strings.HasSuffix(string(fn), "AdapterRegistry.Register") ||
		subject.Lists(c.Set.Config.Registry.Functions, fn)
}

// leadsToRegistration is the cheap test that spares most functions a trace.
func (c *checker) leadsToRegistration(start *code.Func) bool {
	seen := map[*code.Func]bool{start: true}
	for queue := []*code.Func{start}; len(queue) > 0; queue = queue[1:] {
		if queue[0].Body == nil {
			continue
		}
		for in := range queue[0].Body.Instrs() {
			if in.Op == code.OpInvoke && c.registers(sym.Name(in.Name)) {
				return true
			}
		}
		for name := range queue[0].Body.Mentions() {
			if c.registers(name) {
				return true
			}
			if fn := c.Set.Code.Func(name); fn != nil && fn.FirstParty && !seen[fn] && !name.IsInitialiser() {
				seen[fn], queue = true, append(queue, fn)
			}
		}
	}
	return false
}

func (c *checker) review(fn *code.Func) *review {
	if r := c.reviews[fn.Name]; r != nil {
		return r
	}
	r := &review{trace: c.Set.Watch(fn, c.registers)}
	c.reviews[fn.Name] = r
	for _, call := range r.trace.Watched.All {
		reg := read(r.trace, call)
		reg.check(c.Set.Config.Registry, r.registrations)
		r.registrations = append(r.registrations, reg)
	}
	return r
}

// report leaves out the faults that are evident in a function on the way, which
// reports them itself.
func (c *checker) report(j *rule.Judge, reg *registration) {
	hops := reg.Path[1:]
	inner := slices.IndexFunc(hops, func(hop site.Hop) bool { return hop.Func.FirstParty && !hop.Func.Name.IsLiteral() })
	for _, fault := range reg.faults {
		if inner < 0 || !slices.ContainsFunc(c.review(hops[inner].Func).registrations, func(other *registration) bool {
			return slices.ContainsFunc(other.faults, func(f rule.Fault) bool { return f.About == fault.About })
		}) {
			j.Fail(fault)
		}
	}
}
