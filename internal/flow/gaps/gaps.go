// Package gaps keeps the places where a trace could not go on.
//
// A call of an unknown function, a use of reflection or a budget that runs out leaves a
// [Gap]. A rule that finds no fault gives the verdict unproven, and not pass, if some gap
// has the [Aspect] that the rule is about.
package gaps

import (
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Gap is a place where the trail ends.
type Gap struct {
	At     *site.Site // nil if it is the whole function
	Path   site.Path
	Callee sym.Name // what is called there and not entered, if it is known
	// Input is what is called there, if that came from outside.
	Input   *origin.Origin
	Reason  string
	Aspects Aspect
	Phase   site.Phase
	Stack   string // of adaptlint itself, if it panicked there
}

// An Aspect is a set of the things that a gap leaves unknown.
type Aspect uint8

// The aspects.
const (
	OfEffects Aspect = 1 << iota // what the code does, since some ran unseen
	OfMemory                     // whether the handle is written
	OfData                       // what becomes of the handle's schemas and constraints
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

// A List owns the gaps of one trace. The interpreter and the trackers add to it, and
// nothing takes from it.
type List struct {
	// Incomplete is set if the trace was cut short, so that what it lacks proves nothing.
	Incomplete bool

	all  []Gap
	seen map[key]bool
}

type key struct {
	at      *site.Site
	reason  string
	aspects Aspect
}

// Add adds a gap, unless it has no aspects or a loop has been there before.
func (l *List) Add(gap Gap) {
	k := key{gap.At, gap.Reason, gap.Aspects}
	if gap.Aspects == 0 || l.seen[k] {
		return
	}
	if l.seen == nil {
		l.seen = map[key]bool{}
	}
	l.seen[k] = true
	if gap.At != nil {
		gap.Path, gap.Phase = gap.At.Path(), gap.At.Phase
	}
	l.all = append(l.all, gap)
}

// CutShort adds a gap after which code that could run was not run at all.
func (l *List) CutShort(gap Gap) {
	gap.Aspects, l.Incomplete = OfEverything, true
	l.Add(gap)
}

// SoFar returns the gaps that have been added.
func (l *List) SoFar() []Gap { return l.all }

// Close returns the gaps in the order in which they were met. Each lacks the aspects that
// irrelevant returns for it, unless it is one at which the trace was cut short.
func (l *List) Close(irrelevant func(Gap) Aspect) []Gap {
	for i, gap := range l.all {
		if gap.Aspects != OfEverything || !l.Incomplete {
			l.all[i].Aspects &^= irrelevant(gap)
		}
	}
	return l.all
}
