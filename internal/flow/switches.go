package flow

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Switch is a switch, in one calling context, that branches on the handle's
// schemas or constraints.
type Switch struct {
	code.Switch
	Path     Path
	Phase    Phase
	Subjects []*Origin
	// Decides is set if what goes into the artifact depends on it.
	Decides bool
	// Carried is set if its subject reaches the artifact past the default.
	Carried bool
	// Recorded is set if some path through the default records a Degradation.
	Recorded bool
	// Unanswered lists how the paths through the default ended that neither
	// recorded a Degradation nor failed.
	Unanswered []Excuse

	number   int
	arms     map[*Origin][]int // the cases that test each input
	compared []*Origin         // the inputs that one of those compares with a value
	skips    bool              // its default goes on to the next round of a loop
	wipes    bool              // its default overwrites the subject
	// errorKept is set if its default stores an error, and errorSeen if what the
	// default made is ever tested, or gets out as an error.
	errorKept, errorSeen bool
}

// isSubject reports whether a branch on o translates a constraint, as opposed
// to looking at a description or at the name of a property.
func isSubject(o *Origin) bool {
	if o.Constraint() == nil || standard.IsAnnotation(o.Name) {
		return false
	}
	return o.Step != AnyKey || !standard.HoldsNamedSchemas(standard.Keyword(o.Parent.Name))
}

// concerns reports whether o is one of the switch's subjects, holds one, or is
// the value of a keyword that is one.
func (sw *Switch) concerns(o *Origin) bool {
	return o.Constraint() != nil && slices.ContainsFunc(sw.Subjects, func(s *Origin) bool {
		return s.Within(o) || s.Step == AnyKey && o.Step == Element && o.Parent == s.Parent
	})
}

func (m *machine) concerned(sw *Switch, marks markSet, kinds markKind) bool {
	return slices.ContainsFunc(marks, func(id int32) bool {
		k := &m.markList[id]
		return k.kind&kinds != 0 && sw.concerns(k.origin)
	})
}

// noteTest records that cond decides a branch, and returns subjects with those
// that cond compares added.
func (fr *frame) noteTest(st *state, in *code.Instr, edge *code.Edge, cond *value, subjects []*Origin) []*Origin {
	marks := fr.taint(cond, compares)
	fr.each(marks, ofOrigin|resultOf|defaulted, func(k mark) {
		switch k.kind {
		case resultOf:
			k.effect.Decides = k.effect.Decides || in.Flags&code.OnlyLogs == 0
		case defaulted:
			fr.testedDefault(st, k.sw, in, cond)
		default:
			k.origin.Use, k.origin.Decides = k.origin.Use|Tested, true
			if k.kind == compares && edge.Switch > 0 && isSubject(k.origin) && k.origin.Kind != sym.Bool && !slices.Contains(subjects, k.origin) {
				subjects = append(subjects, k.origin)
			}
			if k.kind == probes && edge.Switch > 0 && isSubject(k.origin) && k.origin.Kind == sym.String && fr.body.Switches[edge.Switch-1].Chain {
				fr.switchAt(edge.Switch).addArm(k.origin, edge.Arm, false)
			}
		}
	})
	for _, o := range subjects {
		fr.switchAt(edge.Switch).addArm(o, edge.Arm, true)
	}
	return subjects
}

// addArm notes that a case tests o, for a value or only for being empty.
func (sw *Switch) addArm(o *Origin, arm int, forValue bool) {
	sw.arms[o] = appendNew(sw.arms[o], arm)
	if forValue {
		sw.compared = appendNew(sw.compared, o)
	}
	// A chain is a switch only if it tells apart several values of one thing.
	if slices.Contains(sw.compared, o) && (!sw.Chain || len(sw.arms[o]) > 1) {
		sw.Subjects = appendNew(sw.Subjects, o)
	}
}

// asksCollector reports whether the condition in reg asks, within a default, if a
// loss or an error has been noted before.
func (fr *frame) asksCollector(st *state, reg code.Reg, cond *value) bool {
	if !slices.ContainsFunc(st.owed, func(o obligation) bool { return o.excuse&remote == 0 }) {
		return false
	}
	if reg < 0 || fr.defs[reg] == nil || fr.any(cond.marksOrNil(), partOfLoss|countsLoss) {
		return fr.any(cond.marksOrNil(), partOfLoss|countsLoss)
	}
	def := fr.defs[reg]
	if len(def.Args) == 0 || def.Args[0] < 0 {
		return false
	}
	x := def.Args[0]
	switch def.Op {
	case code.OpNot:
		return fr.asksCollector(st, x, st.regs[x])
	case code.OpLookup:
		return st.regs[x].has(func(a alt) bool { return a.kind == ref && !a.obj.global })
	case code.OpEqual:
		return fr.defs[x] != nil && fr.defs[x].Op == code.OpLoad && fr.any(st.regs[x].marksOrNil(), failure)
	}
	return false
}

