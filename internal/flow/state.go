package flow

import "slices"

// A state is what is known on some paths to a place in a function.
type state struct {
	world
	regs    []*value
	regions []region
	defers  []deferred
}

// A world is the part of a state that calls and returns pass along. Its slices
// are never changed in place.
type world struct {
	heap   heap
	facts  []fact  // true on every path
	guards []guard // the tests that lead here
	unset  uint8   // the handle's members that are empty on every path, as in alt.unless
	owed   []obligation
	did    markSet // on some path: the losses made, goroutines started and inputs stored
}

// A guard is an edge that was taken on a condition about a host's value.
type guard struct {
	at     *site
	edge   int
	origin *Origin
}

// joinGuards returns the guards of the tests that two paths came through alike.
func joinGuards(a, b []guard) []guard {
	common := intersect(a, b)
	if len(common) == len(a) && len(a) == len(b) {
		return a
	}
	var parted []*site
	for _, g := range slices.Concat(a, b) {
		if !slices.Contains(common, g) {
			parted = append(parted, g.at)
		}
	}
	return slices.DeleteFunc(slices.Clone(common), func(g guard) bool { return slices.Contains(parted, g.at) })
}

// shareGuards gives st and the others all the guards that any of them has.
func shareGuards(st *state, others []*state) {
	for _, other := range others {
		st.guards = slices.Clip(st.guards)
		for _, g := range other.guards {
			st.guards = appendNew(st.guards, g)
		}
	}
	for _, other := range others {
		other.guards = st.guards
	}
}

// A deferred is a call that waits for the function to return.
type deferred struct {
	at       *site
	call     *frameCall
	operands []*value
	optional bool
}

func (st *state) fork() *state {
	forked := *st
	forked.regs = slices.Clone(st.regs)
	return &forked
}

func intersect[T comparable](a, b []T) []T {
	missing := func(x T) bool { return !slices.Contains(b, x) }
	if !slices.ContainsFunc(a, missing) {
		return a
	}
	return slices.DeleteFunc(slices.Clone(a), missing)
}

// absorb makes w cover the paths of other too, and reports whether it changed.
func (m *machine) absorb(w *world, other *world) bool {
	before := *w
	heap, changed := m.joinHeaps(w.heap, other.heap)
	*w = world{
		heap:   heap,
		facts:  joinFacts(w.facts, other.facts),
		guards: joinGuards(w.guards, other.guards),
		unset:  w.unset & other.unset,
		owed:   joinObligations(w.owed, other.owed),
		did:    w.did.union(other.did),
	}
	return changed || !slices.Equal(w.facts, before.facts) || len(w.guards) != len(before.guards) || w.unset != before.unset ||
		!slices.Equal(w.owed, before.owed) || len(w.did) != len(before.did)
}

func (m *machine) joinAll(into, other []*value) (changed bool) {
	m.steps += len(into) / 16
	for i, v := range other {
		if joined := m.join(into[i], v); joined != into[i] {
			into[i], changed = joined, true
		}
	}
	return changed
}

func (fr *frame) absorbState(st, other *state) bool {
	if len(st.defers)+len(other.defers) == 0 {
		fr.ignoreGarbage(side{&st.world, st.regs}, side{&other.world, other.regs})
	}
	fr.meet(&st.world, st.regs, &other.world, other.regs)
	changed := fr.absorb(&st.world, &other.world)
	changed = fr.joinAll(st.regs, other.regs) || changed
	for _, r := range other.regions {
		if !slices.Contains(st.regions, r) {
			st.regions, changed = append(slices.Clip(st.regions), r), true
		}
	}
	if len(st.defers)+len(other.defers) == 0 {
		return changed
	}
	st.defers = slices.Clone(st.defers)
	for i := range st.defers {
		d := &st.defers[i]
		j := slices.IndexFunc(other.defers, func(e deferred) bool { return e.at == d.at })
		if optional := j < 0 || other.defers[j].optional; optional && !d.optional {
			d.optional, changed = true, true
		}
		if j >= 0 {
			d.operands = slices.Clone(d.operands)
			changed = fr.joinAll(d.operands, other.defers[j].operands) || changed
		}
	}
	for _, d := range other.defers {
		if !slices.ContainsFunc(st.defers, func(e deferred) bool { return e.at == d.at }) {
			d.optional = true
			st.defers, changed = append(st.defers, d), true
		}
	}
	return changed
}

// maxPartitions bounds the states that are kept apart at one place.
const maxPartitions = 6

// partitionFor returns which of n states a new one is to be merged with, or -1
// if it is to be kept apart. alike compares the new state with the ith.
func partitionFor(n int, alike func(i int) (flags, owed bool)) int {
	nearest := n - 1
	for i := range n {
		switch flags, owed := alike(i); {
		case flags && owed:
			return i
		case flags:
			nearest = i
		}
	}
	if n < maxPartitions {
		return -1
	}
	return nearest
}

// gather adds st, which it takes over, to states. It returns the state that
// changed as a result, if any did.
func (fr *frame) gather(states *[]*state, st *state) *state {
	i := partitionFor(len(*states), func(i int) (bool, bool) {
		other := (*states)[i]
		differs := func(r int) bool { return st.regs[r].nonZero() != other.regs[r].nonZero() }
		return !slices.ContainsFunc(fr.flags, differs), sameObligations(st.owed, other.owed)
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

// An outcome is one way for a call to end.
type outcome struct {
	world
	results []*value
}

// collect is gather for outcomes. It reports whether anything changed. from is
// the frame that they all return from, if there is one.
func (m *machine) collect(outcomes *[]outcome, out outcome, from *frame) bool {
	i := partitionFor(len(*outcomes), func(i int) (bool, bool) {
		other := (*outcomes)[i]
		alike := func(a, b *value) bool { return a.nonZero() == b.nonZero() }
		return slices.EqualFunc(out.results, other.results, alike), sameObligations(out.owed, other.owed)
	})
	if i < 0 {
		out.results = slices.Clone(out.results)
		*outcomes = append(*outcomes, out)
		return true
	}
	kept := &(*outcomes)[i]
	out.results = slices.Clone(out.results)
	if from != nil {
		from.ignoreGarbage(side{&kept.world, kept.results}, side{&out.world, out.results})
	}
	m.meet(&kept.world, kept.results, &out.world, out.results)
	changed := m.absorb(&kept.world, &out.world)
	n := min(len(kept.results), len(out.results))
	return m.joinAll(kept.results[:n], out.results[:n]) || changed
}
