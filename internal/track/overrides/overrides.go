// Package overrides tracks where a host's value is used only because the handle
// has none, or has the same.
//
// Once a path has seen that h.Name is empty, or equal to the host's name, that
// becomes a premise of the path and of every host value on it. A host value that
// reaches the artifact without the premise can replace the handle's.
package overrides

import (
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// Unset returns the premise that the handle's member is empty, or equal to the host's.
func Unset(member standard.Member) memory.Premises { return 1 << member }

// A Result is what the tracker saw, beside the premises that it granted.
type Result struct {
	asked map[*memory.Origin][]*memory.Origin
}

// Asked returns what the resolver was given whose answer o is part of.
func (r *Result) Asked(o *memory.Origin) []*memory.Origin { return r.asked[o.Root()] }

// Track returns the result, which running t fills in.
func Track(t *trace.Tracer) *Result {
	r := &Result{asked: map[*memory.Origin][]*memory.Origin{}}
	t.Events.Assume.Listen(func(a interp.Assumption) {
		switch {
		case a.Kind == interp.IsConstant && a.Y.NonZero() == memory.False:
			unset(t, a.State, a.X.Filter(memory.Alt.IsInput))
		case a.Kind == interp.IsImplied:
			unset(t, a.State, a.X)
		case a.Kind == interp.AreEqual:
			unset(t, a.State, a.X)
			unset(t, a.State, a.Y)
		}
	})
	t.Events.Resolver.Listen(func(c interp.ResolverCall) {
		for _, answer := range c.Answers {
			for o := range c.Mem.Tainting(c.Mem.DeepTaint(c.State.Heap, memory.Verbatim, c.Args...), memory.Verbatim) {
				r.asked[answer] = memory.AppendNew(r.asked[answer], o)
			}
		}
	})
	return r
}

// unset grants the premise about v, if that is a member which a host may offer too.
func unset(t *trace.Tracer, st *interp.State, v *memory.Value) {
	a, ok := v.Sole()
	if !ok || !a.IsInput() || !handle.IsMember(a.Origin) {
		return
	}
	if member := standard.MemberOf(a.Origin.Name); member != standard.OtherMember && member <= standard.OutputSchema {
		t.Grant(st, Unset(member))
	}
}
