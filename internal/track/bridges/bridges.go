// Package bridges finds the handles and artifacts of a function that does not declare them.
// It takes every tool-shaped value from outside for a handle, and finds the new tools of
// another type that are made from those.
//
// Unlike the trackers, it steers the run: it is the [interp.Search] of the policy.
package bridges

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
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
	Sources []*origin.Origin
	Built   []Built
	// Forwarded lists the sources that it hands to another function, which converts them.
	// Converters names those functions.
	Forwarded  []*origin.Origin
	Converters []sym.Name
	// ReadsSchema is set if the input schema of a struct or interface among them is read.
	ReadsSchema bool

	types map[*origin.Origin]*code.Type
	held  map[*origin.Origin]bool
	// selections lists where each member of a source is read.
	selections map[*origin.Origin][]*site.Site
}

// Holds reports whether some tool that was built has o, or is computed from it.
func (r *Result) Holds(o *origin.Origin) bool { return r.held[o] }

// Selections returns the places where a member of a source is read.
func (r *Result) Selections(member *origin.Origin) (paths []site.Path) {
	for _, at := range r.selections[member] {
		paths = append(paths, at.Path())
	}
	return paths
}

// TypeOf returns the type of a source, or nil if o is none.
func (r *Result) TypeOf(o *origin.Origin) *code.Type { return r.types[o] }

// Converts reports whether something was built from the source, here or in a callee.
func (r *Result) Converts(source *origin.Origin) bool {
	return slices.Contains(r.Forwarded, source) || slices.ContainsFunc(r.Built, func(b Built) bool { return b.Source == source })
}

// Built says that the traced function itself put the schema of Source into a new value
// of another tool-shaped type, as in Spec{Name: t.Name, Parameters: t.InputSchema}.
type Built struct {
	Source   *origin.Origin
	Type     *code.Type
	Artifact trace.Value
	Made     site.Path
	// Placeholder is set if it has only the name and the description of the source, with a
	// constant schema or none. Absent is set in the second case.
	Placeholder, Absent bool
	// Decoded is set if it is decoded from the encoding of the source.
	Decoded bool
}

type search struct {
	*Result
	gapTracker
	Mem      *memory.Space
	observer *interp.Observer
	usage    *usage.Result
	defaults *defaults.Result
	// decoded holds the sites at which a whole tool is decoded from another. byGetters holds
	// those of the tools that [search.ask] puts together from Name(), Description() and so on.
	decoded   map[*site.Site]bool
	byGetters map[*site.Site]*code.Type
	// renamed holds the sites of conversions that change only a tool's type. passedOn holds
	// those that serve to call another bridge, as in localTool(t).toAPI(), and so are none.
	renamed, passedOn map[*site.Site]bool
	// encoded holds the sources from which a tool has been made and encoded.
	encoded map[*origin.Origin]bool
}

// lightWeight is the weight up to which a callee is followed although it is given
// nothing of a source.
const lightWeight = 1500

// Search makes the policy that of a bridge, and returns the result, which the run fills in.
// isBridge, which may be nil, picks the callees that answer for themselves, and so are not followed.
func Search(policy *interp.Policy, t *interp.Observer, uses *usage.Result, switches *defaults.Result, isBridge func(sym.Name) bool) *Result {
	k := &search{
		Result: &Result{types: map[*origin.Origin]*code.Type{}, held: map[*origin.Origin]bool{}, selections: map[*origin.Origin][]*site.Site{}},
		Mem:    t.Mem, observer: t, usage: uses, defaults: switches, decoded: map[*site.Site]bool{}, byGetters: map[*site.Site]*code.Type{},
		renamed: map[*site.Site]bool{}, passedOn: map[*site.Site]bool{}, encoded: map[*origin.Origin]bool{},
	}
	k.trackGaps(t)
	policy.Search, policy.GetterResult = k, k.getter
	isGetter := policy.IsGetter
	policy.IsGetter = func(o *origin.Origin, method string, args int) bool {
		return standard.IsDefinitionGetter(method) || isGetter(o, method, args)
	}
	// What decodes into the artifact is not the bridge's doing.
	policy.Hooks = listset.Without(policy.Hooks, func(name string) bool { return name == "UnmarshalJSON" })
	if isBridge != nil {
		policy.StandIns = slices.Insert(policy.StandIns, 0, interp.StandIn{For: isBridge, Call: func(c interp.Call, name sym.Name) []interp.Outcome {
			k.forward(c, name)
			c.Escape(interp.ToOutside, c.Args...)
			return c.ResultsFrom(name.Short()+"()", origin.Opaque)
		}})
	}
	return k.Result
}

