package trace

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/library"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file lets a rule run the functions and methods that it finds in a value.

// Function returns a tracer of the function that v is, on unknown arguments. It
// returns nil unless v is one function whose code is at hand.
func (v Value) Function() *Tracer {
	a, ok := v.v.Sole()
	if !ok || !a.IsFunction() {
		return nil
	}
	a.Dynamic = nil
	return v.tracer(a.Func.Made, a.Func.Name, a.Func.Bound, func(c interp.Call) []interp.Outcome { return c.Value(v.v.With(a)) })
}

// Methods returns the type of v and its exported methods. The type is nil
// unless it is evident.
func (v Value) Methods() (*code.Type, []code.Method) {
	id := v.dynamicType()
	t := v.mem().TypeOf(id)
	if t == nil {
		return nil, nil
	}
	return t, slices.DeleteFunc(slices.Clone(t.Methods), func(method code.Method) bool {
		addressable := id.IsPointer() || slices.ContainsFunc(method.Via, func(e code.Embedding) bool { return e.Kind == sym.Pointer })
		return !token.IsExported(method.Name) || method.Pointer && !addressable
	})
}

func (v Value) dynamicType() sym.TypeID {
	switch a, sole := v.v.Sole(); {
	case len(v.v.AltsOrNil()) == 0 && v.v.RecordOrNil() != nil:
		return v.v.Record.Type
	case !sole:
	case a.InInterface():
		return a.Dynamic.ID
	case a.IsRef() && a.Path == nil && a.Object.Site != nil:
		if in := a.Object.Site.Instr; in != nil && in.Op == code.OpNew {
			return "*" + in.Type
		}
	}
	return ""
}

// Method is [Value.Function] for one of the [Value.Methods].
func (v Value) Method(method code.Method) *Tracer {
	receiver := v.v
	if a, ok := v.v.Sole(); ok {
		receiver = v.mem().Unbox(v.heap, v.v, a)
	}
	return v.tracer(cmp.Or(v.from, v.mem().Sites.Root), method.Func, true, func(c interp.Call) []interp.Outcome {
		return c.Method(receiver, v.dynamicType().IsPointer(), method)
	})
}

func (v Value) tracer(from *site.Site, name sym.Name, bound bool, call func(interp.Call) []interp.Outcome) *Tracer {
	lib := new(library.Library)
	fn := cmp.Or(lib.Model(name), v.mem().Program.Func(name))
	if fn == nil || fn.Body == nil {
		return nil
	}
	return &Tracer{v.snapshot.Probe(lib, interp.Target{Heap: v.heap, From: from, Func: fn, Bound: bound, Call: call}), v.from}
}
