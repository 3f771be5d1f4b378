package memory

import (
	"fmt"
	"iter"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Labels is a set of labels, each of which says something about how a value came
// to be. It is sorted, and never changed in place.
//
// A label belongs to a [Family], whose owner alone knows what it means. The
// operations on values look only at the family's [Propagation].
type Labels []int32

// Union returns s itself if t adds nothing to it.
func (s Labels) Union(t Labels) Labels {
	if s.Contains(t) {
		return s
	}
	if t.Contains(s) {
		return t
	}
	all := slices.Concat(s, t)
	slices.Sort(all)
	return slices.Compact(all)
}

// Contains reports whether every label of t is in s.
func (s Labels) Contains(t Labels) bool {
	if len(t) > len(s) {
		return false
	}
	i := 0
	for _, id := range t {
		for i < len(s) && s[i] < id {
			i++
		}
		if i == len(s) || s[i] != id {
			return false
		}
	}
	return true
}

// keep returns s itself if all of it satisfies ok.
func (s Labels) keep(ok func(id int32) bool) Labels {
	return listset.Without(s, func(id int32) bool { return !ok(id) })
}

// A Propagation says where the labels of a family go. Without any flag they
// follow the value, and whatever is computed from it.
type Propagation uint8

// The flags of a propagation.
const (
	// Control labels say why this value is here and not another. They also go to
	// its parts, to what is stored through it, and to what it returns if called.
	Control Propagation = 1 << iota
	// Aliasing labels are about the memory that the value refers to. They go to its
	// parts, and not to a deep copy or to anything that is computed from it.
	Aliasing
	// Content labels stay with the rest of a struct or map when a part is replaced.
	Content
	// Transient labels do not go to what is computed from the value.
	Transient
	// PerRound labels, on a path, are dropped when a round of a loop ends.
	PerRound
)

// A Labeler interns the labels of one trace.
type Labeler struct {
	// Taints says which inputs a value is made from.
	Taints *Family[Taint]
	// Literals says which constant strings it is made from.
	Literals *Family[string]
	// KeyTests is on a bool that is true only if a key of an input is some constant.
	KeyTests *Family[KeyTest]
	// Shared is on memory that a package variable keeps, although it was made later.
	Shared *Family[sym.Name]
	// Failure is on an error that the traced code made.
	Failure Labels

	table []label
}

// A KeyTest is the comparison of any key of an input with a constant.
type KeyTest struct {
	Key  *origin.Origin
	Text string
}

func (k KeyTest) String() string { return fmt.Sprintf("%s == %q", k.Key, k.Text) }

type label struct {
	family *family
	index  int32
}

// family is the part of a [Family] that does not depend on its type.
type family struct {
	name        string
	propagation Propagation
	describe    func(index int32) string
}

func newLabeler() *Labeler {
	l := new(Labeler)
	l.Taints = NewFamily[Taint](l, "", Content)
	l.Literals = NewFamily[string](l, "text", 0)
	l.KeyTests = NewFamily[KeyTest](l, "key", Transient)
	l.Shared = NewFamily[sym.Name](l, "shared by", Aliasing)
	l.Failure = NewFamily[string](l, "", Transient).Label("failure")
	return l
}

// Propagating returns the labels of s whose families have one of the flags.
func (l *Labeler) Propagating(s Labels, flags Propagation) Labels {
	return s.keep(func(id int32) bool { return l.table[id].family.propagation&flags != 0 })
}

// NotPropagating returns the other labels of s.
func (l *Labeler) NotPropagating(s Labels, flags Propagation) Labels {
	return s.keep(func(id int32) bool { return l.table[id].family.propagation&flags == 0 })
}

// A Family is a kind of label, with one label for each T.
type Family[T comparable] struct {
	family
	labeler *Labeler
	labels  map[T]Labels
	values  []T
}

// NewFamily registers a family. The name is for printing.
func NewFamily[T comparable](l *Labeler, name string, propagation Propagation) *Family[T] {
	f := &Family[T]{labeler: l, labels: map[T]Labels{}}
	f.family = family{name, propagation, func(index int32) string { return fmt.Sprint(f.values[index]) }}
	return f
}

// Label returns the set that holds the label of x.
func (f *Family[T]) Label(x T) Labels {
	set, ok := f.labels[x]
	if !ok {
		set = Labels{int32(len(f.labeler.table))}
		f.labeler.table = append(f.labeler.table, label{&f.family, int32(len(f.values))})
		f.labels[x], f.values = set, append(f.values, x)
	}
	return set
}

func (f *Family[T]) get(id int32) (x T, ok bool) {
	if l := f.labeler.table[id]; l.family == &f.family {
		return f.values[l.index], true
	}
	return x, false
}

// Has reports whether s holds the label of x.
func (f *Family[T]) Has(s Labels, x T) bool {
	set, ok := f.labels[x]
	return ok && s.Contains(set)
}

// In returns the family's labels in s, oldest first.
func (f *Family[T]) In(s Labels) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, id := range s {
			if x, ok := f.get(id); ok && !yield(x) {
				return
			}
		}
	}
}

// Any reports whether s holds a label of the family.
func (f *Family[T]) Any(s Labels) bool { return f.Some(s, func(T) bool { return true }) }

// Some reports whether s holds a label of the family that satisfies ok.
func (f *Family[T]) Some(s Labels, ok func(T) bool) bool {
	return slices.ContainsFunc(s, func(id int32) bool {
		x, own := f.get(id)
		return own && ok(x)
	})
}

// Only returns the family's labels in s.
func (f *Family[T]) Only(s Labels) Labels {
	return s.keep(func(id int32) bool { return f.labeler.table[id].family == &f.family })
}

// Select returns the family's labels in s that satisfy ok.
func (f *Family[T]) Select(s Labels, ok func(T) bool) Labels {
	return s.keep(func(id int32) bool {
		x, own := f.get(id)
		return own && ok(x)
	})
}

// Without returns the other labels in s.
func (f *Family[T]) Without(s Labels) Labels { return f.Remove(s, func(T) bool { return true }) }

// Remove returns s without the family's labels that satisfy unwanted.
func (f *Family[T]) Remove(s Labels, unwanted func(T) bool) Labels {
	return s.keep(func(id int32) bool {
		x, own := f.get(id)
		return !own || !unwanted(x)
	})
}
