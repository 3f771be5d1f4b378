package defaults

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/notices"
)

// A Switch is a switch, in one calling context, that branches on the handle's
// schemas or constraints.
type Switch struct {
	code.Switch
	Path  site.Path
	Phase site.Phase
	// Preset is set on a guard, to the schema type that it returns when its test fails:
	//
	//	if !ok { return &Schema{Type: "string"} }
	Preset string
	// Tags lists the parts of the handle that it branches on.
	Tags []*origin.Origin
	// TestsForm is set if it tells its tags apart only by type assertions.
	TestsForm bool
	// Decides is set if a case or the default makes something that is in the artifact.
	Decides bool
	// Carried is set if the tag itself is in the artifact even when no case matches.
	Carried bool
	// Recorded is set if some path through the default records a Degradation.
	Recorded bool
	// Unanswered has an entry for each kind of path through the default that neither records
	// a Degradation nor fails. The entry is 0 if the path has no excuse.
	Unanswered []Excuse

	number   int
	arms     map[*origin.Origin][]int // the cases that test each input
	compared []*origin.Origin         // the inputs that one of those compares with a value
	skips    bool                     // its default goes on to the next round of a loop
	wipes    bool                     // its default overwrites the tag
	// errorKept is set if its default stores an error, and errorSeen if what the
	// default made is ever tested, or gets out as an error.
	errorKept, errorSeen bool
	branches             []*site.Site
	// told lists the notices on the paths through its default, and quoted those with its tag.
	told, quoted []*notices.Notice
}

func (sw *Switch) String() string { return sw.Path.Last().String() }

// CoversEveryConstant reports whether its tag's type has constants, and each has a case.
func (sw *Switch) CoversEveryConstant() bool { return sw.Enumerated && len(sw.Missing) == 0 }

// canBeTag reports whether a branch on o translates a constraint, as opposed to
// looking at a description or at the name of a property.
func canBeTag(o *origin.Origin) bool {
	if handle.Constraint(o) == nil || standard.IsAnnotation(o.Name) {
		return false
	}
	return o.Step != origin.AnyKey || !standard.HoldsNamedSchemas(standard.Keyword(o.Parent.Name))
}

// guardsType reports whether a guard that tests o falls back to a preset schema type.
// "object" is none: it is what a tool without parameters has.
func guardsType(preset string, o *origin.Origin) bool {
	return standard.Keyword(o.Name) == "type" && !slices.Contains(sym.Words(preset), "object")
}

// isLone reports whether it is a single if statement, a test of a table or a guard. All the
// code after that is its one case.
func (sw *Switch) isLone() bool { return sw.Table || sw.Preset != "" }

// concerns reports whether o is one of the switch's tags, or a schema that holds one. In
// for k, v := range s { switch k { … } }, it also concerns v.
func (sw *Switch) concerns(o *origin.Origin) bool {
	return handle.Constraint(o) != nil && slices.ContainsFunc(sw.Tags, func(tag *origin.Origin) bool {
		isItsValue := tag.Step == origin.AnyKey && o.Step == origin.Element && o.Parent == tag.Parent
		return isItsValue || tag.Within(o)
	})
}

func (sw *Switch) sharesTagWith(other *Switch) bool {
	return slices.ContainsFunc(sw.Tags, func(tag *origin.Origin) bool { return slices.Contains(other.Tags, tag) })
}

// addArm notes that a case tests o, for a value or only for being empty.
func (sw *Switch) addArm(o *origin.Origin, arm int, forValue bool) {
	sw.arms[o] = listset.Add(sw.arms[o], arm)
	if forValue {
		sw.compared = listset.Add(sw.compared, o)
	}
	// A chain is a switch only if it tells apart several values of one thing.
	if slices.Contains(sw.compared, o) && (!sw.Chain || len(sw.arms[o]) > 1) {
		sw.Tags = listset.Add(sw.Tags, o)
	}
}

// holdsTag reports whether the labels show a value to carry something that the switch concerns.
func (k *tracker) holdsTag(sw *Switch, labels memory.Labels) bool {
	return k.mem.Taints.Some(labels, func(t memory.Taint) bool { return t.How.Carries() && sw.concerns(t.Origin) })
}

// listenForSwitches finds the switches, and the part of one that a path is in.
func (k *tracker) listenForSwitches(t *interp.Observer) {
	t.Test.Listen(k.test)
	t.Take.Listen(k.take)
	t.Before.Listen(func(s *interp.Step) { k.leaveRegions(s.Frame, s.State, s.Instr.Switch) })
	t.After.Listen(k.lookup)
	t.Jump.Listen(k.jump)
	t.Transfer.Listen(k.produce)
	t.Store.Listen(k.overwrite)
}

