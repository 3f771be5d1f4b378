// Package defaults tracks the switches that translate a handle's constraints, and
// the Degradations that answer for their defaults.
//
// A path that enters a default takes on an obligation. In
//
//	switch s.Type {
//	case "string":
//		out.Type = String
//	default:
//		lost = append(lost, Degradation{...})
//	}
//
// the obligation is met when the Degradation is appended. It would also be met by
// returning an error, or by passing s.Type on. One that is still open when the
// round of its loop ends, or the traced function returns, is unanswered.
package defaults

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/track/notices"
	"github.com/adaptlint/adaptlint/internal/track/usage"
)

// A Result is what the tracker saw.
type Result struct {
	// Switches lists those that branch on the handle's schemas or constraints.
	Switches []*Switch
	Losses   []*Loss

	answered map[*origin.Origin]bool
	tested   map[*origin.Origin]bool // some branch depends on what it is
	chosen   *memory.Family[*Switch]
}

// Answered reports whether a Degradation is made where o is known to be set, as in
// if h.OutputSchema != nil { lost = append(lost, …) }.
func (r *Result) Answered(o *origin.Origin) bool { return r.answered[o] }

// ChosenBy returns the tags of the switches whose cases produced a value with the labels.
func (r *Result) ChosenBy(labels memory.Labels) (tags []*origin.Origin) {
	for sw := range r.chosen.In(labels) {
		tags = append(tags, sw.Tags...)
	}
	return tags
}

type tracker struct {
	*Result
	mem     *memory.Space
	usage   *usage.Result
	notices *notices.Result

	fallible bool // the traced function returns an error
	switches map[*site.Site]*Switch
	losses   map[*site.Site]*Loss
	compared []*origin.Origin // the tags that the branch being run has compared so far

	// These are labels. defaulted is on a value that a default made, as chosen is on one that
	// a case made. passedOn is on the tag itself, where a default keeps it: out.Type = s.Type.
	defaulted, passedOn *memory.Family[*Switch]
	// lookedUp is on an entry of a table that is taken without a test.
	lookedUp *memory.Family[*Switch]
	// partOf is on a Degradation, on what is made from one, and on a path that has made one.
	// counts is on len(lost).
	partOf *memory.Family[lossPart]
	counts *memory.Family[*Loss]
	// picked is on lost[0].
	picked *memory.Family[*Loss]

	owed    interp.Slot[obligations]
	regions interp.FrameSlot[[]region]
}

// Track returns the result, which the run fills in.
func Track(t *interp.Observer, uses *usage.Result, told *notices.Result) *Result {
	l := t.Mem.Labeler
	k := &tracker{
		Result: &Result{answered: map[*origin.Origin]bool{}, tested: map[*origin.Origin]bool{}, chosen: memory.NewFamily[*Switch](l, "case of", memory.Control)},
		mem:    t.Mem, usage: uses, notices: told, fallible: t.Request.Fallible,
		switches: map[*site.Site]*Switch{}, losses: map[*site.Site]*Loss{},
		defaulted: memory.NewFamily[*Switch](l, "default of", memory.Control),
		passedOn:  memory.NewFamily[*Switch](l, "passed by", 0),
		lookedUp:  memory.NewFamily[*Switch](l, "entry of", 0),
		partOf:    memory.NewFamily[lossPart](l, "degradation", 0),
		counts:    memory.NewFamily[*Loss](l, "counts", 0),
		picked:    memory.NewFamily[*Loss](l, "one of", 0),
		owed:      interp.NewSlot(t, interp.Lattice[obligations]{Join: obligations.join, Apart: obligations.differ, Resume: obligations.resume}),
		regions:   interp.NewFrameSlot(t, interp.Lattice[[]region]{Join: listset.Union[region]}),
	}
	k.listenForSwitches(t)
	k.listenForLosses(t) // a Degradation must be seen to get out before that meets an obligation
	k.listenForAnswers(t)
	trackLists(k, t)
	t.Escape.Listen(k.judge)
	t.End.Listen(func(*interp.Final) { k.close() })
	return k.Result
}

