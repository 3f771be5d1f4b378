package memory

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// An Alt is one thing that a value may be: an atom, and what is known of it on
// the paths on which the value is that atom.
type Alt struct {
	*Atom
	Dynamic *DynamicType // if it is in an interface
	Flags   Flags
	// Premises holds on every path on which the value is this alternative.
	Premises Premises
	// Killed names a set of objects that was stored to through one pointer. The
	// alternative is gone from whichever of them that pointer refers to, so after
	//
	//	p := &a; if c { p = &b }; *p = x
	//
	// a and b may each hold their old values, and yet *p is only x.
	Killed int32

	// when is one more than the index of a condition that holds on every path on
	// which the value is this alternative, or 0.
	when     int32
	excluded uint32 // a set of exclusions
}

// Premises is a set of statements about a path, whose meaning is a tracker's to
// give. A join keeps those that hold on both sides.
type Premises uint8

// Flags qualify an alternative.
type Flags uint16

// The flags.
const (
	// These hold of a join if they hold on both sides.
	Clipped  Flags = 1 << iota // a slice without spare capacity
	NonZero                    // it was found not to be the zero value
	IsZero                     // an input that was found to be the zero value
	Empty                      // likewise, to have no elements
	NonEmpty                   // a slice that was found to have some
	OtherKey                   // it was stored under an unknown key, which may not be this one

	// These hold of a join if they hold on either side.
	Partial  // a slice that may lack some elements
	Altered  // an input in another case, or trimmed
	MaybeNil // a copy of something that may be nil
	Picked   // it is from the handle at one constant index of a list
	Stale    // it survived a weak update, and so may have been overwritten

	onBothSides = Clipped | NonZero | IsZero | Empty | NonEmpty | OtherKey
)

// Has reports whether any of the flags is set.
func (a Alt) Has(flags Flags) bool { return a.Flags&flags != 0 }

// IsZeroAtom reports whether a is the constant zero, in an interface or not.
func (a Alt) IsZeroAtom() bool { return a.Kind == Zero }

// IsUnknown reports whether a is a scalar or an error that is not known.
func (a Alt) IsUnknown() bool { return a.Kind == Unknown }

// IsText reports whether a is a string of which something is known.
func (a Alt) IsText() bool { return a.Kind == Text }

// IsWholeText reports whether a is a string without holes.
func (a Alt) IsWholeText() bool { return a.Kind == Text && !strings.Contains(a.Text, sym.Hole) }

// IsInput reports whether a came from outside.
func (a Alt) IsInput() bool { return a.Kind == Input }

// IsExactInput reports whether a came from outside and is as it came.
func (a Alt) IsExactInput() bool { return a.Kind == Input && !a.Has(Altered) }

// IsOriginal reports whether a came from outside, and is no deep copy of what did.
func (a Alt) IsOriginal() bool { return a.Kind == Input && a.Copied == nil }

// IsFrom reports whether a is an input from the source.
func (a Alt) IsFrom(source origin.Source) bool { return a.Kind == Input && a.Origin.Source == source }

// IsRef reports whether a is an address in the heap.
func (a Alt) IsRef() bool { return a.Kind == Ref }

// IsGlobalRef reports whether a is an address in, or reached from, a package variable.
func (a Alt) IsGlobalRef() bool { return a.Kind == Ref && a.Object.Global }

// IsFunction reports whether a is a function that is known.
func (a Alt) IsFunction() bool { return a.Kind == Function }

// IsCallable reports whether a is a function, known or not.
func (a Alt) IsCallable() bool {
	return a.Kind == Function || a.Kind == Input && a.Origin.Kind == sym.Function
}

// InInterface reports whether a is held in an interface, under a type that is known.
func (a Alt) InInterface() bool { return a.Dynamic != nil }

// IsHandleMemory reports whether the caller sees a through a handle.
func (a Alt) IsHandleMemory() bool {
	switch a.Kind {
	case Input:
		return a.Origin.Source == origin.Handle && a.Copied == nil && !a.Has(IsZero)
	case Ref:
		return a.Object.Origin != nil && a.Object.Origin.Source == origin.Handle && a.Object.Copied == nil
	}
	return false
}

// Integer returns the number that a is.
func (a Alt) Integer() (int, bool) {
	n, err := strconv.Atoi(a.Text)
	return n, a.Kind == Zero || a.Kind == Scalar && err == nil
}

// A Truth says which answers a test can have.
type Truth uint8

// The truths. Either is the union of the other two.
const (
	False Truth = 1 << iota
	True
	Either = False | True
)

// TruthOf returns the truth that is b alone.
func TruthOf(b bool) Truth {
	if b {
		return True
	}
	return False
}

// Not returns the answers of the opposite test.
func (t Truth) Not() Truth { return t>>1 | t&False<<1 }

// NonZero says whether a is other than its type's zero value.
func (a Alt) NonZero() Truth {
	switch {
	case a.Dynamic != nil, a.Has(NonZero):
		return True
	case a.Kind == Zero, a.Has(IsZero):
		return False
	case a.Kind == Unknown, a.Kind == Input, a.Has(MaybeNil), a.Kind == Text && a.Text == sym.Hole:
		return Either
	}
	return True
}

// compareAlts orders alternatives. Those that compare equal are merged.
func compareAlts(a, b Alt) int {
	seq := func(d *DynamicType) int {
		if d == nil {
			return 0
		}
		return d.seq
	}
	return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(seq(a.Dynamic), seq(b.Dynamic)))
}

// merge returns what is known of an atom that is both a and b.
func (a Alt) merge(b Alt) Alt {
	a.Flags = a.Flags&b.Flags&onBothSides | (a.Flags|b.Flags)&^onBothSides
	a.Premises &= b.Premises
	a.excluded &= b.excluded
	if a.when != b.when {
		a.when = 0
	}
	if a.Killed != b.Killed {
		a.Killed = 0
	}
	return a
}

// Normalise sorts alts in place and merges those of one atom and type.
func Normalise(alts []Alt) []Alt {
	if len(alts) < 2 {
		return alts
	}
	slices.SortFunc(alts, compareAlts)
	kept := alts[:1]
	for _, a := range alts[1:] {
		if last := &kept[len(kept)-1]; compareAlts(*last, a) == 0 {
			*last = last.merge(a)
		} else {
			kept = append(kept, a)
		}
	}
	return kept
}
