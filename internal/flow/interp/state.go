package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A State is what is known on some paths to a place in a function.
type State struct {
	Env
	Regs []*memory.Value

	local  slots
	defers []deferred
}

// An Env is the part of a state that calls and returns pass along. Its slices
// are never changed in place.
type Env struct {
	Heap       memory.Heap
	Conditions memory.Conditions // true on every path
	Guards     []Guard           // the tests that lead here
	Premises   memory.Premises   // true on every path
	Labels     memory.Labels     // true on some path

	slots slots
}

// A Guard is a control dependence on an input: an edge of the branch At that was taken on
// a condition about it. Of a handle, only the parts that [Policy.Guarded] picks have guards.
type Guard struct {
	Origin *origin.Origin
	At     *site.Site
	edge   int
}

// joinGuards returns the guards of the tests that two paths came through alike.
func joinGuards(a, b []Guard) []Guard {
	// Paths that meet share a long beginning, so only what follows it is searched.
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	common := listset.Intersect(a[n:], b[n:])
	var parted []*site.Site
	for _, g := range slices.Concat(a[n:], b[n:]) {
		if !slices.Contains(common, g) {
			parted = listset.Add(parted, g.At)
		}
	}
	if len(parted) == 0 {
		return a
	}
	return slices.DeleteFunc(slices.Clone(a), func(g Guard) bool { return slices.Contains(parted, g.At) })
}

// shareGuards gives st, and the others that are about to enter the block, the guards that any of
// them has from the tests just before it. The body of if a || b depends on both, whichever path
// leads to it.
func (fr *Frame) shareGuards(st *State, block int) {
	all := append(slices.Clip(fr.inbox[block]), st)
	leadsThere := func(e code.Edge) bool { return e.To == block }
	var shared []Guard
	for _, s := range all {
		for _, g := range s.Guards {
			if g.At.Parent == fr.Scope && slices.ContainsFunc(fr.BlockOf(g.At.Instr).Edges, leadsThere) {
				shared = listset.Add(shared, g)
			}
		}
	}
	for _, s := range all {
		s.Guards, _ = listset.Union(s.Guards, shared)
	}
}

func (st *State) fork() *State {
	forked := *st
	forked.Regs = slices.Clone(st.Regs)
	return &forked
}

// Label adds labels to the path.
func (e *Env) Label(labels memory.Labels) { e.Labels = e.Labels.Union(labels) }

func (e *Env) side(values []*memory.Value) memory.Side {
	return memory.Side{Heap: &e.Heap, Conditions: e.Conditions, Values: values}
}

// absorb makes e cover the paths of other too, and reports whether it changed.
func (e *Env) absorb(mem *memory.Space, other *Env) bool {
	before := *e
	heap, heapChanged := mem.JoinHeaps(e.Heap, other.Heap)
	tracked, slotsChanged := e.slots.join(other.slots)
	*e = Env{
		Heap:       heap,
		Conditions: e.Conditions.Join(other.Conditions),
		Guards:     joinGuards(e.Guards, other.Guards),
		Premises:   e.Premises & other.Premises,
		Labels:     e.Labels.Union(other.Labels),
		slots:      tracked,
	}
	knowsLess := !slices.Equal(e.Conditions, before.Conditions) || len(e.Guards) != len(before.Guards) || e.Premises != before.Premises
	holdsMore := heapChanged || slotsChanged || len(e.Labels) != len(before.Labels)
	return knowsLess || holdsMore
}

func (fr *Frame) absorbState(st, other *State) bool {
	a, b := st.side(st.Regs), other.side(other.Regs)
	if len(st.defers)+len(other.defers) == 0 {
		fr.Mem.IgnoreGarbage(a, b, fr.Entry, fr.base)
	}
	fr.Mem.Distinguish(a, b, fr.policy.Vacuous)
	changed := st.absorb(fr.Mem, &other.Env)
	changed = fr.Mem.JoinAll(st.Regs, other.Regs) || changed
	local, localChanged := st.local.join(other.local)
	st.local = local
	return st.joinDefers(fr.Mem, other.defers) || changed || localChanged
}

