package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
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
		for _, out := range run(c.newCall(at, c.State.Env, []sym.Kind{sym.Interface})) {
			labels = labels.Union(c.Mem.DeepTaint(out.Heap, memory.Derived, out.Results...))
			c.keepErrors(&out.Heap, out.Results...)
			c.endRound(&out.Env, at)
			c.Mem.Age(&out.Heap, base, at)
			before := c.State.Heap
			c.State.absorb(c.Mem, &out.Env)
			changed = changed || c.final.rewrote(c.Mem, before, c.State.Heap)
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
			v = c.Mem.InputAt(at.Variant(site.Parameter, i), p.Name, origin.Caller, p.Kind)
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

// callBackWithArguments allows for a resolver that hands the handle's memory, which it is
// given, to a function that it is given too:
//
//	r.Walk(h.InputSchema, func(s *Schema) { s.Title = "" })
//
// A parameter of an argument's type gets that argument. One of another type from the same
// package may get a part of it. What the function does counts as done later.
func (c Call) callBackWithArguments() {
	var shared []memory.Alt
	for _, arg := range c.Args {
		shared = append(shared, arg.Filter(func(a memory.Alt) bool { return a.IsInput() && isWritableHandleMemory(a) }).AltsOrNil()...)
	}
	for i, arg := range c.Args {
		for _, f := range arg.Filter(memory.Alt.IsFunction).AltsOrNil() {
			fn, at := c.Lookup(f.Func.Name), c.At.Variant(site.Callback, i)
			if shared == nil || fn == nil || fn.Body == nil {
				continue
			}
			at.Phase = max(at.Phase, site.Later)
			args, given := c.madeUpArgs(at, fn, f.Func.Bound, nil, nil), false
			for n, p := range fn.Body.Params[len(fn.Body.Params)-len(args):] {
				if v := c.passable(at.Variant(site.Parameter, n), p, shared); v != nil {
					args[n], given = v, true
				}
			}
			if given {
				c.repeatedly(at, func(c Call) []Outcome { return c.With(args...).Value(arg.With(f)) })
			}
		}
	}
}

// passable returns what a parameter may get of the inputs, or nil.
func (c Call) passable(at *site.Site, p code.Param, inputs []memory.Alt) (v *memory.Value) {
	for _, a := range inputs {
		switch id := c.typeOf(a); {
		case p.Type == "any":
			v = c.Mem.Join(v, memory.Just(a))
		case id == p.Type:
			a.Dynamic = nil
			v = c.Mem.Join(v, memory.Just(a))
		case p.Kind.Shares() && p.Type.Element().IsDeclared() && p.Type.Innermost().Package() == id.Innermost().Package():
			v = c.Mem.Join(v, c.Mem.InputAt(at, p.Name, origin.Alias, p.Kind))
		}
	}
	return v
}

// typeOf returns the type of an input that is a field or a parameter, and otherwise "".
func (c Call) typeOf(a memory.Alt) sym.TypeID {
	field, _ := a.Origin.Owner.AnyField(a.Origin.Name)
	switch i := slices.Index(c.final.Roots, a.Origin); {
	case a.InInterface():
		return a.Dynamic.ID
	case i >= 0 && i < len(c.Request.Func.Body.Params):
		return c.Request.Func.Body.Params[i].Type
	}
	return field.Type
}
