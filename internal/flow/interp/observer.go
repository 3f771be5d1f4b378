package interp

import (
	"github.com/adaptlint/adaptlint/internal/flow/event"
	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
)

// An Observer is all that a tracker gets of a trace.
//
// A listener may label the values and the path that an event shows it, set its own slots,
// and leave a gap. It cannot change what the interpreter runs or what a value is: that is
// for the [Policy]. It must not keep the event.
//
// An event may come many times for one site, since loops run to a fixed point and some
// paths are kept apart.
type Observer struct {
	Mem     *memory.Space
	Request *Request

	// Before announces each instruction, and After each that has run and does not end its block.
	Before, After event.Of[*Step]

	// Select announces the reading of a field, an entry or a getter of an input.
	Select event.Of[memory.Selection]
	// Variable announces the use of a package variable.
	Variable event.Of[VariableUse]
	// Transfer announces a value that is passed, returned or stored.
	Transfer event.Of[*Transfer]
	// Store announces *p = v, m[k] = v and delete(m, k), before they happen.
	Store event.Of[*Store]
	// Write announces any change of memory that others can see, by a library too.
	Write event.Of[Write]
	// Escape announces values that go beyond the traced code.
	Escape event.Of[*Escape]

	// Test announces a condition of a branch, Assume what a path learns from the answer,
	// and Take the edge that the path then takes.
	Test   event.Of[Test]
	Assume event.Of[Assumption]
	Take   event.Of[Take]
	// Jump announces a path that leaves a block.
	Jump event.Of[Jump]
	// Round announces the start and the end of one run of a loop's body.
	Round event.Of[Round]

	// Call announces a call of anything but a known library, and Leave how it ended, if its
	// code was run.
	Call  event.Of[*Invocation]
	Leave event.Of[Completion]
	// Library announces a call of a function that is known from the tables.
	Library event.Of[*LibraryCall]
	// Traverse announces a library's going through a whole value, as json.Marshal does.
	Traverse event.Of[*Traversal]
	// Sync announces a go statement, and the operations by which goroutines wait for each other.
	Sync event.Of[Sync]

	// Return announces a return to a caller outside the traced code.
	Return event.Of[Return]
	// End announces that nothing more will run.
	End event.Of[*Final]

	in    *interpreter
	slots int // how many have been registered
}

// Gaps returns the gaps that have been left so far.
func (o *Observer) Gaps() []gaps.Gap { return o.in.gaps.SoFar() }

// A Moment is one path at one site: where an event happens.
type Moment struct {
	Mem   *memory.Space
	State *State
	At    *site.Site

	in *interpreter
}

// Gap records that the aspects are unknown from here on.
func (m Moment) Gap(aspects gaps.Aspect, reason string) { m.point().Gap(aspects, reason) }

// Exposure returns what would become unknown if the values went to code that is not followed.
func (m Moment) Exposure(values ...*memory.Value) gaps.Aspect {
	return m.in.Exposure(m.State.Heap, values...)
}

// Depth returns how many functions are running.
func (m Moment) Depth() int { return len(m.in.stack) }

// LabelContent labels the struct that pointer refers to, or the content of a map.
func (m Moment) LabelContent(pointer *memory.Value, labels memory.Labels) {
	m.point().Grow(pointer, func(old *memory.Value) *memory.Value { return old.Labelled(labels) })
}

func (m Moment) point() Point { return Point{m.in, m.State, m.At} }

func (p Point) moment() Moment { return Moment{p.Mem, p.State, p.At, p.interpreter} }

// A Labelling collects the changes that listeners want in the labels of an event's value.
// They are made once all listeners have run, so each sees the value as it was.
type Labelling struct{ added, removed memory.Labels }

// Label adds labels to the value.
func (l *Labelling) Label(labels memory.Labels) { l.added = l.added.Union(labels) }

// Unlabel takes labels off the value, unless they are also added.
func (l *Labelling) Unlabel(labels memory.Labels) { l.removed = l.removed.Union(labels) }

// Applied returns v with the changes so far.
func (l *Labelling) Applied(v *memory.Value) *memory.Value {
	return v.Unlabelled(l.removed).Labelled(l.added)
}
