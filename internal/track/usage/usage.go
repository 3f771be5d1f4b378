// Package usage tracks what becomes of each input: whether it decides a branch,
// is stored, or gets out.
package usage

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// A Use is a set of the ways in which an input is used.
type Use uint8

// The uses.
const (
	Tested         Use = 1 << iota // it decides a branch
	Mentioned                      // it, or something about it, gets out, if only to a log
	Passed                         // it goes, whole, into the artifact or out to other code
	PassedNarrowed                 // likewise, but as a value that keeps only some of it
)

// A Result is what the tracker saw.
type Result struct {
	uses   map[*origin.Origin]Use
	stored map[*origin.Origin]bool
	// storedNow is on a path that has stored a part of the handle in this round of a loop.
	storedNow *memory.Family[*origin.Origin]
	// Narrowed is for other trackers to put on a value that keeps only some of an
	// input. Its getting out does not count as passing that input on.
	Narrowed *memory.Family[*origin.Origin]
}

// Of returns how o is used.
func (r *Result) Of(o *origin.Origin) Use { return r.uses[o] }

// Is reports whether o is used in the given way.
func (r *Result) Is(o *origin.Origin, use Use) bool { return r.uses[o]&use != 0 }

// Stored reports whether o, a part of a handle, or something made from it is put in memory.
func (r *Result) Stored(o *origin.Origin) bool { return r.stored[o] }

// StoredNow reports whether the path has stored o in this round of its loop.
func (r *Result) StoredNow(st *interp.State, o *origin.Origin) bool {
	return r.storedNow.Has(st.Labels, o)
}

type tracker struct {
	*Result
	mem *memory.Space
	// logsOn is on a path that has tested a part of the handle only in order to log.
	logsOn *memory.Family[*origin.Origin]
}

// Track returns the result, which the run fills in.
func Track(t *interp.Observer) *Result {
	k := tracker{mem: t.Mem, Result: &Result{
		uses: map[*origin.Origin]Use{}, stored: map[*origin.Origin]bool{},
		storedNow: memory.NewFamily[*origin.Origin](t.Mem.Labeler, "stored", memory.PerRound),
		Narrowed:  memory.NewFamily[*origin.Origin](t.Mem.Labeler, "narrowed", memory.Content),
	}}
	k.logsOn = memory.NewFamily[*origin.Origin](t.Mem.Labeler, "logs on", 0)
	t.Test.Listen(k.test)
	t.Transfer.Listen(k.transfer)
	t.Escape.Listen(func(e *interp.Escape) {
		if e.IsMessage {
			k.tell(e)
		}
		for _, v := range e.Reached {
			k.reach(e, v)
		}
	})
	return k.Result
}

func (k tracker) test(e interp.Test) {
	for t := range k.mem.Taints.In(k.mem.Taint(e.Cond, memory.Compared)) {
		if e.Branch.Flags&code.OnlyLogs != 0 && t.Origin.Source == origin.Handle {
			e.State.Label(k.logsOn.Label(t.Origin))
		} else {
			k.uses[t.Origin] |= Tested
		}
	}
}

// tell counts the tests that lead to a message as uses, unless the message says nothing of the
// handle. This does not tell anybody which tool has lost what:
//
//	if h.Mutates { log.Print("warning") }
func (k tracker) tell(e *interp.Escape) {
	asksHost := e.IsToHost && e.At.Instr != nil && e.At.Instr.Results > 0
	if asksHost || !k.logsOn.Any(e.State.Labels) {
		return
	}
	isHandles := func(t memory.Taint) bool { return t.Origin.Source == origin.Handle }
	if k.mem.Taints.Some(k.mem.DeepTaint(e.State.Heap, memory.Derived, e.Values...), isHandles) {
		for o := range k.logsOn.In(e.State.Labels) {
			k.uses[o] |= Tested
		}
	}
}

func (k tracker) transfer(e *interp.Transfer) {
	if e.To < interp.InVariable {
		return
	}
	for t := range k.mem.Taints.In(k.mem.Taint(e.Value, memory.Verbatim)) {
		if t.Origin.Source == origin.Handle {
			k.stored[t.Origin] = true
			e.State.Label(k.storedNow.Label(t.Origin))
		}
	}
}

func (k tracker) reach(e *interp.Escape, v interp.Reached) {
	use := func(o *origin.Origin, whole bool) {
		k.uses[o] |= Mentioned
		// An artifact that keeps its handle to itself reads only what its methods do.
		keptPrivately := v.Private && o.IsHandle()
		switch {
		case !whole, e.Sink == interp.ToLog, keptPrivately, handle.IsWhole(o) && onlyChecks(e, v.Value):
		case k.Narrowed.Has(v.Labels, o):
			k.uses[o] |= PassedNarrowed
		default:
			k.uses[o] |= Passed
		}
	}
	for _, a := range v.Inputs() {
		use(a.Origin, true)
	}
	for t := range k.mem.Taints.In(v.Labels) {
		use(t.Origin, t.How.Carries())
	}
}

// onlyChecks reports whether a whole schema goes where the model will not see it: to other code
// once the artifact is made, or to a resolver that answers only yes or no, as a validator does.
func onlyChecks(e *interp.Escape, v *memory.Value) bool {
	if e.At.Phase == site.Later {
		return e.Sink != interp.ToResult
	}
	in := e.At.Instr
	hasOneResult := in != nil && in.Results == 1
	if e.Sink != interp.ToResolver || !hasOneResult || !slices.Contains(e.Values, v) {
		return false
	}
	kind := e.At.Func.Body.Kinds[in.Dst]
	return kind == sym.Error || kind == sym.Bool
}
