package library

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/known/stdlib"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file applies what the table of the standard library says of a call.

// behaviourOf returns what a function in the tables does. For a library that is
// not the standard one, that follows from its role.
func behaviourOf(name sym.Name, api known.API) (stdlib.Behaviour, bool) {
	if b, ok := stdlib.Lookup(name); ok {
		if b.Dynamic {
			b.Calls, b.Methods = b.Calls|sym.ParamAt(0), append(b.Methods, name.Last())
		}
		return b, true
	}
	b := stdlib.Behaviour{Calls: sym.AllParams, Methods: api.Hooks()}
	if api.Role == known.Logs || api.Role == known.Inert {
		b.Returns = sym.AllParams // a logger keeps its handler, and a client its options
	}
	return b, false
}

// argsIn returns the arguments in the set.
func (c *Call) argsIn(set sym.ParamSet) (args []*memory.Value) {
	for i, arg := range c.Args {
		if set.Has(i) && arg != nil {
			args = append(args, arg)
		}
	}
	return args
}

// callBacks runs the functions and methods that the library calls before it
// returns. Those that it keeps for later escape.
func (c *Call) callBacks() {
	b := c.Behaviour
	if later := c.argsIn(b.Later); later != nil {
		c.Escape(interp.ToLog, later...)
	}
	hooks := interp.Hooks{Methods: b.Methods, Logging: slices.Contains([]known.Role{known.Logs, known.Exits, known.Panics}, c.API.Role)}
	calls := b.Calls
	if c.API.Role == known.Clones {
		// A decoder is taken for a copy of what its reader holds, so that is read now.
		calls, hooks.Methods = calls|b.Returns, append(slices.Clip(b.Methods), "Read")
	}
	if slices.ContainsFunc(b.Methods, func(name string) bool { return name == interp.AnyMethod || known.IsOutputByReflection(name) }) {
		for _, arg := range c.argsIn(calls) {
			c.Traverse(interp.Traversal{Purpose: interp.Reads, Value: arg, Methods: b.Methods})
		}
	}
	for _, arg := range c.argsIn(calls) {
		if hooks.Given == nil {
			hooks.Given = c.given()
			// A callback can get at the arguments, as slog's ReplaceAttr does at the attributes.
			c.Mem.Hold(&c.State.Heap, c.At, hooks.Given.Filter(func(a memory.Alt) bool { return a.IsFrom(origin.Library) }), c.holdingHandle()...)
		}
		c.Labels = c.Labels.Union(c.CallHooks(arg, hooks))
	}
}

// holdingHandle returns the arguments through which the handle's memory can be written.
func (c *Call) holdingHandle() []*memory.Value {
	return slices.DeleteFunc(slices.Clone(c.Args), func(arg *memory.Value) bool { return c.Exposure(c.State.Heap, arg)&gaps.OfMemory == 0 })
}

// callHooks is callBacks for an intrinsic, and returns the labels of what was called.
func (c *Call) callHooks() memory.Labels {
	c.Behaviour, _ = stdlib.Lookup(c.Name)
	c.callBacks()
	return c.Labels
}

// given returns what the library passes to the code that it calls.
func (c *Call) given() *memory.Value {
	at := c.Elsewhere(c.At.Variant(site.Parameter, -1))
	if c.Name.Package() == "slices" {
		return c.Mem.AnyElement(c.State.Heap, c.Arg(0))
	}
	source := origin.Library
	if slices.Contains(c.Behaviour.Methods, interp.AnyMethod) && c.Exposure(c.State.Heap, c.Args...)&gaps.OfMemory != 0 {
		source = origin.Alias // a template passes any part of its data
	}
	return at.Opaque(c.spelling(), source, sym.Interface, c.Args...)
}

// write applies the writes to the arguments.
func (c *Call) write() {
	for i, arg := range c.Args {
		if !c.Behaviour.Writes.Has(i) {
			continue
		}
		others := slices.Delete(slices.Clone(c.Args), i, i+1)
		direct, reflected := c.written(arg)
		c.Write(direct, c.writeOp(), others...)
		if direct != nil {
			c.Grow(direct, c.Mem.Adding(c.Mem.Unknown.Labelled(c.taint(memory.Derived, others...))))
		}
		if reflected != nil {
			c.Write(c.reusedBy(reflected, false), c.writeOp(), others...)
			c.Mem.Havoc(&c.State.Heap, c.Opaque(c.spelling(), origin.Library, sym.Interface, others...), reflected)
		}
	}
}