// noteOverwrite records that a default replaces its subject, which had been carried over.
func (m *machine) noteOverwrite(st *state, pointer *value) {
	for _, r := range st.regions {
		if r.isDefault && r.sw.HasDefault && m.load(st.heap, pointer).marksOrNil().contains(m.marks(mark{kind: passedOn, sw: r.sw})) {
			r.sw.wipes = true
		}
	}
}

// testedDefault notes that a branch depends on what a default produced.
func (fr *frame) testedDefault(st *state, sw *Switch, branch *code.Instr, cond *value) {
	def := (*code.Instr)(nil)
	if reg := branch.Args[0]; reg >= 0 {
		def = fr.defs[reg]
	}
	isFlag := (def == nil || def.Op == code.OpLoad) && cond.has(func(a alt) bool { return a.kind != unknown })
	isTally := sw.HasDefault && fr.testsLength(def) && !cond.marks.contains(fr.marks(mark{kind: chosen, sw: sw}))
	if !st.owes(sw) && (isFlag || isTally) {
		sw.Recorded, sw.Carried = true, true // noted in a loop, and acted on after it
	}
	sw.errorSeen = true
	st.settle(func(o *obligation) bool {
		if o.sw == sw {
			o.excuse &^= remote
			if def != nil && def.Op == code.OpEqual && fr.kindOf(def.Args[0]) == sym.Error && fr.operand(st, def.Args[0], def).nonZero() != canBeFalse {
				o.excuse |= Handled
			}
		}
		return false
	})
}

// testsLength reports whether the instruction compares the length of something.
func (fr *frame) testsLength(test *code.Instr) bool {
	if test == nil || test.Op != code.OpEqual || test.Args[0] < 0 {
		return false
	}
	operand := fr.defs[test.Args[0]]
	return operand != nil && operand.Op == code.OpLen
}

func (fr *frame) switchAt(number int) *Switch {
	at := fr.variant(fr.entry, -number)
	sw := fr.switches[at]
	if sw == nil {
		s := fr.body.Switches[number-1]
		at.fn, at.pos = fr.fn, s.Pos
		sw = &Switch{Switch: s, Path: at.path(), Phase: at.phase, number: number, arms: map[*Origin][]int{}}
		fr.switches[at] = sw
		fr.trace.Switches = append(fr.trace.Switches, sw)
	}
	return sw
}

func (fr *frame) subjectsOf(edge *code.Edge) []*Origin {
	if sw := fr.switches[fr.variant(fr.entry, -edge.Switch)]; sw != nil {
		return sw.Subjects
	}
	return nil
}

// enterRegion follows an edge of a switch into a case or the default.
func (fr *frame) enterRegion(st *state, edge *code.Edge, subjects []*Origin) {
	sw := fr.switches[fr.variant(fr.entry, -edge.Switch)]
	if sw == nil || edge.Enters == code.EntersTest || !sw.Chain && len(subjects) == 0 {
		return
	}
	if edge.Enters == code.EntersCase {
		st.regions = append(slices.Clip(st.regions), region{sw, false})
		return
	}
	refines := slices.ContainsFunc(st.regions, func(r region) bool {
		// Knowing a value's Go type is no case for the value itself.
		return !r.isDefault && r.sw != sw && r.sw.OnType == sw.OnType && slices.ContainsFunc(r.sw.Subjects, func(o *Origin) bool { return slices.Contains(sw.Subjects, o) })
	})
	if len(sw.Subjects) == 0 || refines || sw.Enumerated && len(sw.Missing) == 0 && !sw.HasDefault {
		return
	}
	// This switch takes over from any that handed its subject on. One that only
	// refines does not, from one that has already chosen a fallback.
	st.settle(func(o *obligation) bool {
		fellBack := o.sw.HasDefault && !sw.HasDefault && !fr.inDefaultOf(st, o.sw)
		return o.sw == sw || !fellBack && slices.ContainsFunc(sw.Subjects, o.sw.concerns)
	})
	st.owed = append(slices.Clip(st.owed), obligation{sw: sw, at: fr.scope})
	st.regions = append(slices.Clip(st.regions), region{sw, true})
	for id, v := range st.heap.since(nil) {
		st.heap = st.heap.set(id, v.mapValues(func(v *value) *value { return fr.carriedAlready(st, sw, v) }))
	}
}

// inDefaultOf reports whether the code being run is in the default of sw, or is
// called with what that passed on.
func (fr *frame) inDefaultOf(st *state, sw *Switch) bool {
	return slices.Contains(st.regions, region{sw, true}) || slices.ContainsFunc(st.regs, func(v *value) bool {
		return v.marksOrNil().contains(fr.marks(mark{kind: defaulted, sw: sw})) && fr.concerned(sw, fr.taint(v, quotes), quotes|derives)
	})
}

