package interp

import (
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// CallBack lets a library call the functions in f any number of times. Their
// last parameter is given element, and any before it key, or else element too.
// It returns the labels of what they return.
func (c Call) CallBack(f, element, key *memory.Value) memory.Labels {
	var labels memory.Labels
	for _, a := range f.Filter(memory.Alt.IsCallable).AltsOrNil() {
		var fn *code.Func
		at := c.At.Variant(site.Callback, a.Number())
		if a.IsFunction() {
			fn = c.Lookup(a.Func.Name)
		}
		args := c.madeUpArgs(at, fn, a.IsFunction() && a.Func.Bound, element, key)
		labels = labels.Union(c.repeatedly(at, func(c Call) []Outcome { return c.With(args...).Value(f.With(a)) }))
	}
	return labels
}

// repeatedly makes a call from a site any number of times, as a loop would, and
// returns the labels of its results.
func (c Call) repeatedly(at *site.Site, run func(Call) []Outcome) (labels memory.Labels) {
	c.fixedPoint(func() (changed bool) {
		base := c.State.Heap
		for _, out := range run(c.NewCall(at, c.State.Env, []sym.Kind{sym.Interface})) {
			labels = labels.Union(c.Mem.DeepTaint(out.Heap, memory.Derived, out.Results...))
			c.keepErrors(&out.Heap, out.Results...)
			c.endRound(&out.Env, at)
			c.Mem.Age(&out.Heap, base, at)
			before := c.State.Heap
			c.State.absorb(c.Mem, &out.Env)
			changed = changed || c.Final.rewrote(c.Mem, before, c.State.Heap)
		}
		return changed
	})
	return labels
}

// madeUpArgs returns arguments for a library's call of fn, whose code may be nil.
func (c Call) madeUpArgs(at *site.Site, fn *code.Func, bound bool, element, key *memory.Value) (args []*memory.Value) {
	params := []code.Param{{Name: "argument", Kind: sym.Interface}}
	if fn != nil && fn.Body != nil {
		if params = fn.Body.Params; bound {
			params = params[1:]
		}
	}
	for i, p := range params {
		v := element
		if key != nil && i < len(params)-1 {
			v = key
		}
		if v == nil || p.Kind == sym.Number || p.Kind == sym.Error {
			v = c.Mem.InputAt(at.Variant(site.Parameter, i), p.Name, memory.Caller, p.Kind)
		}
		args = append(args, v)
	}
	return args
}

// callBackEarly allows for code that is not followed having already called the
// closures among its arguments, where that changes the variables that they captured:
//
//	r.Each(func(k string) { found = true })
//	if found { ... }
//
// Whether it calls them now is not known, so what they do counts as done later.
func (c Call) callBackEarly() {
	for i, arg := range c.Args {
		assigning := arg.Filter(func(a memory.Alt) bool {
			if !a.IsFunction() || a.Object == nil {
				return false
			}
			fn := c.Lookup(a.Func.Name)
			return fn != nil && fn.Body != nil && c.engine.graph(fn).WritesCaptured()
		})
		if assigning != nil {
			early := c
			early.At = c.At.Variant(site.Parameter, i)
			early.At.Phase = max(c.At.Phase, site.Later)
			early.CallBack(assigning, nil, nil)
		}
	}
}