// written splits an argument into what is written directly, and what is in an any,
// and so is written to any depth by reflection. A value with methods of the program's
// own is in neither, since those have been run.
func (c *Call) written(arg *memory.Value) (direct, reflected *memory.Value) {
	m := c.Mem
	inAny := func(a memory.Alt) bool { return a.InInterface() && len(a.Dynamic.Methods) == 0 }
	for _, a := range arg.AltsOrNil() {
		switch {
		case inAny(a):
			reflected = m.Join(reflected, arg.With(a))
		case a.InInterface() && !known.IsStandardType(a.Dynamic.ID):
		case a.IsInput() && !a.InInterface() && len(a.Origin.Offers) > 0:
		case a.Has(memory.Clipped) && known.MayGrow(c.Name):
		default:
			direct = m.Join(direct, m.Unbox(c.State.Heap, arg, a))
		}
	}
	if variadic := m.Load(c.State.Heap, direct.Filter(memory.Alt.IsRef)).ListOrNil(); variadic != nil && c.Name.Package() != "sort" {
		reflected = m.Join(reflected, m.Project(variadic, origin.EveryElement).Filter(inAny))
	}
	return direct, reflected
}

// keep records that the function holds on to some arguments. It stores them in the
// arguments that it writes; if it writes none, they escape.
func (c *Call) keep() {
	kept, owners := c.argsIn(c.Behaviour.Keeps), c.argsIn(c.Behaviour.Writes)
	if kept != nil && owners == nil {
		c.Escape(interp.ToLog, kept...)
	}
	for _, owner := range owners {
		c.Mem.Hold(&c.State.Heap, c.At, owner, kept...)
	}
}

// share lets the results hold the arguments that they may refer to.
func (c *Call) share(results []*memory.Value) {
	shared := append(c.argsIn(c.Behaviour.Returns), c.folder())
	for i, v := range results {
		if i < len(c.Results) && c.Results[i] >= sym.Error {
			c.Mem.Hold(&c.State.Heap, c.At, v.Filter(c.isOwnResult), shared...)
		}
	}
}

func (c *Call) isOwnResult(a memory.Alt) bool {
	return a.IsInput() && a.Origin.Step == origin.Root && a.Origin.FromCall && a.Origin.Name == c.spelling()
}

// result returns the ith result of a function that is known only by its behaviour.
func (c *Call) result(i int) *memory.Value {
	m, kind, shared := c.Mem, c.Results[i], c.argsIn(c.Behaviour.Returns)
	source := origin.Library
	var aliases *memory.Value
	switch {
	case !kind.Shares() || shared == nil:
	case known.IsGeneric(c.Name):
		source = origin.Opaque
	case kind == sym.Bytes:
		aliases = c.bytesOf(shared)
	case known.InStandardLibrary(c.Name.Package()) && c.SharesDirectly(c.State.Heap, shared...):
		source = origin.Alias
	}
	return m.Join(c.Result(i).Opaque(c.spelling(), source, kind, c.Args...), aliases)
}

// bytesOf returns the handle's bytes that a result may be part of, as that of
// h.Manual.Bytes() is.
func (c *Call) bytesOf(shared []*memory.Value) (aliases *memory.Value) {
	for _, arg := range shared {
		for _, a := range arg.AltsOrNil() {
			switch {
			case a.IsFrom(origin.Alias):
				aliases = c.Mem.Join(aliases, arg.With(a))
			case !a.IsHandleMemory() || a.Has(memory.Clipped):
			case a.IsInput() && a.Origin.Kind != sym.Pointer:
				aliases = c.Mem.Join(aliases, arg.With(a).Flagged(memory.Partial, 0))
			default:
				getter := origin.Selector{Step: origin.Getter, Name: c.Name.Last(), Kind: sym.Bytes}
				aliases = c.Mem.Join(aliases, c.Mem.Project(c.Mem.Load(c.State.Heap, arg.With(a)), getter))
			}
		}
	}
	return aliases
}