// carriedAlready marks v if it is the subject, or another switch's translation of
// it, stored before the switch began.
func (m *machine) carriedAlready(st *state, sw *Switch, v *value) *value {
	if v.marks.contains(m.marks(mark{kind: chosen, sw: sw})) {
		return v
	}
	current := m.keep(m.taint(v, quotes), func(k *mark) bool {
		return k.kind&ofOrigin != 0 && (!k.origin.many || st.did.contains(m.marks(mark{kind: stored, origin: k.origin})))
	})
	translated := false
	m.each(v.marks, chosen|defaulted, func(k mark) {
		sameSubject := slices.ContainsFunc(k.sw.Subjects, func(o *Origin) bool { return slices.Contains(sw.Subjects, o) })
		translated = translated || sameSubject && !sw.HasDefault && k.sw.HasDefault && k.sw.OnType == sw.OnType && k.sw.Pos != sw.Pos
	})
	if translated || m.concerned(sw, current, quotes|derives|compares) {
		return v.marked(m.marks(mark{kind: passedOn, sw: sw}))
	}
	return v
}

// leaveRegions drops the regions that an instruction in the given switch is outside.
func (fr *frame) leaveRegions(st *state, number int) {
	if len(st.regions) == 0 || number < 0 {
		return
	}
	st.regions = slices.DeleteFunc(slices.Clone(st.regions), func(r region) bool {
		for n := number; n > 0; n = fr.body.Switches[n-1].Parent {
			if n == r.sw.number {
				return false
			}
		}
		if r.isDefault && !r.sw.HasDefault && st.owes(r.sw) {
			return false // an implied default is all that follows
		}
		fr.leave(st, r)
		return true
	})
}

func (fr *frame) leave(st *state, r region) {
	st.settle(func(o *obligation) bool {
		if r.isDefault && o.sw == r.sw {
			o.excuse |= remote
		}
		return false
	})
}

// produced marks a value that leaves the code being run: by a result, a phi, an
// argument or a store. own is false for a value that the region merely passes by.
func (m *machine) produced(st *state, v *value, own bool) *value {
	if v == nil {
		return nil
	}
	for _, r := range st.regions {
		switch {
		case !own:
		case r.isDefault:
			v = v.marked(m.marks(mark{kind: defaulted, sw: r.sw}))
		default:
			others := m.keep(v.marks, func(k *mark) bool { return k.kind != passedOn || k.sw != r.sw })
			v = &value{v.alts, v.rec, others.union(m.marks(mark{kind: chosen, sw: r.sw}))}
		}
	}
	for _, o := range st.owed {
		if m.concerned(o.sw, m.taint(v, quotes), quotes|derives) {
			v = v.marked(m.marks(mark{kind: passedOn, sw: o.sw}))
		}
	}
	return v
}

// placed is produced for a value that is put in memory. collected says that it
// goes into a field or a collection, where a Degradation counts as recorded.
func (m *machine) placed(st *state, v *value, collected bool) *value {
	v = m.produced(st, v, true)
	m.each(m.taint(v, quotes), ofOrigin, func(k mark) {
		if k.origin.Source == Handle {
			k.origin.Stored = true
			st.did = st.did.union(m.marks(mark{kind: stored, origin: k.origin}))
		}
	})
	if collected && len(st.owed) > 0 {
		m.recorded(st, false, v)
	}
	return v
}

// closeSwitches keeps the switches that have a subject, and holds against each
// an error that it stored and nobody looked at.
func (m *machine) closeSwitches() {
	m.trace.Switches = slices.DeleteFunc(m.trace.Switches, func(sw *Switch) bool { return len(sw.Subjects) == 0 })
	for _, sw := range m.trace.Switches {
		if sw.errorKept && !sw.errorSeen {
			(&obligation{sw: sw}).unanswered()
		}
	}
}

// judgeSwitches sees what became of each switch in an artifact.
func (m *machine) judgeSwitches(h heap, artifact *value) {
	if len(m.trace.Switches) == 0 {
		return
	}
	w := walker{machine: m, heap: h, bindings: true, visit: func(v *value) {
		m.each(v.marks, chosen|defaulted|passedOn, func(k mark) {
			k.sw.Decides = k.sw.Decides || k.kind == chosen || k.kind == defaulted && k.sw.HasDefault
			k.sw.Carried = k.sw.Carried || k.kind == passedOn
		})
		held := m.only(m.taint(v, quotes), quotes|derives)
		for _, sw := range m.trace.Switches {
			if sw.wipes || v.marks.contains(m.marks(mark{kind: chosen, sw: sw})) {
				continue
			}
			m.each(held, ofOrigin, func(k mark) {
				if !sw.concerns(k.origin) {
					return
				}
				isPart := slices.ContainsFunc(sw.Subjects, func(s *Origin) bool { return s.many && s.Parent == k.origin.Parent })
				sw.Carried = sw.Carried || !isPart
				sw.Decides = sw.Decides || sw.skips
			})
		}
	}}
	w.value(artifact)
}
