package flow

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file keeps the books on the defaults that a path has entered, and on what
// answers for them.

// An Excuse is a set of things that happened on a path through a default.
type Excuse uint8

// The excuses.
const (
	Logged     Excuse = 1 << iota // the subject was logged
	Handled                       // an error was made, which a caller tested and dropped
	NoSink                        // a callback or collector turned out to be nil, or to know already
	Unfollowed                    // the subject went to code that was not followed

	lossMade // a Degradation was made, but has gone nowhere yet
	remote   // the default is over, and nothing has depended on it since
)

// An obligation is a default that was entered and is not yet answered for.
type obligation struct {
	sw     *Switch
	at     *site
	excuse Excuse
}

// A region is a case or default that the current function is in.
type region struct {
	sw        *Switch
	isDefault bool
}

func sameObligations(a, b []obligation) bool {
	return slices.EqualFunc(a, b, func(x, y obligation) bool { return x.sw == y.sw && x.excuse == y.excuse })
}

func joinObligations(a, b []obligation) []obligation {
	for _, o := range b {
		switch i := slices.IndexFunc(a, func(p obligation) bool { return p.sw == o.sw }); {
		case i < 0:
			a = append(slices.Clip(a), o)
		case a[i].excuse&^o.excuse != 0:
			a = slices.Clone(a)
			a[i].excuse &= o.excuse
		}
	}
	return a
}

// settle edits the obligations of w, and drops those for which f returns true.
func (w *world) settle(f func(*obligation) (done bool)) {
	if len(w.owed) == 0 {
		return
	}
	var kept []obligation
	for _, o := range w.owed {
		if !f(&o) {
			kept = append(kept, o)
		}
	}
	w.owed = kept
}

func (w *world) owes(sw *Switch) bool {
	return slices.ContainsFunc(w.owed, func(o obligation) bool { return o.sw == sw })
}

func (m *machine) excuse(st *state, excuse Excuse) {
	st.settle(func(o *obligation) bool {
		o.excuse |= excuse
		return false
	})
}

// unanswered ends an obligation that nothing met.
func (o *obligation) unanswered() bool {
	if excuse := o.excuse &^ (lossMade | remote); !slices.Contains(o.sw.Unanswered, excuse) {
		o.sw.Unanswered = append(o.sw.Unanswered, excuse)
	}
	return true
}

// endRound closes the books on one round of a loop: the next element's
// Degradation does not answer for this one.
func (m *machine) endRound(w *world, round *site) {
	w.settle(func(o *obligation) bool { return o.at.within(round) && o.unanswered() })
	w.did = m.only(w.did, ^stored)
}

// recorded meets the obligations that a Degradation or an error among the
// values answers for. If they are being told to someone, its fields will do.
func (m *machine) recorded(st *state, told bool, values ...*value) {
	var marks markSet
	m.walk(st.heap, values, func(v *value) {
		if v.rec != nil && m.isDegradation(v.rec.typ) || m.any(v.marks, failure) || v.rec == nil && m.any(v.marks, partOfLoss) && (told || !m.inLoss(v)) {
			marks = marks.union(v.marks)
		}
	})
	st.settle(func(o *obligation) bool {
		fromDefault := marks.contains(m.marks(mark{kind: defaulted, sw: o.sw}))
		done := m.any(marks, partOfLoss) && (o.excuse&lossMade != 0 || fromDefault && o.sw.HasDefault) || m.any(marks, failure) && fromDefault
		o.sw.Recorded = o.sw.Recorded || done
		o.sw.errorKept = o.sw.errorKept || done && !m.any(marks, partOfLoss)
		return done
	})
}

// inLoss reports whether v is a field of a Degradation rather than text made from one.
func (m *machine) inLoss(v *value) bool {
	return !v.has(func(a alt) bool { return a.built || a.kind == unknown })
}

// recognised meets the obligations whose subjects are among the marks of a value
// that was found to be something in particular, which makes that test one more
// case. def made the value. A comparison counts only through its operands, but
// what follows it may answer for the subject.
func (m *machine) recognised(st *state, marks markSet, def *code.Instr) {
	isComparison := def != nil && (def.Op == code.OpEqual || def.Op == code.OpNot)
	st.settle(func(o *obligation) bool {
		tested := slices.ContainsFunc(marks, func(id int32) bool {
			k := &m.markList[id]
			return k.kind&ofOrigin != 0 && slices.Contains(o.sw.Subjects, k.origin)
		})
		if tested {
			o.excuse &^= remote
		}
		return tested && !isComparison
	})
}

// told excuses the obligations whose subjects the marks show to have gone somewhere.
func (m *machine) told(st *state, marks markSet, excuse Excuse) {
	st.settle(func(o *obligation) bool {
		m.each(marks, ofOrigin|worded, func(k mark) {
			if k.kind == worded && excuse == Logged && o.sw.namedIn(k.text) ||
				k.kind != worded && (o.sw.concerns(k.origin) || excuse == Logged && k.origin.Constraint() != nil) {
				o.excuse |= excuse
			}
		})
		return false
	})
}

func (sw *Switch) namedIn(text string) bool {
	return slices.ContainsFunc(sw.Subjects, func(o *Origin) bool {
		return o.Name != "" && slices.Contains(sym.Words(text), strings.ToLower(o.Name))
	})
}
