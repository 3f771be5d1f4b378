package interp

import (
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Gap is a place where the trail ends.
type Gap struct {
	At     *site.Site // nil if it is the whole function
	Path   site.Path
	Callee sym.Name // what is called there and not entered, if it is known
	// Input is what is called there, if that came from outside, and Method its method.
	Input   *memory.Origin
	Method  string
	Reason  string
	Aspects Aspect
	Phase   site.Phase
	Stack   string // of adaptlint itself, if it panicked there
}

// An Aspect is a set of the things that a gap leaves unknown.
type Aspect uint8

// The aspects.
const (
	OfEffects Aspect = 1 << iota // what the code does to the world
	OfMemory                     // whether the handle is written
	OfData                       // what becomes of the inputs that [Policy.Tracked] picks
	OfResult                     // what is returned

	OfEverything = OfEffects | OfMemory | OfData | OfResult
)

func (a Aspect) String() string {
	var names []string
	for i, name := range []string{"effects", "memory", "data", "result"} {
		if a&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// Gaps lists the gaps of a trace, in the order in which they were met.
type Gaps struct {
	List []Gap
	// Incomplete is set if the trace was cut short, so that what it lacks proves nothing.
	Incomplete bool

	seen       map[gapKey]bool
	overBudget bool
}

type gapKey struct {
	at      *site.Site
	reason  string
	aspects Aspect
}

func (g *Gaps) cutShort(gap Gap) {
	gap.Aspects = OfEverything
	g.List, g.Incomplete = append(g.List, gap), true
}

// Gap records that the aspects, if there are any, are unknown from here on.
func (p Point) Gap(aspects Aspect, reason string) { p.gapIn("", aspects, reason) }

func (p Point) gapIn(callee sym.Name, aspects Aspect, reason string) {
	p.leave(Gap{Callee: callee, Reason: reason, Aspects: aspects})
}

// leave records a gap at the point.
func (p Point) leave(gap Gap) {
	g, key := &p.Gaps, gapKey{p.At, gap.Reason, gap.Aspects}
	if gap.Aspects == 0 || g.seen[key] {
		return
	}
	if g.seen == nil {
		g.seen = map[gapKey]bool{}
	}
	g.seen[key] = true
	gap.At, gap.Path, gap.Phase = p.At, p.At.Path(), p.At.Phase
	g.List = append(g.List, gap)
	p.Events.Gap.Emit(gap)
}

// Exposure returns what becomes unknown if the values go to code that is not followed.
func (in *Interpreter) Exposure(h memory.Heap, values ...*memory.Value) Aspect {
	var aspects Aspect
	w := memory.Walker{Space: in.Mem, Heap: h, Holdings: true}
	w.Visit = func(v *memory.Value) {
		if v.Has(isWritableHandleMemory) {
			aspects |= OfMemory
		}
		for o := range in.Mem.Tainting(in.Mem.Taint(v, memory.Verbatim), memory.Derived) {
			if in.Policy.Tracked(o) {
				aspects |= OfData
			}
		}
		w.Done = aspects == OfMemory|OfData
	}
	w.Walk(values...)
	return aspects
}

// SharesDirectly reports whether the values reach the handle's memory other than
// through an interface. What a library is given in an interface it can only hand back
// in one.
func (in *Interpreter) SharesDirectly(h memory.Heap, values ...*memory.Value) (shares bool) {
	w := memory.Walker{Space: in.Mem, Heap: h, NoInterfaces: true, Visit: func(v *memory.Value) {
		shares = shares || v.Without(memory.Alt.InInterface).Has(isWritableHandleMemory)
	}}
	w.Walk(values...)
	return shares
}

func isWritableHandleMemory(a memory.Alt) bool {
	switch {
	case a.IsFrom(memory.Alias):
		return true
	case !a.IsHandleMemory():
		return false
	case a.IsRef():
		return true
	}
	isString := a.Dynamic != nil && a.Dynamic.ID == "string"
	return a.Origin.Kind.Shares() && !isString
}