// close finishes the result, once the trace has run. It keeps the switches that have a tag.
// A default whose error is stored and never looked at turns out to be unanswered, and so
// does one whose log line runs whether or not the default does.
func (r *Result) close() {
	r.Switches = slices.DeleteFunc(r.Switches, func(sw *Switch) bool { return len(sw.Tags) == 0 })
	for _, sw := range r.Switches {
		if errorIsIgnored := sw.errorKept && !sw.errorSeen; errorIsIgnored || sw.Untested && !r.looksAfter(sw) {
			sw.Unanswered = listset.Add(sw.Unanswered, 0)
		}
		for i := range sw.Unanswered {
			if !slices.ContainsFunc(sw.told, sw.isToldBy) {
				sw.Unanswered[i] &^= Logged
			}
		}
	}
	for _, loss := range r.Losses {
		loss.close()
	}
}

// looksAfter reports whether the code may deal with the keys that table[key] misses: there
// are none, some branch depends on the key, or a Degradation tells of it.
func (r *Result) looksAfter(sw *Switch) bool {
	isSeenTo := func(tag *origin.Origin) bool {
		return r.tested[tag] || slices.ContainsFunc(r.Losses, func(loss *Loss) bool { return slices.Contains(loss.About, tag) })
	}
	return sw.CoversEveryConstant() || slices.ContainsFunc(sw.Tags, isSeenTo)
}

// judge finds in an artifact the values that each switch has chosen, and the tags that got past one.
func (k *tracker) judge(e *interp.Escape) {
	if e.Artifact == nil || len(k.Switches) == 0 {
		return
	}
	w := memory.Walker{Space: k.mem, Heap: e.State.Heap, Bindings: true, Visit: func(v *memory.Value) {
		for o := range k.mem.Tainting(k.mem.Taint(v, memory.Verbatim), memory.Derived) {
			k.judgeHeld(v, o)
		}
		for _, sw := range k.Switches {
			isChosen := k.chosen.Has(v.Labels, sw) || k.lookedUp.Has(v.Labels, sw)
			sw.Decides = sw.Decides || isChosen || sw.HasDefault && k.defaulted.Has(v.Labels, sw)
			isPassedOn := k.passedOn.Has(v.Labels, sw)
			sw.Carried = sw.Carried || isPassedOn || !sw.HasDefault && k.copiesTag(v.Record, sw)
		}
	}}
	w.Walk(e.Artifact)
}

// copiesTag reports whether r, which may be nil, is a map that has the tag as one of all the
// entries of a schema. The cases then only refine it:
//
//	for key, v := range schema { out[key] = v }
//	switch list := schema["type"].(type) { case []any: out["type"] = list[0] }
func (k *tracker) copiesTag(r *memory.Record, sw *Switch) bool {
	return r != nil && slices.ContainsFunc(sw.Tags, func(tag *origin.Origin) bool {
		isItsKey := func(key *origin.Origin) bool { return key.Step == origin.AnyKey && key.Parent == tag.Parent }
		isItsValue := func(v *origin.Origin) bool { return v.Step == origin.Element && v.Parent == tag.Parent }
		isCopy := slices.ContainsFunc(r.Keys.Origins(), isItsKey) && slices.ContainsFunc(r.Rest.Origins(), isItsValue)
		return tag.Step == origin.Key && isCopy && k.mem.MayBeKey(r.Keys, tag.Name)
	})
}

// judgeHeld notes that v, in an artifact, holds o, and so carries over the tags in o.
func (k *tracker) judgeHeld(v *memory.Value, o *origin.Origin) {
	for _, sw := range k.Switches {
		if sw.wipes || k.chosen.Has(v.Labels, sw) || !sw.concerns(o) {
			continue
		}
		if sw.isLone() && !sw.Untested && slices.Contains(sw.Tags, o) {
			continue // it may have got there past the case
		}
		// One element of a list says nothing of the element that met the default.
		isSibling := !sw.Untested && slices.ContainsFunc(sw.Tags, func(tag *origin.Origin) bool { return tag.Many && tag.Parent == o.Parent })
		sw.Carried = sw.Carried || !isSibling
		sw.Decides = sw.Decides || sw.skips
	}
}
