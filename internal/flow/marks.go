package flow

import (
	"slices"
	"strings"
)

// A mark says something about how a value came to be.
type mark struct {
	kind    markKind
	origin  *Origin
	text    string
	site    *site
	sw      *Switch
	loss    *Loss
	effect  *Effect
	watched *Watched
	drop    int // an index into Trace.Drops
}

type markKind uint32

const (
	quotes       markKind = 1 << iota // it contains origin unchanged
	derives                           // it is computed from origin
	compares                          // it says whether origin is some value or of some type
	probes                            // it says whether origin is empty, or mentions it
	worded                            // it is built from the constant text
	chosen                            // a case of sw produced it
	defaulted                         // the default of sw produced it
	passedOn                          // it is what sw branches on, and got past the default
	partOfLoss                        // it is or is made from loss; text names the field, if it is one
	countsLoss                        // it is the length of something that holds loss
	isKey                             // it says whether origin, a key of a schema, is text
	failure                           // it is an error that the traced code made
	resultOf                          // it comes from effect
	shallow                           // it was taken from the shallow copy made at site
	dropsKeyword                      // it is a copy of a schema that drop took keywords from
	stored                            // on a path: origin was stored in this round of its loop
	passedWatch                       // on a path: the watched call was made

	ofOrigin = quotes | derives | compares | probes
)

// A markSet is a sorted list of indices into [machine.markList]. It is never
// changed in place.
type markSet []int32

func (m *machine) marks(k mark) markSet {
	set, ok := m.markSets[k]
	if !ok {
		set = markSet{int32(len(m.markList))}
		m.markList = append(m.markList, k)
		m.markSets[k] = set
	}
	return set
}

// union returns s itself if t adds nothing to it.
func (s markSet) union(t markSet) markSet {
	if s.contains(t) {
		return s
	}
	if t.contains(s) {
		return t
	}
	all := slices.Concat(s, t)
	slices.Sort(all)
	return slices.Compact(all)
}

func (s markSet) contains(t markSet) bool {
	if len(t) > len(s) {
		return false
	}
	i := 0
	for _, id := range t {
		for i < len(s) && s[i] < id {
			i++
		}
		if i == len(s) || s[i] != id {
			return false
		}
	}
	return true
}

// keep returns the marks of s that satisfy ok.
func (m *machine) keep(s markSet, ok func(*mark) bool) markSet {
	unwanted := func(id int32) bool { return !ok(&m.markList[id]) }
	if !slices.ContainsFunc(s, unwanted) {
		return s
	}
	return slices.DeleteFunc(slices.Clone(s), unwanted)
}

func (m *machine) only(s markSet, kinds markKind) markSet {
	return m.keep(s, func(k *mark) bool { return k.kind&kinds != 0 })
}

func (m *machine) each(s markSet, kinds markKind, visit func(mark)) {
	for _, id := range s {
		if k := m.markList[id]; k.kind&kinds != 0 {
			visit(k)
		}
	}
}

func (m *machine) any(s markSet, kinds markKind) bool {
	return slices.ContainsFunc(s, func(id int32) bool { return m.markList[id].kind&kinds != 0 })
}

// taint returns the marks for something that is made from v alone, in the
// given way. A mark of an origin only ever weakens, from quotes to probes.
func (m *machine) taint(v *value, how markKind) markSet {
	if v == nil {
		return nil
	}
	size := len(v.marks) + len(v.alts)
	m.steps += size / 8
	var buffer [32]int32
	set := slices.Grow(buffer[:0], size)
	for _, id := range v.marks {
		k := m.markList[id]
		switch {
		case k.kind&ofOrigin != 0 && k.kind < how:
			set = append(set, m.marks(mark{kind: how, origin: k.origin})...)
		case k.kind&(shallow|failure|isKey) == 0 && (k.kind != worded || how <= derives):
			set = append(set, id)
		}
	}
	for _, a := range v.alts {
		switch {
		case a.kind == input && a.origin.Source <= Answer:
			kind := how
			if a.flags&altered != 0 {
				kind = max(kind, derives)
			}
			set = append(set, m.marks(mark{kind: kind, origin: a.origin})...)
		case a.kind == text && !a.built && how <= derives:
			set = append(set, m.marks(mark{kind: worded, text: a.text})...)
		}
	}
	slices.Sort(set)
	return append(markSet(nil), slices.Compact(set)...)
}

// deepTaint is taint for all that the values reach.
func (m *machine) deepTaint(st *state, how markKind, values ...*value) markSet {
	var set markSet
	m.walk(st.heap, values, func(v *value) { set = set.union(m.taint(v, how)) })
	return set
}

func equalFold(a, b string) bool { return a != "" && strings.EqualFold(a, b) }
