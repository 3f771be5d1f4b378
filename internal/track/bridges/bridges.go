// Package bridges tracks a function that was given no handles. It takes every
// tool-shaped value from outside for one, and finds the new tools of another type
// that are made from those.
package bridges

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/library"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/defaults"
	"github.com/adaptlint/adaptlint/internal/track/usage"
)

// A Result is what the tracker saw.
type Result struct {
	// Sources lists the tool-shaped values that were taken for handles.
	Sources []*memory.Origin
	Built   []Built
	// Forwarded lists the sources that it hands to another function, which converts them.
	// Converters names those functions.
	Forwarded  []*memory.Origin
	Converters []sym.Name
	// ReadsSchema is set if the input schema of a struct or interface among them is read.
	ReadsSchema bool

	types map[*memory.Origin]*code.Type
	held  map[*memory.Origin]bool
	// selections lists where each member of a source is read.
	selections map[*memory.Origin][]*site.Site
}

// Holds reports whether some tool that was built has o, or is computed from it.
func (r *Result) Holds(o *memory.Origin) bool { return r.held[o] }

// Selections returns the places where a member of a source is read.
func (r *Result) Selections(member *memory.Origin) (paths []site.Path) {
	for _, at := range r.selections[member] {
		paths = append(paths, at.Path())
	}
	return paths
}

// TypeOf returns the type of a source, or nil if o is none.
func (r *Result) TypeOf(o *memory.Origin) *code.Type { return r.types[o] }

// Converts reports whether something was built from the source, here or in a callee.
func (r *Result) Converts(source *memory.Origin) bool {
	return slices.Contains(r.Forwarded, source) || slices.ContainsFunc(r.Built, func(b Built) bool { return b.Source == source })
}

// Built says that the traced function itself put the schema of Source into a new
// value of another tool-shaped type.
type Built struct {
	Source   *memory.Origin
	Type     *code.Type
	Artifact trace.Value
	Made     site.Path
	// Placeholder is set if it has the source's name and description, but a schema of its own.
	// Absent is then set if that is none at all.
	Placeholder, Absent bool
	// Decoded is set if it is decoded from the encoding of the source.
	Decoded bool
}

type tracker struct {
	*Result
	*trace.Tracer
	usage    *usage.Result
	defaults *defaults.Result
	// decoded holds the sites at which a whole tool is decoded from another, and
	// byGetters the types of the tools that stand for what some getters return.
	decoded   map[*site.Site]bool
	byGetters map[*site.Site]*code.Type
	// renamed holds the sites of conversions that change only a tool's type. passedOn holds
	// those that serve to call another bridge, as in localTool(t).toAPI(), and so are none.
	renamed, passedOn map[*site.Site]bool
	// encoded holds the sources from which a tool has been made and encoded.
	encoded map[*memory.Origin]bool
}

// lightWeight is the weight up to which a callee is followed although it is given
// nothing of a source.
const lightWeight = 1500

// Track returns the result, which running t fills in. isBridge, which may be nil,
// picks the callees that answer for themselves, and so are not followed.
func Track(t *trace.Tracer, uses *usage.Result, switches *defaults.Result, isBridge func(sym.Name) bool) *Result {
	k := &tracker{
		Result: &Result{types: map[*memory.Origin]*code.Type{}, held: map[*memory.Origin]bool{}, selections: map[*memory.Origin][]*site.Site{}},
		Tracer: t, usage: uses, defaults: switches, decoded: map[*site.Site]bool{}, byGetters: map[*site.Site]*code.Type{},
		renamed: map[*site.Site]bool{}, passedOn: map[*site.Site]bool{}, encoded: map[*memory.Origin]bool{},
	}
	k.setPolicy(isBridge)
	gaps := trackGaps(k)
	t.Mem.Origins.Typed.Listen(k.typed)
	t.Mem.Selected.Listen(k.selected)
	t.Library.Events.Encode.Listen(func(e library.Encode) { k.encode(e.Point, e.Value) })
	t.Library.Events.Call.Listen(func(c *library.Call) {
		if c.Name.Last() == "Encode" { // to a stream
			k.encode(c.Point, c.Args...)
		}
	})
	t.Events.Leave.Listen(k.getter)
	t.Events.Enter.Listen(k.register)
	t.Events.Summary.Listen(k.register)
	t.Library.Events.Decode.Listen(k.decode)
	t.Events.After.Listen(func(s *interp.Step) {
		if s.Instr.Op == code.OpCopy {
			k.convert(s)
		}
	})
	t.Events.Return.Listen(k.finishByGetters)
	t.Events.End.Listen(func(final *interp.Final) {
		conversions := k.conversionsAmong(final.Heap, append(k.toolsIn(final.Heap, final.Visible()...), k.filledIn(final.Heap)...))
		for _, c := range conversions {
			k.Built = append(k.Built, Built{
				Source: c.source, Type: c.typ, Artifact: t.View(final.Heap, c.value, nil), Made: c.made.Path(),
				Placeholder: c.placeholder, Absent: isAbsent(c.value, cellsNamed(c.value, c.typ.Tool.Inputs)), Decoded: k.decoded[c.made],
			})
			// It may have been put in something that had got out before.
			interp.Point{Interpreter: k.Interpreter, State: &interp.State{Env: interp.Env{Heap: final.Heap}}, At: c.made}.Escape(interp.ToResult, c.value)
			k.noteHeld(final.Heap, c.value)
			t.Events.Artifact.Emit(interp.Artifact{Heap: final.Heap, Value: c.value})
		}
		gaps.narrow(final.Heap, conversions)
	})
	return k.Result
}

