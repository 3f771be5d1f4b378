package defaults

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
)

// A region is a case or default that the current function is in.
type region struct {
	sw        *Switch
	isDefault bool
}

func (k *tracker) enter(st *interp.State, r region) {
	k.regions.Set(st, append(slices.Clip(k.regions.Get(st)), r))
}

func (k *tracker) jump(j interp.Jump) {
	if j.To == nil {
		for _, r := range k.regions.Get(j.State) {
			k.leave(j.State, r)
		}
		return
	}
	if j.To.Each {
		for _, r := range k.regions.Get(j.State) {
			r.sw.skips = r.sw.skips || r.isDefault && r.sw.HasDefault
		}
	}
	k.leaveRegions(j.Frame, j.State, j.To.Instrs[0].Switch)
}

// leaveRegions drops the regions that the path has left, given the number of the innermost
// switch around its next instruction.
func (k *tracker) leaveRegions(fr *interp.Frame, st *interp.State, number int) {
	regions := k.regions.Get(st)
	if len(regions) == 0 || number < 0 {
		return
	}
	k.regions.Set(st, slices.DeleteFunc(slices.Clone(regions), func(r region) bool {
		for n := number; n > 0; n = fr.Body.Switches[n-1].Parent {
			if n == r.sw.number {
				return false
			}
		}
		if r.isDefault && !r.sw.HasDefault && k.owes(&st.Env, r.sw) {
			return false // an implied default is all that follows
		}
		k.leave(st, r)
		return true
	}))
}

func (k *tracker) leave(st *interp.State, r region) {
	k.amend(&st.Env, func(o *obligation) { o.left = o.left || r == region{o.sw, true} })
}

// produce labels a value with the case or default that makes it. One that holds the tag of an
// unanswered default is labelled as passing that tag on.
func (k *tracker) produce(e *interp.Transfer) {
	for _, r := range k.regions.Get(e.State) {
		switch {
		case e.To == interp.PassingBy:
		case r.isDefault:
			e.Label(k.defaulted.Label(r.sw))
		default:
			e.Unlabel(k.passedOn.Select(e.Value.Labels, func(sw *Switch) bool { return sw == r.sw }))
			e.Label(k.chosen.Label(r.sw))
		}
	}
	for _, o := range k.owed.Get(&e.State.Env) {
		if k.holdsTag(o.sw, k.mem.Taint(e.Value, memory.Verbatim)) {
			e.Label(k.passedOn.Label(o.sw))
		}
	}
}

// overwrite records that a default replaces a tag which had been copied before the switch:
//
//	out.Type = s.Type
//	switch s.Type { …; default: out.Type = "string" }
func (k *tracker) overwrite(a *interp.Store) {
	if a.Op != interp.Assigns || a.Map != nil && a.Key.Constant() == nil {
		return
	}
	for _, r := range k.regions.Get(a.State) {
		if r.isDefault && r.sw.HasDefault && k.passedOn.Has(k.mem.Load(a.State.Heap, a.Pointer).LabelsOrNil(), r.sw) {
			r.sw.wipes = true
		}
	}
}
