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
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// Unset returns the premise that the handle's member is empty, or equal to the host's.
func Unset(member standard.Member) memory.Premises { return 1 << member }

// A Result is what the tracker saw, beside the premises that it granted.
type Result struct {
	asked    map[*memory.Origin][]*memory.Origin
	adorning *memory.Family[*memory.Origin]
}

// Adorns reports whether the host's text was added to the handle's to make v, as in
// server.Name + "__" + h.Name, rather than put in its place.
func (r *Result) Adorns(v trace.Value, host *memory.Origin) bool {
	return r.adorning.Has(v.Labels(), host)
}

// Asked returns what the resolver was given whose answer o is part of.
func (r *Result) Asked(o *memory.Origin) []*memory.Origin { return r.asked[o.Root()] }

// Track returns the result, which running t fills in.
func Track(t *trace.Tracer) *Result {
	r := &Result{asked: map[*memory.Origin][]*memory.Origin{}, adorning: memory.NewFamily[*memory.Origin](t.Mem.Labeler, "adorned by", 0)}
	t.Events.After.Listen(r.combined)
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

// combined labels a string that is made from a member of the handle and from other operands.
func (r *Result) combined(s *interp.Step) {
	in, m := s.Instr, s.Frame.Mem
	if in.Op != code.OpConcat && in.Op != code.OpCall || in.Results == 0 || s.Frame.Kind(in.Dst) != sym.String {
		return
	}
	isHosts := func(t memory.Taint) bool { return t.Origin.Source != memory.Handle && t.How.Carries() }
	isMember := func(t memory.Taint) bool { return handle.IsMember(t.Origin) && t.How.Carries() }
	result := *s.Result(0)
	if !m.Taints.Some(result.LabelsOrNil(), isHosts) || !m.Taints.Some(result.Labels, isMember) {
		return
	}
	operands := s.Args
	if in.Op == code.OpCall {
		if callee := in.Args[0]; callee >= 0 || !known.InStandardLibrary(sym.Name(s.Frame.Body.Consts[^callee].Text).Package()) {
			return
		}
		for _, reg := range in.Args[1:] {
			operands = append(operands, s.Frame.Operand(s.State, reg, in))
		}
	}
	m.Walk(s.State.Heap, operands, func(v *memory.Value) {
		if labels := m.Taint(v, memory.Verbatim); !m.Taints.Some(labels, isMember) {
			for host := range m.Tainting(labels, memory.Derived) {
				result = result.Labelled(r.adorning.Label(host))
			}
		}
	})
	*s.Result(0) = result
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
