package flow

import (
	"slices"
	"strconv"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file follows whether a context is done. Once a path has seen that it is,
// its error is never nil again.

var doneChannel = selector{step: Getter, name: "Done", kind: sym.Chan}

// onlyInput returns the one input that v is, or nil.
func (v *value) onlyInput() *Origin {
	if v == nil || v.rec != nil || len(v.alts) != 1 || v.alts[0].kind != input || v.alts[0].origin.many {
		return nil
	}
	return v.alts[0].origin
}

// isDone returns the fact that a context's Done channel is closed.
func (m *machine) isDone(channel *Origin) fact {
	return fact{origin: channel, atom: m.yes.constant(), equal: true}
}

// contextError is Context.Err and context.Cause.
func (m *machine) contextError(st *state, ctx *Origin) *value {
	done, err := m.isDone(m.child(ctx, doneChannel)), m.unknown.flagged(nonzero, 0)
	if slices.Contains(st.facts, done) {
		return err
	}
	failed := err.alts[0]
	failed.when = m.condition(done)
	return m.join(m.zero, err.with(failed))
}

// chosenCase returns the index of the case that a select takes, or -1 for its
// default. Taking one that waits for a context shows that context to be done.
func (m *machine) chosenCase(channels []*value, polls bool) *value {
	var index *value
	if polls {
		index = m.single(atomKey{kind: scalar, text: "-1"})
	}
	for i, channel := range channels {
		a := m.zero.alts[0]
		if i > 0 {
			a.atom = m.atom(atomKey{kind: scalar, text: strconv.Itoa(i)})
		}
		if o := channel.onlyInput(); o != nil && o.Step == doneChannel.step && o.Name == doneChannel.name {
			a.when = m.condition(m.isDone(o))
		}
		index = m.join(index, &value{alts: []alt{a}})
	}
	return index
}