func (k *tracker) setPolicy(isBridge func(sym.Name) bool) {
	p := &k.Policy
	p.KeepsEscapes = true // the artifact need not be returned
	p.Skips = k.skips
	p.IsReply = func(fn *code.Func) bool { return fn.Summary.Has(known.Network) }
	isGetter := p.IsGetter
	p.IsGetter = func(o *memory.Origin, method string, args int) bool {
		return standard.IsDefinitionGetter(method) || isGetter(o, method, args)
	}
	// What decodes into the artifact is not the bridge's doing.
	p.Hooks = slices.DeleteFunc(slices.Clone(p.Hooks), func(name string) bool { return name == "UnmarshalJSON" })
	// A function that has bridged nothing so far can still do so in its literals.
	p.OnlyLiteralsLater = func() bool { return len(k.conversionsIn(k.Final.Heap, k.Final.Visible()...)) == 0 }
	if isBridge != nil {
		p.StandIns = slices.Insert(p.StandIns, 0, interp.StandIn{For: isBridge, Call: func(c interp.Call, name sym.Name) []interp.Outcome {
			k.forward(c, name)
			c.Escape(interp.ToOutside, c.Args...)
			return c.ResultsFrom(name.Short()+"()", memory.Opaque)
		}})
	}
}

// forward notes the sources that a call of another bridge is given, whole or as a copy.
func (k *tracker) forward(c interp.Call, name sym.Name) {
	k.Mem.Walk(c.State.Heap, c.Args, func(v *memory.Value) {
		if v.Record != nil && k.renamed[v.Record.Made] {
			k.passedOn[v.Record.Made] = true
		}
		for _, source := range k.Sources {
			if v.Has(func(a memory.Alt) bool { return a.IsInput() && source.Within(a.Origin) }) {
				k.Forwarded, k.Converters = memory.AppendNew(k.Forwarded, source), memory.AppendNew(k.Converters, name)
			}
		}
	})
}

// skips picks the big callees that a bridge does not answer for: those that never see
// a source, and the dependencies that take the finished tool. A function of the module
// that writes tools out is followed, since that shows what they can hold.
func (k *tracker) skips(c interp.Call, fn *code.Func) bool {
	switch {
	case fn.Summary.Weight < lightWeight:
		return false
	case c.Exposure(c.State.Heap, c.Args...) == 0:
		return !fn.FirstParty || fn.Summary.Has(known.Network) || !k.writesTool(fn)
	}
	return !fn.FirstParty && fn.Summary.Has(known.Network) && len(k.conversionsIn(c.State.Heap, c.Args...)) > 0
}

func (k *tracker) writesTool(fn *code.Func) bool {
	for in := range fn.Body.Instrs() {
		if in.Op == code.OpStruct {
			if t := k.Mem.TypeOf(in.Type); t != nil && t.Tool != nil && t.Tool.Source {
				return true
			}
		}
	}
	return false
}

// encode takes the tools that are encoded to be passed on.
func (k *tracker) encode(p interp.Point, values ...*memory.Value) {
	tools := k.toolsIn(p.State.Heap, values...)
	for _, tool := range tools {
		p.Escape(interp.ToOutside, tool.value)
	}
	for _, c := range k.conversionsAmong(p.State.Heap, tools) {
		k.encoded[c.source] = true
	}
}

// register takes a tool to be passed on if it goes to a dependency that returns nothing
// made of it, whether or not it can be seen to be kept there.
func (k *tracker) register(e interp.Entry) {
	returnsValue := slices.ContainsFunc(e.Results, func(kind sym.Kind) bool { return kind != sym.Error })
	if len(k.Sources) == 0 || returnsValue || e.Func.FirstParty || known.IsModel(e.Name) || !e.At.FirstParty() || e.Logger {
		return
	}
	args := e.Args
	if e.Name.Receiver() != "" && len(args) > 0 {
		args = args[1:] // a tool's own setter is still making it
	}
	for _, c := range k.conversionsIn(e.State.Heap, args...) {
		e.Escape(interp.ToOutside, c.value)
	}
}
