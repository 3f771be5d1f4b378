// Package bridges tracks a function that was given no handles. It takes every
// tool-shaped value from outside for one, and finds the new tools of another type
// that are made from those.
package bridges

import (
	"slices"
	"strings"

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
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// A Result is what the tracker saw.
type Result struct {
	// Sources lists the tool-shaped values that were taken for handles.
	Sources []*memory.Origin
	Built   []Built

	types map[*memory.Origin]*code.Type
}

// TypeOf returns the type of a source, or nil if o is none.
func (r *Result) TypeOf(o *memory.Origin) *code.Type { return r.types[o] }

// Converts reports whether something was built from the source.
func (r *Result) Converts(source *memory.Origin) bool {
	return slices.ContainsFunc(r.Built, func(b Built) bool { return b.Source == source })
}

// Built says that the traced function itself put the schema of Source into a new
// value of another tool-shaped type.
type Built struct {
	Source   *memory.Origin
	Type     *code.Type
	Artifact trace.Value
}

type tracker struct {
	*Result
	*trace.Tracer
	defaults *defaults.Result
	// selections lists where each input schema is read.
	selections map[*memory.Origin][]*site.Site
}

// lightWeight is the weight up to which a callee is followed although it is given
// nothing of a source.
const lightWeight = 1500

// Track returns the result, which running t fills in. isBridge, which may be nil,
// picks the callees that answer for themselves, and so are not followed.
func Track(t *trace.Tracer, switches *defaults.Result, isBridge func(sym.Name) bool) *Result {
	k := &tracker{&Result{types: map[*memory.Origin]*code.Type{}}, t, switches, map[*memory.Origin][]*site.Site{}}
	k.setPolicy(isBridge)
	t.Mem.Origins.Typed.Listen(k.typed)
	t.Mem.Selected.Listen(func(s memory.Selection) {
		if handle.IsMember(s.Origin) && standard.MemberOf(s.Origin.Name) == standard.InputSchema {
			k.selections[s.Origin] = memory.AppendNew(k.selections[s.Origin], s.At)
		}
	})
	t.Library.Events.Encode.Listen(func(e library.Encode) { e.Escape(interp.ToOutside, k.toolsIn(e.State.Heap, e.Value)...) })
	t.Events.Transfer.Listen(k.remark)
	t.Events.After.Listen(k.warning)
	t.Events.End.Listen(func(final *interp.Final) {
		for _, b := range k.built() {
			k.Built = append(k.Built, Built{b.source, b.typ, t.View(final.Heap, b.artifact, nil)})
			t.Events.Artifact.Emit(interp.Artifact{Heap: final.Heap, Value: b.artifact})
		}
	})
	return k.Result
}

func (k *tracker) setPolicy(isBridge func(sym.Name) bool) {
	p := &k.Policy
	p.KeepsEscapes = true // the artifact need not be returned
	// A bridge answers only for its source, so big code that never sees it is skipped.
	p.Skips = func(c interp.Call, fn *code.Func) bool {
		return fn.Summary.Weight >= lightWeight && c.Exposure(c.State.Heap, c.Args...) == 0
	}
	p.IsReply = func(fn *code.Func) bool { return fn.Summary.Has(known.Network) }
	isGetter := p.IsGetter
	p.IsGetter = func(o *memory.Origin, method string, args int) bool {
		return standard.IsDefinitionGetter(method) || isGetter(o, method, args)
	}
	// What decodes into the artifact is not the bridge's doing.
	p.Hooks = slices.DeleteFunc(slices.Clone(p.Hooks), func(name string) bool { return name == "UnmarshalJSON" })
	// A function that has bridged nothing so far can still do so in its literals.
	p.OnlyLiteralsLater = func() bool { return len(k.built()) == 0 }
	if isBridge != nil {
		p.StandIns = slices.Insert(p.StandIns, 0, interp.StandIn{For: isBridge, Call: func(c interp.Call, name sym.Name) []interp.Outcome {
			c.Escape(interp.ToOutside, c.Args...)
			return c.ResultsFrom(name.Short()+"()", memory.Opaque)
		}})
	}
}

func (k *tracker) typed(e memory.Typing) {
	o := e.Origin
	if o.Source == memory.Handle || o.Source == memory.Resolvers {
		return
	}
	if t := k.Mem.TypeOf(e.Type); t != nil && t.Tool != nil && t.Tool.Source {
		o.Source, o.Handle, k.types[o] = memory.Handle, o, t
		k.Sources = append(k.Sources, o)
	}
}

// remark takes a sentence that is appended to a list for a warning to the caller.
func (k *tracker) remark(e *interp.Transfer) {
	if e.To == interp.Appended && e.Value.Has(func(a memory.Alt) bool { return strings.Count(a.Text, " ") > 1 }) {
		interp.Point{Interpreter: k.Interpreter, State: e.State, At: e.At}.Tell(interp.ToLog, e.Value)
	}
}

// warning takes a literal of a type such as Warning for one. If it holds a tool,
// it mentions that but does not pass it on.
func (k *tracker) warning(s *interp.Step) {
	if s.Instr.Op != code.OpStruct {
		return
	}
	typ := (*s.Result(0)).Record.Type
	if t := k.Mem.TypeOf(typ); t != nil && t.Degradation != nil || !known.IsWarningType(typ.Named()) {
		return
	}
	s.Point().Tell(interp.ToLog, s.Args...)
	base := k.Mem.Unknown.Labelled(k.Mem.DeepTaint(s.State.Heap, memory.Mentioned, s.Args...))
	*s.Result(0) = &memory.Value{Record: &memory.Record{Base: base, Type: typ}}
}