// lookup makes a switch of table[key], where nothing tests whether the key is there. No path
// takes its default, so it is judged by what the whole function does with the key.
func (k *tracker) lookup(s *interp.Step) {
	number := s.Instr.Switch
	if s.Instr.Op != code.OpLookup || number == 0 || !s.Frame.Body.Switches[number-1].Untested {
		return
	}
	if s.Args[1].Constant() != nil || !s.Frame.IsTableLookup(s.State.Heap, s.Args[0]) {
		return
	}
	for o := range k.mem.Tainting(k.mem.Taint(s.Args[1], memory.Verbatim), memory.Derived) {
		if canBeTag(o) {
			sw := k.switchAt(s.Frame, number)
			sw.addArm(o, 1, true)
			sw.TestsForm = false
			s.Label(0, k.lookedUp.Label(sw))
		}
	}
}

// switchAt returns the frame's switch with that number, making it if need be.
func (k *tracker) switchAt(fr *interp.Frame, number int) *Switch {
	at := fr.Entry.Variant(site.Switch, number)
	if k.switches[at] == nil {
		s := fr.Body.Switches[number-1]
		at.Func, at.Pos = fr.Func, s.Pos
		// A constant such as TypeUnspecified stands for no value, and so needs no case.
		s.Missing = listset.Without(s.Missing, func(name string) bool { return strings.HasSuffix(strings.ToLower(name), "unspecified") })
		k.switches[at] = &Switch{Switch: s, Preset: handle.PresetType(s), Path: at.Path(), Phase: at.Phase, TestsForm: true, number: number, arms: map[*origin.Origin][]int{}}
		k.Switches = append(k.Switches, k.switches[at])
	}
	return k.switches[at]
}

func (k *tracker) test(e interp.Test) {
	if e.N == 0 {
		k.compared = nil
	}
	// cmp.Or and its like only pick the fallback. Any other branch may be the missing test.
	if isOfEntry := k.lookedUp.Any(e.Cond.LabelsOrNil()); !isOfEntry || !picksValue(e.Frame.Func) {
		for t := range k.mem.Taints.In(e.Cond.LabelsOrNil()) {
			k.tested[t.Origin] = k.tested[t.Origin] || t.How == memory.Compared || isOfEntry
		}
	}
	number := e.Edge.Switch
	if number == 0 {
		return
	}
	s := e.Frame.Body.Switches[number-1]
	if !handle.Translates(s) {
		return
	}
	for t := range k.mem.Taints.In(k.mem.Taint(e.Cond, memory.Compared)) {
		switch o := t.Origin; {
		case !canBeTag(o):
		case len(s.Presets) > 0 && !guardsType(handle.PresetType(s), o):
		case t.How == memory.Compared && o.Kind != sym.Bool:
			k.compared = listset.Add(k.compared, o)
		case t.How == memory.Mentioned && s.Table:
			k.compared = listset.Add(k.compared, o) // the entry is tested for being empty
		case t.How == memory.Mentioned && o.Kind == sym.String && s.Chain:
			k.switchAt(e.Frame, number).addArm(o, e.Edge.Arm, false)
		}
	}
	for _, o := range k.compared {
		sw := k.switchAt(e.Frame, number)
		sw.addArm(o, e.Edge.Arm, true)
		sw.branches = listset.Add(sw.branches, e.Frame.Site(e.Branch))
		sw.TestsForm = sw.TestsForm && (sw.OnType || e.Frame.DefBy(e.Branch.Args[e.N], code.OpAssert) != nil)
	}
}

// picksValue reports whether a function does nothing but choose among its arguments.
func picksValue(fn *code.Func) bool {
	computes := func(in *code.Instr) bool {
		return !slices.Contains([]code.Op{code.OpEqual, code.OpNot, code.OpLen, code.OpBranch, code.OpReturn, code.OpRunDefers, code.OpLookup, code.OpLoad}, in.Op)
	}
	translates := func(s code.Switch) bool { return !s.Untested && handle.Translates(s) }
	return known.IsModel(fn.Name) || fn.Body.Find(computes) == nil && !slices.ContainsFunc(fn.Body.Switches, translates)
}

