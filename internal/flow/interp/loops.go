package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/cfg"
	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A loopState is what a frame knows of the loops that it is running.
type loopState struct {
	forced map[int]int // the edge that the head of a loop must take
	rounds map[int]int // how often each loop's body has been run
	foci   []memory.Focus
	depth  int // of the loops that are running
	// isTooDeep is set once that has passed maxLoopNesting. No loop then comes round again.
	isTooDeep bool
	killed    bool // something was stored under the key of a round
}

func (l *loopState) force(head, edge int) {
	if l.forced == nil {
		l.forced = map[int]int{}
	}
	l.forced[head] = edge
}

// The edges out of the head of a loop that ranges.
const (
	intoBody = iota
	outOfLoop
)

// components runs blocks and loops in order.
func (fr *Frame) components(order []cfg.Component) {
	for _, c := range order {
		states := fr.take(c.Head)
		if c.Loop && fr.loops.rounds != nil {
			fr.loops.rounds[c.Head] = 0
			for _, st := range states {
				fr.refocus(st, c.Head) // what an earlier run of the loop left
			}
		}
		switch {
		case !c.Loop:
			fr.block(c.Head, states)
		case fr.Body.Blocks[c.Head].Each:
			for _, st := range states {
				fr.unroll(c, st)
			}
		default:
			fr.repeat(c, states, 0, nil)
		}
	}
}

// unroll runs a loop once for each item that is certainly in its list, and to a
// fixed point for those that may be.
func (fr *Frame) unroll(c cfg.Component, st *State) {
	states := []*State{st}
	for n, it := range fr.visits(st, c.Head) {
		if it.Many {
			states = fr.repeat(c, states, n, &it)
		} else {
			states = fr.round(c, states, n, &it)
		}
	}
	fr.loops.force(c.Head, outOfLoop)
	fr.block(c.Head, states)
	delete(fr.loops.forced, c.Head)
}

// visits returns the items that the Each loop with that head visits.
func (fr *Frame) visits(st *State, head int) []memory.Item {
	block := &fr.Body.Blocks[head]
	over := fr.operand(st, block.Over, &block.Instrs[0])
	if fr.Kind(block.Over) == sym.Map {
		return fr.Mem.Entries(st.Heap, over)
	}
	return fr.Mem.Elements(st.Heap, over)
}

func (fr *Frame) setCursor(st *State, head int, it memory.Item) {
	st.Regs[fr.Cursors[head]], st.Regs[fr.Cursors[head]+1] = it.Key, it.Value
}

func (fr *Frame) roundSite(head, n int) *site.Site {
	return fr.Scope.Round(fr.Func, &fr.Body.Blocks[head].Instrs[0], n)
}

// round runs a loop's body once and returns the states that come round again.
func (fr *Frame) round(c cfg.Component, states []*State, n int, it *memory.Item) []*State {
	outer := fr.Scope
	fr.Scope = fr.roundSite(c.Head, n)
	if fr.loops.rounds == nil {
		fr.loops.rounds = map[int]int{}
	}
	fr.loops.rounds[c.Head]++
	// A loop over the program's own list, of handlers say, is straight-line code.
	straight := false
	if it != nil {
		straight = !it.Many && len(states) > 0 && fr.Exposure(states[0].Heap, it.Value) == 0
		fr.loops.force(c.Head, intoBody)
		for _, st := range states {
			fr.setCursor(st, c.Head, *it)
		}
	}
	if head := &fr.Body.Blocks[c.Head]; head.Ranges {
		for _, st := range states {
			fr.events.Round.Emit(Round{&st.Env, fr.Scope, &Range{fr, c.Head, fr.operand(st, head.Over, &head.Instrs[0])}})
		}
	}
	fr.block(c.Head, states)
	fr.components(c.Body)
	var back []*State
	for _, st := range fr.take(c.Head) {
		fr.refocus(st, c.Head)
		if !straight {
			fr.endRound(&st.Env, fr.Scope)
		}
		fr.gather(&back, st)
	}
	fr.Scope = outer
	return back
}

func (in *interpreter) endRound(env *Env, round *site.Site) {
	in.events.Round.Emit(Round{Env: env, Site: round})
	env.Labels = in.Mem.NotPropagating(env.Labels, memory.PerRound)
}

// repeat runs a loop until nothing new comes round, and returns the states at
// its head after any number of rounds.
func (fr *Frame) repeat(c cfg.Component, states []*State, n int, it *memory.Item) []*State {
	var base memory.Heap
	if len(states) > 0 {
		base = states[0].Heap
	}
	defer func() { fr.loops.depth-- }()
	if fr.loops.depth++; fr.loops.depth > maxLoopNesting && !fr.loops.isTooDeep && len(states) > 0 {
		fr.loops.isTooDeep = true
		fr.gaps.CutShort(gaps.Gap{At: fr.roundSite(c.Head, n), Reason: overLimit(maxLoopNesting, "loops within each other")})
	}
	for fresh, first := slices.Clone(states), true; first || len(fresh) > 0 && !fr.loops.isTooDeep; first = false {
		for i, st := range fresh {
			fresh[i] = st.fork()
		}
		back := fr.round(c, fresh, n, it)
		fresh = nil
		for _, st := range back {
			fr.Mem.Age(&st.Heap, base, fr.roundSite(c.Head, n), append([][]*memory.Value{st.Regs}, st.deferredOperands()...)...)
			if changed := fr.gather(&states, st); changed != nil {
				fresh = listset.Add(fresh, changed)
			}
		}
	}
	return states
}
