package bridges

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// A gapTracker finds out which gaps can bear on a bridge's verdicts. Most cannot, since a
// function that converts a tool often goes on to send, register or run it:
//
//	spec := Spec{Name: t.Name, Parameters: t.InputSchema}
//	client.Send(ctx, spec) // unknown code, but spec is finished
type gapTracker struct {
	calls map[*site.Site]*unfollowed
	// resultOf is on what such a call returns, and returned holds the inputs that stand for that.
	resultOf *memory.Family[*unfollowed]
	returned map[*origin.Origin]*unfollowed
	// aliasWrites lists where those are written to.
	aliasWrites map[*site.Site]*unfollowed
	// filled is set if some call may have written to a schema through its arguments.
	filled bool
}

// An unfollowed is a call of code that is not followed.
type unfollowed struct {
	at *site.Site
	// shares lists the memory of schemas, and of whole sources, that it is given.
	shares []*origin.Origin
	// sends is set if it is given a finished tool, and inspects if some of a schema.
	sends, inspects bool
	// decides is set if what it returns goes into a schema, or is tested before the tool is finished.
	decides bool
}

func (u *unfollowed) String() string { return u.at.Path().Last().String() }

func (k *search) trackGaps(t *interp.Observer) {
	k.gapTracker = gapTracker{
		calls:    map[*site.Site]*unfollowed{},
		resultOf: memory.NewFamily[*unfollowed](t.Mem.Labeler, "result of", memory.Control),
		returned: map[*origin.Origin]*unfollowed{}, aliasWrites: map[*site.Site]*unfollowed{},
	}
	t.Call.Listen(k.call)
	t.After.Listen(k.results)
	t.Test.Listen(func(e interp.Test) {
		for u := range k.resultOf.In(e.Cond.LabelsOrNil()) {
			u.decides = u.decides || u.inspects && !u.sends
		}
	})
	t.Write.Listen(func(w interp.Write) {
		if o := w.Target.Object.Origin; o != nil && k.returned[o.Root()] != nil {
			k.aliasWrites[w.At] = k.returned[o.Root()]
		}
	})
}

func (k *search) call(e *interp.Invocation) {
	if !e.IsOpaque() || len(k.Sources) == 0 {
		return
	}
	if k.calls[e.At] == nil {
		k.calls[e.At] = &unfollowed{at: e.At}
	}
	u := k.calls[e.At]
	k.Mem.Walk(e.State.Heap, e.Args, func(v *memory.Value) {
		u.sends = u.sends || k.isEncodedTool(v)
		for _, t := range k.Mem.Targets(v) {
			o := t.Object.Origin
			if t.Via.IsFrom(origin.Alias) && k.returned[o.Root()] != nil && !k.returned[o.Root()].sends {
				u.shares, _ = listset.Union(u.shares, k.returned[o.Root()].shares)
			}
			if !t.Via.IsHandleMemory() || !t.Via.IsRef() && !o.Kind.Shares() {
				continue
			}
			// What a tool behind an interface does to itself is its own business.
			if isWhole := o == o.Handle && (k.types[o].Struct || k.types[o].Name == mapTool); isWhole || handle.Constraint(o) != nil {
				u.shares = listset.Add(u.shares, o)
			}
		}
	})
	u.inspects = u.inspects || len(k.schemasIn(e.State.Heap, e.Args...)) > 0
	u.sends = u.sends || len(k.conversionsIn(e.State.Heap, e.Args...)) > 0
}

// isEncodedTool reports whether v is the encoding of a finished tool, or a reader of that.
// The sign is that it is made from both the name and the schema of a source.
func (k *search) isEncodedTool(v *memory.Value) bool {
	if len(k.encoded) == 0 {
		return false
	}
	origins := slices.Collect(k.Mem.Tainting(v.Labels, memory.Derived))
	return slices.ContainsFunc(origins, func(name *origin.Origin) bool {
		isName := k.selections[name] != nil && standard.MemberOf(name.Name) == standard.Name
		return isName && k.encoded[name.Handle] &&
			slices.ContainsFunc(origins, func(o *origin.Origin) bool {
				return o.Handle == name.Handle && handle.IsInputSchema(handle.Constraint(o))
			})
	})
}

func (k *search) results(s *interp.Step) {
	if op := s.Instr.Op; len(k.calls) == 0 || op != code.OpCall && op != code.OpInvoke {
		return
	}
	u := k.calls[s.At()]
	for n := 0; u != nil && n < s.Instr.Results; n++ {
		for _, a := range s.Result(n).AltsOrNil() {
			if a.IsFrom(origin.Alias) {
				k.returned[a.Origin] = u
			}
		}
		if s.Frame.Kind(s.Instr.Dst+code.Reg(n)) != sym.Error {
			s.Label(n, k.resultOf.Label(u))
		}
	}
}

// noteMakers notes the calls that had a hand in the schemas of a finished tool.
func (k *search) noteMakers(h memory.Heap, c conversion) {
	isLeftByCall := func(a memory.Alt) bool {
		return a.IsInput() && a.Origin.FromCall && !slices.Contains([]origin.Source{origin.Handle, origin.Library}, a.Origin.Source)
	}
	k.Mem.Walk(h, cellsNamed(c.value, slices.Concat(c.typ.Tool.Inputs, c.typ.Tool.Outputs)), func(v *memory.Value) {
		for u := range k.resultOf.In(v.Labels) {
			// A source may itself be such a result.
			u.decides = u.decides || u.inspects || !c.source.FromCall
		}
		k.filled = k.filled || v.Has(isLeftByCall)
	})
}

// Irrelevant returns the aspects that a gap leaves in no doubt for the conversions.
func (k *search) Irrelevant(gap gaps.Gap) (aspects gaps.Aspect) {
	sharesSource := func(u *unfollowed) bool {
		return slices.ContainsFunc(u.shares, func(o *origin.Origin) bool { return !o.Handle.FromCall && k.Converts(o.Handle) })
	}
	if u := k.calls[gap.At]; u != nil {
		mayFill := k.filled && u.inspects && !u.sends
		if !u.decides && !mayFill {
			aspects |= gaps.OfData
		}
		if !sharesSource(u) {
			aspects |= gaps.OfMemory
		}
	}
	if u := k.aliasWrites[gap.At]; u != nil && (u.sends || !sharesSource(u)) {
		aspects |= gaps.OfMemory
	}
	return aspects
}
