package interp

import (
	"cmp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Opaque returns a value of the kind that is known only to come from the source,
// and to be made from the arguments.
func (p Point) Opaque(name string, source origin.Source, kind sym.Kind, args ...*memory.Value) *memory.Value {
	how := memory.Derived
	switch kind {
	case sym.Bool:
		how = memory.Compared
	case sym.Error:
		how = memory.Mentioned
	}
	labels := p.Mem.DeepTaint(p.State.Heap, how, args...)
	if source == origin.Library && kind.Scalar() {
		return p.Mem.Unknown.Labelled(labels)
	}
	if source == origin.Opaque && kind.Shares() && p.Exposure(p.State.Heap, args...)&gaps.OfMemory != 0 {
		source = origin.Alias
	}
	return p.Mem.InputAt(p.At, name, source, kind).Labelled(labels)
}

// Result returns the place of the call's ith result.
func (c Call) Result(i int) Point { return c.Elsewhere(c.At.Variant(site.Result, i)) }

// ResultsFrom ends the call with results that are all [Point.Opaque].
func (c Call) ResultsFrom(name string, source origin.Source, args ...*memory.Value) []Outcome {
	results := make([]*memory.Value, len(c.Results))
	for i, kind := range c.Results {
		results[i] = c.Result(i).Opaque(name, source, kind, args...)
	}
	return c.Returns(results...)
}

// An Unknown describes a callee of which nothing is known.
type Unknown struct {
	Reason   string         // it completes "it calls ..."
	Name     string         // how to spell it, if not by Reason
	Callee   sym.Name       // if it is a declared function
	Receiver *memory.Value  // if it is a method, and this is not among the arguments
	Input    *origin.Origin // if it came from outside
	Method   string         // of that input, if the input is no function
	ByHost   bool           // the host supplied it
}

// Unknown calls code of which nothing is known. It leaves a gap over what the
// arguments expose, forgets their memory, returns results that are not known, and
// lets the path go on.
func (c Call) Unknown(u Unknown) []Outcome {
	all := append(slices.Clip(c.Args), u.Receiver)
	c.gaps.Add(gaps.Gap{At: c.At, Callee: u.Callee, Input: u.Input, Reason: "it calls " + u.Reason, Aspects: gaps.OfEffects | c.Exposure(c.State.Heap, all...)})
	c.events.Call.Emit(&Invocation{CallSite: c.site(u.Callee), How: Unfollowed, Input: u.Input, Method: u.Method})
	c.Escape(ToOutside, c.Args...)
	c.callBackEarly()
	name, writer := cmp.Or(u.Name, u.Reason)+"()", origin.Opaque
	if u.ByHost {
		writer = origin.Host
	}
	results := c.ResultsFrom(name, origin.Opaque, all...)[0].Results
	c.Mem.Havoc(&c.State.Heap, c.Mem.InputAt(c.At, name, writer, sym.Interface), c.Args...)
	return c.Returns(results...)
}

// Reflect calls a function that uses reflection on v, and so may do anything with it.
func (c Call) Reflect(v *memory.Value) {
	c.Gap(c.Exposure(c.State.Heap, c.Args...), "it uses reflection")
	c.Args = []*memory.Value{v}
	c.events.Call.Emit(&Invocation{CallSite: c.site(""), How: Unfollowed})
	c.Escape(ToOutside, v)
	c.Mem.Havoc(&c.State.Heap, c.Mem.InputAt(c.At, "reflection", origin.Opaque, sym.Interface), v)
}

// Unsafe returns a pointer that package unsafe makes from the values, through which
// anything may be stored in them.
func (p Point) Unsafe(values ...*memory.Value) *memory.Value {
	aspects := p.Exposure(p.State.Heap, values...)
	if slices.ContainsFunc(values, func(v *memory.Value) bool { return v.Has(memory.Alt.IsHandleMemory) }) {
		aspects |= gaps.OfMemory // even a string can be written
	}
	p.Gap(aspects, "it uses unsafe")
	result := p.Opaque("unsafe", origin.Opaque, sym.Pointer, values...)
	p.Mem.Havoc(&p.State.Heap, result, values...)
	return result
}
