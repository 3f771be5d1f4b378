package bridges

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// A gapTracker finds out which gaps can bear on a bridge's verdicts. Most cannot: a
// function that converts a tool often goes on to send, register or run it.
type gapTracker struct {
	*tracker
	calls map[*site.Site]*unfollowed
	// resultOf is on what such a call returns, and returned holds the inputs that stand for that.
	resultOf *memory.Family[*unfollowed]
	returned map[*memory.Origin]*unfollowed
	// aliasWrites lists where those are written to.
	aliasWrites map[*site.Site]*unfollowed
}

// An unfollowed is a call of code that is not followed.
type unfollowed struct {
	at *site.Site
	// shares lists the memory of schemas, and of whole sources, that it is given.
	shares []*memory.Origin
	// sends is set if it is given a finished tool, and inspects if some of a schema.
	sends, inspects bool
	// decides is set if what it returns goes into a schema, or is tested before the tool is finished.
	decides bool
}

func (u *unfollowed) String() string { return u.at.Path().Last().String() }

func trackGaps(shared *tracker) *gapTracker {
	k := &gapTracker{
		tracker: shared, calls: map[*site.Site]*unfollowed{},
		resultOf: memory.NewFamily[*unfollowed](shared.Mem.Labeler, "result of", memory.Control),
		returned: map[*memory.Origin]*unfollowed{}, aliasWrites: map[*site.Site]*unfollowed{},
	}
	k.Events.Unfollowed.Listen(k.call)
	k.Events.After.Listen(k.results)
	k.Events.Test.Listen(func(e interp.Test) {
		for u := range k.resultOf.In(e.Cond.LabelsOrNil()) {
			u.decides = u.decides || u.inspects && !u.sends
		}
	})
	k.Events.Write.Listen(func(w interp.Write) {
		if o := w.Target.Object.Origin; o != nil && k.returned[o.Root()] != nil {
			k.aliasWrites[w.At] = k.returned[o.Root()]
		}
	})
	return k
}

func (k *gapTracker) call(e interp.Escape) {
	if len(k.Sources) == 0 {
		return
	}
	if k.calls[e.At] == nil {
		k.calls[e.At] = &unfollowed{at: e.At}
	}
	u := k.calls[e.At]
	k.Mem.Walk(e.State.Heap, e.Values, func(v *memory.Value) {
		u.sends = u.sends || k.isEncodedTool(v)
		for _, t := range k.Mem.Targets(v) {
			o := t.Object.Origin
			if t.Via.IsFrom(memory.Alias) && k.returned[o.Root()] != nil && !k.returned[o.Root()].sends {
				for _, shared := range k.returned[o.Root()].shares {
					u.shares = memory.AppendNew(u.shares, shared)
				}
			}
			if !t.Via.IsHandleMemory() || !t.Via.IsRef() && !o.Kind.Shares() {
				continue
			}
			// What a tool behind an interface does to itself is its own business.
			if isWhole := o == o.Handle && (k.types[o].Struct || k.types[o].Name == mapTool); isWhole || handle.Constraint(o) != nil {
				u.shares = memory.AppendNew(u.shares, o)
			}
		}
	})
	u.inspects = u.inspects || len(k.schemasIn(e.State.Heap, e.Values...)) > 0
	u.sends = u.sends || len(k.conversionsIn(e.State.Heap, e.Values...)) > 0
}

// isEncodedTool reports whether v is text, or a reader, that is made of both the name
// and the schema of a source whose finished tool has been encoded.
func (k *gapTracker) isEncodedTool(v *memory.Value) bool {
	if len(k.encoded) == 0 {
		return false
	}
	origins := slices.Collect(k.Mem.Tainting(v.Labels, memory.Derived))
	return slices.ContainsFunc(origins, func(name *memory.Origin) bool {
		return k.encoded[name.Handle] && k.selections[name] != nil && standard.MemberOf(name.Name) == standard.Name &&
			slices.ContainsFunc(origins, func(o *memory.Origin) bool { return o.Handle == name.Handle && isInput(handle.Constraint(o)) })
	})
}

func (k *gapTracker) results(s *interp.Step) {
	if op := s.Instr.Op; len(k.calls) == 0 || op != code.OpCall && op != code.OpInvoke {
		return
	}
	u := k.calls[s.Point().At]
	for n := 0; u != nil && n < s.Instr.Results; n++ {
		for _, a := range (*s.Result(n)).AltsOrNil() {
			if a.IsFrom(memory.Alias) {
				k.returned[a.Origin] = u
			}
		}
		if s.Frame.Kind(s.Instr.Dst+code.Reg(n)) != sym.Error {
			*s.Result(n) = (*s.Result(n)).Labelled(k.resultOf.Label(u))
		}
	}
}

// narrow takes from each gap the aspects that it leaves in no doubt for the conversions.
func (k *gapTracker) narrow(h memory.Heap, conversions []conversion) {
	filled := false // some call may have written to a schema through its arguments
	for _, c := range conversions {
		k.Mem.Walk(h, cellsNamed(c.value, slices.Concat(c.typ.Tool.Inputs, c.typ.Tool.Outputs)), func(v *memory.Value) {
			for u := range k.resultOf.In(v.Labels) {
				// A source may itself be such a result.
				u.decides = u.decides || u.inspects || !c.source.FromCall
			}
			filled = filled || v.Has(func(a memory.Alt) bool {
				return a.IsInput() && a.Origin.FromCall && a.Origin.Source != memory.Handle && a.Origin.Source != memory.Library
			})
		})
	}
	isCallers := func(o *memory.Origin) bool { return !o.Handle.FromCall && k.Converts(o.Handle) }
	for i := range k.Gaps.List {
		gap := &k.Gaps.List[i]
		u, written := k.calls[gap.At], k.aliasWrites[gap.At]
		if gap.Aspects == interp.OfEverything && k.Gaps.Incomplete {
			continue
		}
		if u != nil && !u.decides && (u.sends || !filled || !u.inspects) {
			gap.Aspects &^= interp.OfData
		}
		if u != nil && !slices.ContainsFunc(u.shares, isCallers) || written != nil && (written.sends || !slices.ContainsFunc(written.shares, isCallers)) {
			gap.Aspects &^= interp.OfMemory
		}
	}
}
