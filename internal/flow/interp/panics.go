package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A panicState is what a frame knows of the panics that unwind it.
type panicState struct {
	// calling is the path whose call is running. A panic in that call goes on with
	// its registers and deferred calls.
	calling *State
	// raised holds the paths on which a panic statement was run, and possible those
	// on which the runtime may panic.
	raised, possible []*State
	unwinding        bool // its deferred calls are being run for a panic
}

// Panic ends the path, and hands it to the innermost frame that has deferred calls.
func (p Point) Panic() {
	for _, fr := range slices.Backward(p.stack) {
		if caller := fr.panics.calling; caller != nil && len(caller.defers) > 0 && !fr.panics.unwinding {
			st := caller.fork()
			st.Env = p.State.Env
			fr.gather(&fr.panics.raised, st)
			return
		}
	}
}

// Recover returns what the builtin does. Where no panic statement has been run, the
// runtime may still have panicked.
func (c Call) Recover() *memory.Value {
	if n := len(c.stack); n > 1 && c.stack[n-2].panics.unwinding {
		return c.Mem.Unknown.Flagged(memory.NonZero, 0)
	}
	return c.Mem.Unknown
}

// recovers reports whether a deferred call may stop a panic.
func (fr *Frame) recovers(d deferred) bool {
	var callees []sym.Name
	if callee := fr.staticCallee(d.instr); callee != nil {
		callees = append(callees, sym.Name(callee.Text))
	}
	for _, a := range d.operands[0].Filter(memory.Alt.IsFunction).AltsOrNil() {
		callees = append(callees, a.Func.Name)
	}
	return slices.ContainsFunc(callees, func(name sym.Name) bool {
		fn := fr.Lookup(name)
		return fn != nil && (fn.Summary.Recovers || fn.Body != nil && fr.engine.graph(fn).Recovers())
	})
}

// unwind runs the deferred calls for the paths that panicked. If one of those
// recovers, the function returns its results as they are; otherwise its caller panics.
func (fr *Frame) unwind() {
	for _, possible := range []bool{false, true} {
		states := fr.panics.raised
		if fr.mayNotHappen = possible; possible {
			states = fr.panics.possible
		}
		for _, st := range states {
			recovered := slices.ContainsFunc(st.defers, fr.recovers)
			fr.panics.unwinding = true
			after := fr.runDefers(st)
			if recovered && fr.Body.Recover > 0 {
				fr.block(fr.Body.Recover, after)
				continue
			}
			for _, st := range after {
				Point{fr.interpreter, st, fr.Entry}.Panic()
			}
		}
	}
}
