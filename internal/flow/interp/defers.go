package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
)

// A deferred is a call that waits for the function to return.
type deferred struct {
	at       *site.Site
	instr    *code.Instr
	operands []*memory.Value
	optional bool // it is deferred on some paths only
	repeated bool // it may be deferred more than once
}

func indexOfDefer(defers []deferred, at *site.Site) int {
	return slices.IndexFunc(defers, func(d deferred) bool { return d.at == at })
}

// push defers a call. In a loop, one entry stands for the calls of all rounds.
func (st *State) push(mem *memory.Space, d deferred) {
	st.defers = slices.Clone(st.defers)
	if i := indexOfDefer(st.defers, d.at); i >= 0 {
		mem.JoinAll(d.operands, st.defers[i].operands)
		st.defers, d.repeated = slices.Delete(st.defers, i, i+1), true
	}
	st.defers = append(st.defers, d)
}

// deferredOperands returns the operands of the deferred calls, to be changed in place.
func (st *State) deferredOperands() [][]*memory.Value {
	var all [][]*memory.Value
	st.defers = slices.Clone(st.defers)
	for i := range st.defers {
		st.defers[i].operands = slices.Clone(st.defers[i].operands)
		all = append(all, st.defers[i].operands)
	}
	return all
}

func (st *State) joinDefers(mem *memory.Space, others []deferred) (changed bool) {
	for i, operands := range st.deferredOperands() {
		d := &st.defers[i]
		j := indexOfDefer(others, d.at)
		if optional := j < 0 || others[j].optional; optional && !d.optional {
			d.optional, changed = true, true
		}
		if j >= 0 {
			changed = mem.JoinAll(operands, others[j].operands) || others[j].repeated && !d.repeated || changed
			d.repeated = d.repeated || others[j].repeated
		}
	}
	for _, d := range others {
		if indexOfDefer(st.defers, d.at) < 0 {
			d.optional = true
			st.defers, changed = append(st.defers, d), true
		}
	}
	return changed
}

func (fr *Frame) runDefers(st *State) []*State {
	states, defers := []*State{st}, st.defers
	st.defers, fr.panics.calling = nil, nil
	for _, d := range slices.Backward(defers) {
		var after []*State
		for _, st := range states {
			if d.repeated { // the last call sees what those before it did
				earlier := fr.newCall(d.at.Variant(site.Callback, 0), st.Env, nil)
				earlier.repeatedly(earlier.At, func(c Call) []Outcome { return fr.dispatch(c.State, c.At, d.instr, d.operands) })
				st.Env = earlier.State.Env
			}
			for _, out := range fr.dispatch(st, d.at, d.instr, d.operands) {
				next := st.fork()
				next.Env = out.Env
				fr.gather(&after, next)
			}
			if d.optional {
				fr.gather(&after, st)
			}
		}
		states = after
	}
	return states
}