// IsReply takes whatever comes over the network for a server's answer.
func (k *search) IsReply(fn *code.Func) bool { return fn.Summary.Has(known.Network) }

// HasFound reports whether a tool has been made from a source, and has got out.
func (k *search) HasFound(final *interp.Final) bool {
	return len(k.conversionsIn(final.Heap, final.Visible()...)) > 0
}

// Artifacts fills in [Result.Built].
func (k *search) Artifacts(final *interp.Final) (artifacts []interp.Artifact) {
	conversions := k.conversionsAmong(final.Heap, append(k.toolsIn(final.Heap, final.Visible()...), k.filledIn(final)...))
	for _, c := range conversions {
		k.Built = append(k.Built, Built{
			Source: c.source, Type: c.typ, Artifact: trace.View(k.observer, final.Heap, c.value, nil), Made: c.made.Path(),
			Placeholder: c.placeholder, Absent: isAbsent(c.value, cellsNamed(c.value, c.typ.Tool.Inputs)), Decoded: k.decoded[c.made],
		})
		k.noteHeld(final.Heap, c.value)
		k.noteMakers(final.Heap, c)
		artifacts = append(artifacts, interp.Artifact{Value: c.value, Made: c.made})
	}
	return artifacts
}

// forward notes the sources that a call of another bridge is given, whole or as a copy.
func (k *search) forward(c interp.Call, name sym.Name) {
	k.Mem.Walk(c.State.Heap, c.Args, func(v *memory.Value) {
		if v.Record != nil && k.renamed[v.Record.Made] {
			k.passedOn[v.Record.Made] = true
		}
		for _, source := range k.Sources {
			if v.Has(func(a memory.Alt) bool { return a.IsInput() && source.Within(a.Origin) }) {
				k.Forwarded, k.Converters = listset.Add(k.Forwarded, source), listset.Add(k.Converters, name)
			}
		}
	})
}

// Skips picks the big callees that cannot bear on a bridge's verdicts: those that are given
// nothing of a source, and the dependencies that get no schema, or send the finished tool away.
// A function of the module that builds tools is followed all the same, since that shows
// what their schemas can hold.
func (k *search) Skips(c interp.Call, fn *code.Func) bool {
	if fn.Summary.Weight < lightWeight {
		return false
	}
	exposed, sends := c.Exposure(c.State.Heap, c.Args...), fn.Summary.Has(known.Network)
	if fn.FirstParty {
		makesTool := func(in *code.Instr) bool { return in.Op == code.OpStruct && k.sourceType(in.Type) != nil }
		return exposed == 0 && (sends || fn.Body.Find(makesTool) == nil)
	}
	return exposed&gaps.OfData == 0 || sends && len(k.conversionsIn(c.State.Heap, c.Args...)) > 0
}

// Encodes lets the tools escape that are encoded: json.Marshal(tool) is taken for sending it.
func (k *search) Encodes(p interp.Point, values ...*memory.Value) {
	tools := k.toolsIn(p.State.Heap, values...)
	for _, tool := range tools {
		p.Escape(interp.ToOutside, tool.value)
	}
	for _, c := range k.conversionsAmong(p.State.Heap, tools) {
		k.encoded[c.source] = true
	}
}

// Calls lets a tool escape if it goes to a dependency that returns nothing but an error,
// as in server.AddTool(tool, handler). The dependency may keep it in a way that the trace
// does not show.
func (k *search) Calls(p interp.Point, e *interp.Invocation) {
	returnsValue := slices.ContainsFunc(e.Results, func(kind sym.Kind) bool { return kind != sym.Error })
	isDependency := !e.Func.FirstParty && !known.IsModel(e.Name)
	handsOver := isDependency && e.At.FirstParty() && !e.Logger
	if len(k.Sources) == 0 || returnsValue || !handsOver {
		return
	}
	args := e.Args
	if e.Name.Receiver() != "" && len(args) > 0 {
		args = args[1:] // a tool's own setter is still making it
	}
	for _, c := range k.conversionsIn(e.State.Heap, args...) {
		p.Escape(interp.ToOutside, c.value)
	}
}
