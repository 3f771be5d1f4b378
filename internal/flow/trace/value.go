package trace

import (
	"cmp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
)

// A Value is a value as it stands at some moment, for rules to look into.
// Pointers and interfaces are seen through. Looking runs no code, but may intern
// new origins, so the values of one trace must not be used concurrently.
type Value struct {
	snapshot *interp.Snapshot
	heap     memory.Heap
	v        *memory.Value
	from     *site.Site // the call that it was found at, if any
	// oneHandle is set if it arises only where a collection holds a single handle.
	oneHandle bool
}

func (v Value) mem() *memory.Space { return v.snapshot.Mem }

// String prints v as [memory.Space.Sprint] does.
func (v Value) String() string { return v.mem().Sprint(v.heap, v.v) }

// Labels returns the labels of v and of what it points to, for their owners to read.
func (v Value) Labels() memory.Labels { return v.mem().Join(v.v, v.content()).LabelsOrNil() }

// with returns the view of inner, which is v or a part of it. What it may be only
// where there is nothing to check is left out.
func (v Value) with(inner *memory.Value) Value {
	arisesWhere := func(is func(memory.Condition) bool) func(memory.Alt) bool {
		return func(a memory.Alt) bool {
			c, ok := v.mem().ConditionOf(a)
			return ok && is(c)
		}
	}
	v.v = cmp.Or(inner.Without(arisesWhere(v.snapshot.Vacuous)), inner)
	if v.v != nil && v.v.Record == nil && v.v.All(arisesWhere(leavesOneHandle)) {
		v.oneHandle = true
	}
	return v
}

// ForOneHandle reports whether v arises only where a collection holds a single handle.
func (v Value) ForOneHandle() bool { return v.oneHandle }

// Concrete splits v into the separate things that it may be, zero ones too.
func (v Value) Concrete() []Value {
	var all []Value
	for _, a := range v.v.AltsOrNil() {
		all = append(all, v.with(v.v.With(a)))
	}
	return v.appendRecord(all)
}

func (v Value) appendRecord(all []Value) []Value {
	if r := v.v.RecordOrNil(); r != nil {
		return append(all, v.with(&memory.Value{Record: r, Labels: v.v.Labels}))
	}
	return all
}

// Alternatives is [Value.Concrete] without nil and the zero value.
func (v Value) Alternatives() []Value {
	var all []Value
	for _, a := range v.with(v.v).v.AltsOrNil() {
		if a.NonZero() == memory.False || a.IsZeroAtom() {
			continue
		}
		if one := v.with(v.v.With(a)); !a.IsRef() || one.content().NonZero() != memory.False {
			all = append(all, one)
		}
	}
	return v.appendRecord(all)
}

// NonNil returns the [Value.Alternatives] as one. A store through a pointer that
// may be any of them is certain only for this whole.
func (v Value) NonNil() Value {
	var all *memory.Value
	for _, one := range v.Alternatives() {
		all = v.mem().Join(all, one.v)
	}
	return v.with(all)
}

// maxPointers bounds the chain of pointers that is seen through.
const maxPointers = 3

// content returns what v holds once pointers are followed.
func (v Value) content() *memory.Value {
	m := v.mem()
	content := v.v.Without(func(a memory.Alt) bool { return a.Has(memory.OtherKey) })
	for range maxPointers {
		pointers := &memory.Value{Alts: content.Filter(v.isPointer).AltsOrNil()}
		if len(pointers.Alts) == 0 {
			break
		}
		content = m.Join(content.Without(v.isPointer), m.Load(v.heap, pointers))
		if pointers.HasFlag(memory.Stale) {
			// What lies behind a pointer that may be gone is in as much doubt.
			content = content.MapValues(func(inner *memory.Value) *memory.Value { return inner.Flagged(memory.Stale, 0) })
		}
	}
	return content
}

// Is reports whether v and other refer to the same thing.
func (v Value) Is(other Value) bool {
	same := func(a, b memory.Alt) bool { return a.Atom == b.Atom && (a.Object == nil || a.Object.Singular()) }
	return slices.EqualFunc(v.v.AltsOrNil(), other.v.AltsOrNil(), same)
}

// A Visited is the set of objects that a search has been through. It ends the search in a
// value that refers to itself.
type Visited map[*memory.Atom]bool

// Add adds the objects that v points to, and reports whether v has anything new: it is
// held by value, or one of them was not in the set.
func (s Visited) Add(v Value) bool {
	pointers := v.v.Filter(v.isPointer).AltsOrNil()
	isNew := len(pointers) == 0
	for _, a := range pointers {
		isNew, s[a.Atom] = isNew || !s[a.Atom], true
	}
	return isNew
}

// isPointer also holds for an input that has been stored to.
func (v Value) isPointer(a memory.Alt) bool {
	return a.IsRef() || a.IsInput() && v.heap.Get(v.mem().ObjectOf(a)) != nil
}

// IsTrue reports whether v is true on every path.
func (v Value) IsTrue() bool { return v.v.Constant() == v.mem().True.Constant() }

// InInterface reports whether v is held in an interface.
func (v Value) InInterface() bool { return v.v.Has(memory.Alt.InInterface) }

// Stale reports whether some of what v may be may have been overwritten.
func (v Value) Stale() bool { return v.v.HasFlag(memory.Stale) }

// A Likelihood is the answer to whether something is so.
type Likelihood uint8

// The likelihoods.
const (
	Never     Likelihood = iota
	Perhaps              // the engine cannot tell
	Sometimes            // on some path
	Always
)

// Zero says whether v is nil, empty or missing.
func (v Value) Zero() Likelihood {
	if v.v == nil || v.v.NonZero() == memory.False {
		return Always
	}
	answer := Never
	for _, a := range v.v.Alts {
		switch {
		case !a.IsZeroAtom() || a.Has(memory.OtherKey):
		case a.Has(memory.Stale):
			answer = max(answer, Perhaps)
		default:
			answer = Sometimes
		}
	}
	return answer
}
