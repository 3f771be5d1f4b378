// Package overrides tracks where a host's value is used only because the handle
// has none, or has the same.
//
// Once a path has seen that h.Name is empty, or equal to the host's name, that
// becomes a premise of the path and of every host value on it. A host value that
// reaches the artifact without the premise can replace the handle's.
package overrides

import (
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// Unset returns the premise that the handle's member is empty, or equal to the host's.
func Unset(member standard.Member) memory.Premises { return 1 << member }

// Replaces reports whether the host's value can be there although the handle has its own for the member.
func Replaces(host trace.Input, member standard.Member) bool { return host.Premises&Unset(member) == 0 }

// A Result is what the tracker saw, beside the premises that it granted.
type Result struct {
	asked    map[*origin.Origin][]*origin.Origin
	adorning *memory.Family[*origin.Origin]
}

// Adorns reports whether the host's text was added to the handle's to make v, as in
// server.Name + "__" + h.Name, rather than put in its place.
func (r *Result) Adorns(v trace.Value, host *origin.Origin) bool {
	return r.adorning.Has(v.Labels(), host)
}

// Asked returns what the resolver was given whose answer o is part of.
func (r *Result) Asked(o *origin.Origin) []*origin.Origin { return r.asked[o.Root()] }

// Track returns the result, which the run fills in.
func Track(t *interp.Observer) *Result {
	r := &Result{asked: map[*origin.Origin][]*origin.Origin{}, adorning: memory.NewFamily[*origin.Origin](t.Mem.Labeler, "adorned by", 0)}
	t.After.Listen(r.combined)
	t.Assume.Listen(func(a interp.Assumption) {
		switch {
		case a.IsZero():
			unset(a, a.X.Filter(memory.Alt.IsInput))
		case a.Kind == interp.IsImplied:
			unset(a, a.X)
		case a.Kind == interp.AreEqual:
			unset(a, a.X)
			unset(a, a.Y)
		}
	})
	t.Call.Listen(func(c *interp.Invocation) {
		for _, answer := range c.Answers {
			for o := range c.Mem.Tainting(c.Mem.DeepTaint(c.State.Heap, memory.Verbatim, c.Args...), memory.Verbatim) {
				r.asked[answer] = listset.Add(r.asked[answer], o)
			}
		}
	})
	return r
}

// combined labels a string that is made from a member of the handle and from other operands.
func (r *Result) combined(s *interp.Step) {
	in, m := s.Instr, s.Frame.Mem
	mayJoin := in.Op == code.OpConcat || s.Callee() != "" && known.InStandardLibrary(s.Callee().Package())
	if !mayJoin || in.Results == 0 || s.Frame.Kind(in.Dst) != sym.String {
		return
	}
	isHosts := func(t memory.Taint) bool { return t.Origin.Source != origin.Handle && t.How.Carries() }
	isMember := func(t memory.Taint) bool { return handle.IsMember(t.Origin) && t.How.Carries() }
	result := s.Result(0)
	if !m.Taints.Some(result.LabelsOrNil(), isHosts) || !m.Taints.Some(result.Labels, isMember) {
		return
	}
	m.Walk(s.State.Heap, s.Args, func(v *memory.Value) {
		if labels := m.Taint(v, memory.Verbatim); !m.Taints.Some(labels, isMember) {
			for host := range m.Tainting(labels, memory.Derived) {
				s.Label(0, r.adorning.Label(host))
			}
		}
	})
}

// unset notes that the handle has no value of its own for a member, if v is one that a host may offer.
func unset(assumed interp.Assumption, v *memory.Value) {
	a, ok := v.Sole()
	if !ok || !a.IsInput() || !handle.IsMember(a.Origin) {
		return
	}
	if member := standard.MemberOf(a.Origin.Name); member != standard.OtherMember && member <= standard.OutputSchema {
		assumed.Grant(Unset(member))
	}
}