// maxPartitions bounds the states that are kept apart at one place.
const maxPartitions = 6

// partitionFor returns which of n states a new one is to be merged with, or -1
// if it is to be kept apart. This is trace partitioning: paths stay apart while
// they differ in an error or a flag that may be tested, or in a tracker's slot.
// alike compares the new state with the ith in both respects.
//
// A function with many switches has more kinds of paths than can be kept apart, and yet would
// be run once for each partition. So once a costly trace finds a function crowded, only flags
// keep its paths apart.
func (in *interpreter) partitionFor(n int, alike func(i int) (flags, slots bool)) int {
	var fn *code.Func // nil between the calls of code that runs later
	if len(in.stack) > 0 {
		fn = in.stack[len(in.stack)-1].Func
	}
	nearest := n - 1
	for i := range n {
		switch flags, slots := alike(i); {
		case flags && (slots || in.crowded[fn]):
			return i
		case flags:
			nearest = i
		}
	}
	if n < maxPartitions {
		return -1
	}
	if in.Mem.Sites.Steps > costlySteps {
		in.crowded[fn] = true
	}
	return nearest
}

// gather adds st, which it takes over, to states. It returns the state that
// changed as a result, if any did.
func (fr *Frame) gather(states *[]*State, st *State) *State {
	i := fr.partitionFor(len(*states), func(i int) (bool, bool) {
		other := (*states)[i]
		differs := func(r int) bool { return r < len(st.Regs) && st.Regs[r].NonZero() != other.Regs[r].NonZero() }
		variableDiffers := func(r code.Reg) bool {
			return int(r) < len(st.Regs) && fr.Mem.Load(st.Heap, st.Regs[r]).NonZero() != fr.Mem.Load(other.Heap, other.Regs[r]).NonZero()
		}
		return !slices.ContainsFunc(fr.Flags, differs) && !slices.ContainsFunc(fr.FlagVariables, variableDiffers), !st.slots.apart(other.slots)
	})
	if i < 0 {
		*states = append(*states, st)
		return st
	}
	if fr.absorbState((*states)[i], st) {
		return (*states)[i]
	}
	return nil
}

// An Outcome is one way for a call to end.
type Outcome struct {
	Env
	Results []*memory.Value
}

// collect is gather for outcomes. It reports whether anything changed. from is
// the frame that they all return from, if there is one.
func (in *interpreter) collect(outcomes *[]Outcome, out Outcome, from *Frame) bool {
	return in.collectAlike(outcomes, out, from, nil)
}

// collectAlike is collect for the exits of a recursion, whose results have the kinds. Those
// stand for all its calls at once. That one of them may return a nil any is no flag, so it
// keeps no exits apart.
func (in *interpreter) collectAlike(outcomes *[]Outcome, out Outcome, from *Frame, kinds []sym.Kind) bool {
	isAny := slices.Equal(kinds, []sym.Kind{sym.Interface})
	i := in.partitionFor(len(*outcomes), func(i int) (bool, bool) {
		other := (*outcomes)[i]
		alike := func(a, b *memory.Value) bool { return isAny || a.NonZero() == b.NonZero() }
		return slices.EqualFunc(out.Results, other.Results, alike), !out.slots.apart(other.slots)
	})
	out.Results = slices.Clone(out.Results)
	if i < 0 {
		*outcomes = append(*outcomes, out)
		return true
	}
	kept := &(*outcomes)[i]
	a, b := kept.side(kept.Results), out.side(out.Results)
	if from != nil {
		in.Mem.IgnoreGarbage(a, b, from.Entry, from.base)
	}
	in.Mem.Distinguish(a, b, in.policy.Vacuous)
	changed := kept.absorb(in.Mem, &out.Env)
	n := min(len(kept.Results), len(out.Results))
	return in.Mem.JoinAll(kept.Results[:n], out.Results[:n]) || changed
}
