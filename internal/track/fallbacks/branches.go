package fallbacks

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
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
	// asked lists the schemas whose content it asks about: a keyword, its size or its text.
	asked []*origin.Origin
}

func (k *tracker) test(e interp.Test) {
	if e.N == 0 {
		k.branch = branch{}
	}
	def := e.Frame.Def(e.Branch.Args[e.N])
	is := func(op code.Op) bool { return def != nil && def.Op == op }
	unrelated := is(code.OpEqual) && e.Frame.Kind(def.Args[0]) == sym.Error &&
		!e.Frame.Value(e.State, def.Args[0]).LabelsOrNil().Contains(k.Mem.Failure)
	for t := range k.Mem.Taints.In(k.Mem.Taint(e.Cond, memory.Compared)) {
		o, schema := t.Origin, schemaOf(t.Origin)
		if schema == nil {
			unrelated = true
			continue
		}
		// After m, _ := x.(T) the engine takes m for x, so it cannot follow a test of both.
		k.end(&e.State.Env, func(r risk) bool {
			isNilTest := is(code.OpEqual) && e.Frame.Kind(def.Args[0]) == sym.Interface
			hasFailedUnseen := r.blind && r.failed
			return r.Of == o && hasFailedUnseen && isNilTest
		})
		k.branch.at = e.Frame.Site(e.Branch)
		isKeyword := o.Parent == schema && standard.Keyword(o.Name) != ""
		if asksKeyword := isKeyword && !is(code.OpAssert); asksKeyword || o == schema && asksAboutContent(e, def) {
			k.branch.asked = listset.Add(k.branch.asked, o)
		}
		for _, r := range k.risks.Get(&e.State.Env) {
			if r.Of == o {
				r.branches = listset.Add(r.branches, k.branch.at)
			}
		}
	}
	if unrelated {
		// What follows is no longer the guard's doing.
		k.end(&e.State.Env, func(r risk) bool { return r.Cause == Guard })
	}
}

// asksAboutContent reports whether a test of a whole schema is of more than its being there:
//
//	len(schema) > 4096 // but not len(schema) > 2, which only rules out an empty one
//	strings.Contains(schema, "$ref")
func asksAboutContent(e interp.Test, def *code.Instr) bool {
	const longestEmpty = len(`{"type": "object", "properties": {}}`)
	if def != nil && def.Op == code.OpOrder {
		return e.Frame.Value(e.State, def.Args[1]).Has(func(a memory.Alt) bool { n, ok := a.Integer(); return !ok || n > longestEmpty })
	}
	return def != nil && e.Frame.Body.Callee(def).Last() == "Contains"
}

func (k *tracker) assume(a interp.Assumption) {
	switch {
	case a.Kind == interp.IsTrue && a.Def != nil && a.Def.Op == code.OpAssert:
		// A type switch makes all its assertions at once, and the first that holds counts.
		k.end(&a.State.Env, func(r risk) bool {
			return r.Cause == Assertion && k.Mem.Taints.Has(a.X.LabelsOrNil(), memory.Taint{Origin: r.Of, How: memory.Compared})
		})
	case a.Kind == interp.IsConstant && a.Y.NonZero() == memory.False:
		for f := range k.outcome.In(a.X.LabelsOrNil()) {
			k.decide(&a.State.Env, f, f.Cause == Assertion)
		}
		if !k.outcome.Any(a.X.LabelsOrNil()) {
			k.absent(a)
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
	for _, o := range k.branch.asked {
		if k.forms.IsVoid(e.State, o) {
			// A schema without its type, or without properties, may well be none.
			k.end(&e.State.Env, func(r risk) bool { return r.Cause == Guard && r.Of == schemaOf(o) })
		} else {
			k.guard(e.State, schemaOf(o))
		}
	}
}

// guard puts the schema at risk on a path that a test of its content has led to. The risk ends
// if the path goes on to use the schema, as one side of such a test usually does.
func (k *tracker) guard(st *interp.State, schema *origin.Origin) {
	atRisk := slices.ContainsFunc(k.risks.Get(&st.Env), func(r risk) bool { return r.Of == schema && r.Cause != Guard })
	if atRisk || k.carried.Has(st.Labels, schema) {
		return
	}
	if f := k.fallback(k.branch.at, Fallback{Cause: Guard, Of: schema, branches: []*site.Site{k.branch.at}}); f != nil {
		k.end(&st.Env, func(r risk) bool { return r.Of == schema })
		k.begin(st, risk{Fallback: f, failed: true})
	}
}
