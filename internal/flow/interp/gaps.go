package interp

import (
	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Gap records that the aspects, if there are any, are unknown from here on.
func (p Point) Gap(aspects gaps.Aspect, reason string) { p.gapIn("", aspects, reason) }

func (p Point) gapIn(callee sym.Name, aspects gaps.Aspect, reason string) {
	p.gaps.Add(gaps.Gap{At: p.At, Callee: callee, Reason: reason, Aspects: aspects})
}

// Exposure returns what becomes unknown if the values go to code that is not followed.
func (in *interpreter) Exposure(h memory.Heap, values ...*memory.Value) gaps.Aspect {
	var aspects gaps.Aspect
	w := memory.Walker{Space: in.Mem, Heap: h, Holdings: true}
	w.Visit = func(v *memory.Value) {
		if v.Has(isWritableHandleMemory) {
			aspects |= gaps.OfMemory
		}
		for o := range in.Mem.Tainting(in.Mem.Taint(v, memory.Verbatim), memory.Derived) {
			if in.policy.Tracked(o) {
				aspects |= gaps.OfData
			}
		}
		w.Done = aspects == gaps.OfMemory|gaps.OfData
	}
	w.Walk(values...)
	return aspects
}

// SharesDirectly reports whether the values reach the handle's memory other than
// through an interface. What a library is given in an interface it can only hand back
// in one.
func (in *interpreter) SharesDirectly(h memory.Heap, values ...*memory.Value) (shares bool) {
	w := memory.Walker{Space: in.Mem, Heap: h, NoInterfaces: true, Visit: func(v *memory.Value) {
		shares = shares || v.Without(memory.Alt.InInterface).Has(isWritableHandleMemory)
	}}
	w.Walk(values...)
	return shares
}

func isWritableHandleMemory(a memory.Alt) bool {
	switch {
	case a.IsFrom(origin.Alias):
		return true
	case !a.IsHandleMemory():
		return false
	case a.IsRef():
		return true
	}
	isString := a.Dynamic != nil && a.Dynamic.ID == "string"
	return a.Origin.Kind.Shares() && !isString
}
