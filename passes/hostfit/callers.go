package hostfit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track"
	"github.com/adaptlint/adaptlint/internal/track/hostfit"
)

// callers knows the functions of the package that call its adapters and bridges.
// They are no subjects, but it is often they that collect the tools, or sort them.
type callers struct {
	*rule.Pass
	of     map[sym.Name][]*subject.Function
	all    []*subject.Function
	traces map[*subject.Function]*track.Trace
}

func findCallers(p *rule.Pass) *callers {
	c := &callers{Pass: p, of: map[sym.Name][]*subject.Function{}, traces: map[*subject.Function]*track.Trace{}}
	if len(p.Set.Subjects) == 0 {
		return c
	}
	subjects := map[sym.Name]bool{}
	for _, s := range p.Set.Subjects {
		subjects[s.ID()] = true
	}
	for _, fn := range p.Set.Functions {
		if fn.ID().IsLiteral() {
			continue
		}
		for n := range ast.Preorder(fn.Syntax) {
			id, _ := n.(*ast.Ident)
			if callee, ok := p.TypesInfo.Uses[id].(*types.Func); ok && subjects[sym.NameOf(callee.Origin())] {
				name := sym.NameOf(callee.Origin())
				c.of[name], c.all = append(c.of[name], fn), listset.Add(c.all, fn)
			}
		}
	}
	return c
}

// trace follows a caller into the functions that make its tools.
func (c *callers) trace(fn *subject.Function) *track.Trace {
	if c.traces[fn] == nil {
		c.traces[fn] = c.Set.TraceAsBridge(fn)
	}
	return c.traces[fn]
}

// avert reports whether the callers of the subject prevent the fault: one of them sorts the list
// or, if only this package can call it, each of them rules the input out. A caller that was not
// followed to its end may have another call that does not, and so leaves a doubt.
func (c *callers) avert(j *rule.Judge, f hostfit.Fault) bool {
	all := c.of[j.ID()]
	averts := func(fn *subject.Function) bool {
		found := c.trace(fn).HostFit
		remains := slices.ContainsFunc(found.Faults, func(other hostfit.Fault) bool { return other.At.Instr == f.At.Instr })
		return slices.Contains(found.Averted, f.At.Instr) && (f.Kind.IsOrder() || !remains)
	}
	if f.Kind.IsOrder() {
		return slices.ContainsFunc(all, averts)
	}
	lets := func(fn *subject.Function) bool { return !averts(fn) }
	if token.IsExported(j.Name) || len(all) == 0 || slices.ContainsFunc(all, lets) {
		return false
	}
	for _, fn := range all {
		if c.trace(fn).Incomplete {
			j.Doubt(f.At.Path(), "it relies on a test in "+fn.Name+", which could not be followed to its end")
		}
	}
	return true
}

// checkLists reports the lists of tools that callers collect from a map themselves.
func (c *callers) checkLists() {
	for _, fn := range c.all {
		if c.FileAt(fn.Pos) == nil || !c.mayRangeOverMap(fn) {
			continue
		}
		s := &subject.Subject{Function: fn}
		c.Check(s, func(j *rule.Judge) {
			for _, f := range c.trace(fn).HostFit.Faults {
				answersForItself := func(hop site.Hop) bool { return c.of[hop.Func.Name] != nil }
				if f.Kind == hostfit.ToolOrder && !slices.ContainsFunc(f.At.Path()[1:], answersForItself) {
					j.Fail(describe(j, f))
				}
			}
		})
	}
}

// mayRangeOverMap is the cheap test that spares most callers a trace.
func (c *callers) mayRangeOverMap(fn *subject.Function) bool {
	for n := range ast.Preorder(fn.Syntax) {
		var operands []ast.Expr
		switch n := n.(type) {
		case *ast.RangeStmt:
			operands = []ast.Expr{n.X}
		case *ast.CallExpr:
			operands = n.Args
		}
		if slices.ContainsFunc(operands, func(e ast.Expr) bool { return isMap(c.TypesInfo.TypeOf(e)) }) {
			return true
		}
	}
	return false
}

func isMap(t types.Type) bool { return t != nil && sym.KindOf(t) == sym.Map }
