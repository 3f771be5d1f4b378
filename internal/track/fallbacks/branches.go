package fallbacks

import (
	"go/token"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file follows the tests that say whether a step failed, and those that are
// guards.

// A branch is what has been seen of the branch being run.
type branch struct {
	at *site.Site
	// compared lists the schemas whose content it compares, and probed those in which it
	// looks for something, or that it finds too long if it is true. overlong is probed
	// for a test that is false of those.
	compared, probed, overlong []*memory.Origin
}

func (k *tracker) test(e interp.Test) {
	if e.N == 0 {
		k.branch = branch{}
	}
	def := e.Frame.Def(e.Branch.Args[e.N])
	is := func(op code.Op) bool { return def != nil && def.Op == op }
	unrelated := is(code.OpEqual) && e.Frame.Kind(def.Args[0]) == sym.Error &&
		!e.Frame.Operand(e.State, def.Args[0], def).LabelsOrNil().Contains(k.Mem.Failure)
	for t := range k.Mem.Taints.In(k.Mem.Taint(e.Cond, memory.Compared)) {
		o, schema := t.Origin, schemaOf(t.Origin)
		// After m, _ := x.(T) the engine takes m for x, so it cannot follow a test of both.
		k.end(&e.State.Env, func(r risk) bool { return r.Of == o && r.blind && r.failed })
		isKeyword := schema != nil && o.Parent == schema && standard.Keyword(o.Name) != ""
		switch {
		case schema == nil:
			unrelated = true
		case isKeyword && t.How == memory.Compared && !is(code.OpAssert):
			k.branch.compared = memory.AppendNew(k.branch.compared, schema)
		case o == schema && is(code.OpOrder) && (token.Token(def.N) == token.LSS || token.Token(def.N) == token.LEQ):
			k.branch.overlong = memory.AppendNew(k.branch.overlong, schema)
		case isKeyword && is(code.OpLookup), o == schema && (is(code.OpOrder) || is(code.OpCall) && searches(e.Frame, def)):
			k.branch.probed = memory.AppendNew(k.branch.probed, schema)
		}
		if schema != nil {
			k.branch.at = e.Frame.Site(e.Branch)
		}
	}
	if unrelated {
		// What follows is no longer the guard's doing.
		k.end(&e.State.Env, func(r risk) bool { return r.Cause == Guard })
	}
}

// searches reports whether the call is of something like strings.Contains.
func searches(fr *interp.Frame, call *code.Instr) bool {
	f := call.Args[0]
	return f < 0 && sym.Name(fr.Body.Consts[^f].Text).Last() == "Contains"
}

func (k *tracker) assume(a interp.Assumption) {
	switch {
	case a.Kind == interp.IsTrue && a.Def != nil && a.Def.Op == code.OpAssert:
		// A type switch makes all its assertions at once, and the first that holds counts.
		k.end(&a.State.Env, func(r risk) bool {
			return r.Cause == Assertion && k.Mem.Taints.Has(a.X.LabelsOrNil(), memory.Taint{Origin: r.Of, How: memory.Compared})
		})
	case a.Kind == interp.IsTrue:
		for _, schema := range k.branch.probed {
			k.guard(a.State, schema)
		}
	case a.Kind == interp.IsConstant && a.Y.NonZero() == memory.False:
		for f := range k.outcome.In(a.X.LabelsOrNil()) {
			k.decide(&a.State.Env, f, f.Cause == Assertion)
		}
		if !k.outcome.Any(a.X.LabelsOrNil()) {
			k.absent(a)
		}
		for _, schema := range k.branch.overlong {
			k.guard(a.State, schema)
		}
	}
}

// absent ends the risks to what was found to be nil or empty, or not to be in its map.
func (k *tracker) absent(a interp.Assumption) {
	isLookup := a.Def != nil && a.Def.Op == code.OpLookup
	k.end(&a.State.Env, func(r risk) bool {
		return a.X.Has(func(x memory.Alt) bool { return x.Origin == r.Of }) ||
			isLookup && k.Mem.Taints.Has(a.X.LabelsOrNil(), memory.Taint{Origin: r.Of, How: memory.Mentioned})
	})
}

func (k *tracker) take(e interp.Take) {
	if slices.ContainsFunc(k.risks.Get(&e.State.Env), func(r risk) bool { return !r.failed }) {
		for _, v := range e.State.Regs {
			for f := range k.outcome.In(v.LabelsOrNil()) {
				if v.NonZero() == memory.True || v.HasFlag(memory.NonEmpty) {
					k.decide(&e.State.Env, f, f.Cause == Decoding)
				}
			}
		}
	}
	for _, schema := range k.branch.compared {
		k.guard(e.State, schema)
	}
	for _, c := range e.State.Conditions {
		schema := schemaOf(c.Origin)
		if schema == nil || c.Origin.Parent != schema || c.Const.Kind != memory.Zero || slices.Contains(e.Before, c) {
			continue
		}
		if !c.Equal && standard.Keyword(c.Origin.Name) != "" {
			k.guard(e.State, schema)
		} else if c.Equal {
			// A schema without its type, or without properties, may well be none.
			k.end(&e.State.Env, func(r risk) bool { return r.Cause == Guard && r.Of == schema })
		}
	}
}

// guard notes that what the schema says has led the path here.
func (k *tracker) guard(st *interp.State, schema *memory.Origin) {
	atRisk := slices.ContainsFunc(k.risks.Get(&st.Env), func(r risk) bool { return r.Of == schema && r.Cause != Guard })
	if atRisk || k.branch.at == nil || k.carried.Has(st.Labels, schema) {
		return
	}
	if f := k.fallback(k.branch.at, Fallback{Cause: Guard, Of: schema}); f != nil {
		k.end(&st.Env, func(r risk) bool { return r.Of == schema })
		k.begin(st, risk{f, true})
	}
}
