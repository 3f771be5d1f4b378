package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/front/code"
)

// This file decides which elements get a [memory.Focus], and tells them when
// their keys change.

// focusOn returns the object for container[key], or nil if it cannot have one.
func (fr *Frame) focusOn(st *State, container *memory.Value, key code.Reg) *memory.Object {
	a, ok := container.Sole()
	if !ok || !a.CanFocus() {
		return nil
	}
	if key < 0 || st.Regs[key].Constant() != nil {
		return nil
	}
	current := fr.Mem.ElementOf(a.Object, fr.Entry, key)
	if !slices.ContainsFunc(fr.loops.foci, func(f memory.Focus) bool { return f.Current == current }) {
		head, isLoopKey := fr.LoopKeys[key]
		fromStart := isLoopKey && fr.loops.rounds[head] == 1 && !a.Object.Site.Within(fr.Scope)
		fr.loops.foci = append(fr.loops.foci, fr.Mem.FocusOn(current, fromStart && fr.visitsAll(st, head, container)))
	}
	return current
}

// visitsAll reports whether the container is what the loop runs over, a copy of
// that, or blank and so presumably made to match.
func (fr *Frame) visitsAll(st *State, head int, container *memory.Value) bool {
	block := &fr.Body.Blocks[head]
	over := fr.operand(st, block.Over, &block.Instrs[0])
	if a, ok := over.Sole(); ok && a.Atom == container.Alts[0].Atom {
		return true
	}
	theirs, own := fr.Mem.AnyElement(st.Heap, over), fr.Mem.AnyElement(st.Heap, container)
	return own != nil && own.Record == nil && own.All(func(a memory.Alt) bool { return a.IsZeroAtom() || theirs.HasAtom(a.Atom) })
}

// update runs container[key] = v.
func (fr *Frame) update(st *State, in *code.Instr, container, key, v *memory.Value) {
	if _, other := key.Constants(); !other {
		fr.point(st, in).mapUpdate(container, key, v)
		return
	}
	current, stored := fr.focusOn(st, container, in.Args[1]), v
	if round := fr.roundID(in.Args[1]); round != 0 {
		stored = v.MapAlts(func(a memory.Alt) (memory.Alt, bool) {
			a.Killed = round
			return a, true
		})
		fr.outermost().loops.killed = true
	}
	before := st.Heap
	fr.point(st, in).mapUpdate(container, key, stored)
	if current != nil {
		fr.Mem.SetElement(&st.Heap, before, current, v)
	}
}

// roundID is [memory.Space.RoundID] for the key of a loop, and otherwise 0.
func (fr *Frame) roundID(key code.Reg) int32 {
	if _, ok := fr.LoopKeys[key]; !ok {
		return 0
	}
	return fr.Mem.RoundID(fr.outermost().Entry, key)
}

// outermost returns the run of the function that this one recurses from, or itself.
func (fr *Frame) outermost() *Frame {
	return fr.stack[slices.IndexFunc(fr.stack, func(other *Frame) bool { return other.Func == fr.Func })]
}

// entryAt narrows found, which is any entry of the map, to the one under key.
func (fr *Frame) entryAt(st *State, container *memory.Value, key code.Reg, found *memory.Value) *memory.Value {
	if a, ok := container.Sole(); ok {
		for _, f := range fr.loops.foci {
			if v := st.Heap.Get(f.Current); v != nil && f.Key() == key && f.Owner() == a.Object {
				return v
			}
		}
	}
	if round := fr.roundID(key); round != 0 {
		return found.Without(func(a memory.Alt) bool { return a.Killed == round })
	}
	return found
}

// refocus forgets the elements whose keys change as the loop comes round.
func (fr *Frame) refocus(st *State, head int) {
	for _, f := range fr.loops.foci {
		if loop, counted := fr.LoopKeys[f.Key()]; !counted || loop == head {
			fr.Mem.Advance(&st.Heap, f)
		}
	}
}

// leaveLoop notes, if the edge is the end of a loop, that every key has been visited.
func (fr *Frame) leaveLoop(st *State, edge *code.Edge) {
	if len(fr.loops.foci) == 0 && !fr.loops.killed {
		return
	}
	for key, head := range fr.LoopKeys {
		if edge != &fr.Body.Blocks[head].Edges[outOfLoop] {
			continue
		}
		for _, f := range fr.loops.foci {
			if f.Key() == key {
				fr.Mem.Exhaust(&st.Heap, f)
			}
		}
		if fr.loops.killed {
			fr.revive(st, fr.roundID(key))
		}
	}
}

// revive makes what the rounds of a loop stored visible to a later run of it.
func (fr *Frame) revive(st *State, round int32) {
	fr.Mem.MapHeap(&st.Heap, fr.base, func(v *memory.Value) *memory.Value {
		return v.MapAlts(func(a memory.Alt) (memory.Alt, bool) {
			if a.Killed == round {
				a.Killed = 0
			}
			return a, true
		})
	})
}