// take follows an edge of a switch into a case or the default.
func (k *tracker) take(e interp.Take) {
	if e.Edge.Switch == 0 {
		return
	}
	sw := k.switches[e.Frame.Entry.Variant(site.Switch, e.Edge.Switch)]
	if sw == nil {
		return
	}
	if comparesTag := sw.Chain || sw.Searches || len(k.compared) > 0; !comparesTag {
		return
	}
	// The test that leads into a default may itself show that there is nothing to lose.
	showsEmpty := func(c memory.Condition) bool {
		// If it shows a loop's key to be one keyword, that is left out by name, which package keywords sees.
		isNew := slices.Contains(sw.Tags, c.Origin) && !slices.Contains(e.Before, c)
		return isNew && (c.IsEmptiness() || c.NamesKey())
	}
	switch {
	case e.Edge.Enters == code.EntersCase:
		k.enter(e.State, region{sw, false})
	case e.Edge.Enters == code.EntersDefault && !slices.ContainsFunc(e.State.Conditions, showsEmpty):
		k.enterDefault(e, sw)
	}
}

func (k *tracker) enterDefault(e interp.Take, sw *Switch) {
	st := e.State
	// A switch inside a case for the same tag only refines that case. Knowing a
	// value's Go type, though, is no case for the value itself.
	refines := slices.ContainsFunc(k.regions.Get(st), func(r region) bool {
		sameKind := r.sw != sw && r.sw.OnType == sw.OnType
		return sameKind && !r.isDefault && r.sw.sharesTagWith(sw)
	})
	exhaustive := sw.CoversEveryConstant() && (!sw.HasDefault || sw.Table)
	if len(sw.Tags) == 0 || refines || exhaustive {
		return
	}
	// A default that hands its tag to this switch leaves the answer to it. But in
	//
	//	switch t { ...; default: out = Any }
	//	switch t { case "array": ... }
	//
	// the first has already chosen a fallback, which the second does not undo.
	k.settle(&st.Env, func(o *obligation) bool {
		fellBack := o.sw.HasDefault && !sw.HasDefault && !k.inDefaultOf(st, o.sw)
		return o.sw == sw || !fellBack && slices.ContainsFunc(sw.Tags, o.sw.concerns)
	})
	k.owed.Set(&st.Env, append(slices.Clip(k.owed.Get(&st.Env)), obligation{sw: sw, at: e.Frame.Scope}))
	k.enter(st, region{sw, true})
	k.mem.MapHeap(&st.Heap, nil, func(v *memory.Value) *memory.Value {
		if k.carriedAlready(st, sw, v) {
			return v.Labelled(k.passedOn.Label(sw))
		}
		return v
	})
}

// inDefaultOf reports whether the code being run is in the default of sw, or is
// called with what that passed on.
func (k *tracker) inDefaultOf(st *interp.State, sw *Switch) bool {
	return slices.Contains(k.regions.Get(st), region{sw, true}) || slices.ContainsFunc(st.Regs, func(v *memory.Value) bool {
		return k.defaulted.Has(v.LabelsOrNil(), sw) && k.holdsTag(sw, k.mem.Taint(v, memory.Verbatim))
	})
}

// carriedAlready reports whether v, which was stored before the switch began, is its tag or
// what another switch made of that tag. The cases then only refine what is already there.
func (k *tracker) carriedAlready(st *interp.State, sw *Switch, v *memory.Value) bool {
	// The parts of a decoded schema inherit its labels, which would make any of them the tag.
	isDecoded := func(a memory.Alt) bool { return a.Copied != nil && !slices.Contains(sw.Tags, a.Origin) }
	isOfCopy := v.Has(isDecoded) || v.Record != nil && v.Record.Base.Has(isDecoded)
	if isOfCopy || k.chosen.Has(v.Labels, sw) {
		return false
	}
	isTag := k.mem.Taints.Some(k.mem.Taint(v, memory.Verbatim), func(t memory.Taint) bool {
		// An element that an earlier round stored is not this round's.
		isCurrent := !t.Origin.Many || k.usage.StoredNow(st, t.Origin)
		return t.How <= memory.Compared && isCurrent && sw.concerns(t.Origin)
	})
	translates := func(other *Switch) bool {
		answersForAll := other.HasDefault && !sw.HasDefault && other.OnType == sw.OnType
		return answersForAll && other.Pos != sw.Pos && other.sharesTagWith(sw)
	}
	return isTag || k.chosen.Some(v.Labels, translates) || k.defaulted.Some(v.Labels, translates)
}
