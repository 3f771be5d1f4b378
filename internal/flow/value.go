package flow

import (
	"cmp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// A value is what a register or a cell may hold. Values are never changed in
// place, and nil is the value of code that cannot be reached.
type value struct {
	alts  []alt   // sorted
	rec   *record // if it may be a struct, or is the content of a map or slice
	marks markSet
}

// An alt is one thing that a value may be.
type alt struct {
	*atom
	dyn   *dynamicType // if it is in an interface
	flags altFlags
	// unless is the set of the handle's members, as 1<<standard.Member, that are
	// empty on every path on which the value is this alternative.
	unless uint8
	// shadow names a set of objects that was stored to through one pointer. The
	// alternative is gone from whichever of them that pointer refers to.
	shadow int32
	// when is one more than the index of a condition that holds on every path on
	// which the value is this alternative, or 0.
	when     int32
	excluded uint32 // a set of exclusions
}

type altFlags uint16

const (
	// These hold of a join if they hold on both sides.
	clipped altFlags = 1 << iota // a slice without spare capacity
	nonzero
	isZero // an input that was found to be the zero value
	empty  // likewise, to have no elements
	filled // a slice that was found to have some
	stray  // it was stored under an unknown key, which may not be this one

	// These hold of a join if they hold on either side.
	partial  // a slice that may lack some elements
	altered  // an input in another case, or trimmed
	maybeNil // a copy of something that may be nil
	doubtful // it may have been overwritten

	onBothSides = clipped | nonzero | isZero | empty | filled | stray
)

// An atom is an interned alternative.
type atom struct {
	atomKey
	id int32
}

type atomKey struct {
	kind   atomKind
	text   string
	built  bool // the text was put together at run time
	origin *Origin
	mirror *site // set if the input is a deep copy, made there
	obj    *object
	path   *accessPath
	fn     *callable
}

type atomKind uint8

const (
	zero     atomKind = iota // the zero value of any type
	unknown                  // a scalar or an error that is not known
	text                     // a string, perhaps with holes
	scalar                   // true or a number
	input                    // whatever origin holds
	ref                      // the address of path in obj; also a map, slice or channel
	function                 // fn, with its bindings in obj
)

// An accessPath is an interned list of selectors, innermost first.
type accessPath struct {
	outer *accessPath
	selector
}

// A dynamicType is the type of a value in an interface.
type dynamicType struct {
	seq     int
	id      sym.TypeID
	methods []string // those that the interface offers
	boxed   bool     // the alternative is a pointer to the struct value
}

// A callable is a function value, without its bindings.
type callable struct {
	name  sym.Name
	bound bool       // its binding is a receiver
	iface sym.TypeID // that receiver's interface type, if it has one
	types typeArgs
	made  *site
}

func (m *machine) atom(key atomKey) *atom {
	a := m.atoms[key]
	if a == nil {
		a = &atom{key, int32(len(m.atoms))}
		m.atoms[key] = a
	}
	return a
}

func (m *machine) single(key atomKey) *value { return &value{alts: []alt{{atom: m.atom(key)}}} }

func (m *machine) inputOf(o *Origin) *value { return m.single(atomKey{kind: input, origin: o}) }

func (m *machine) refTo(obj *object) *value { return m.single(atomKey{kind: ref, obj: obj}) }

func (m *machine) truth(b bool) *value {
	if b {
		return m.yes
	}
	return m.zero
}

func compareAlts(a, b alt) int {
	seq := func(d *dynamicType) int {
		if d == nil {
			return 0
		}
		return d.seq
	}
	return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(seq(a.dyn), seq(b.dyn)))
}

func (a alt) merge(b alt) alt {
	a.flags = a.flags&b.flags&onBothSides | (a.flags|b.flags)&^onBothSides
	a.unless &= b.unless
	a.excluded &= b.excluded
	if a.when != b.when {
		a.when = 0
	}
	if a.shadow != b.shadow {
		a.shadow = 0
	}
	return a
}

// tidy sorts alts in place and merges those that are alike.
func tidy(alts []alt) []alt {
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

// unionAlts returns a itself if b adds nothing to it.
func unionAlts(a, b []alt) (alts []alt, changed bool) {
	i := 0
	for _, x := range b {
		for i < len(a) && compareAlts(a[i], x) < 0 {
			i++
		}
		if i == len(a) || compareAlts(a[i], x) != 0 || a[i].merge(x) != a[i] {
			return tidy(slices.Concat(a, b)), true
		}
	}
	return a, false
}

// join returns the value that may be a or b. It returns a itself if b adds
// nothing to it, which is how loops know that they are done.
func (m *machine) join(a, b *value) *value {
	if a == b || b == nil {
		return a
	}
	if a == nil {
		return b
	}
	m.steps += (len(a.alts) + len(b.alts) + (len(a.marks)+len(b.marks))/4) / 8
	alts, changed := unionAlts(a.alts, b.alts)
	rec, marks := m.joinRecords(a.rec, b.rec), a.marks.union(b.marks)
	if !changed && rec == a.rec && len(marks) == len(a.marks) {
		return a
	}
	return &value{alts, rec, marks}
}

func (v *value) marked(marks markSet) *value {
	if v == nil || v.marks.contains(marks) {
		return v
	}
	return &value{v.alts, v.rec, v.marks.union(marks)}
}

// mapAlts returns v with each alternative replaced, or left out if f returns
// false. The result is nil if nothing remains.
func (v *value) mapAlts(f func(alt) (alt, bool)) *value {
	if v == nil {
		return nil
	}
	var alts []alt
	same := true
	for i, a := range v.alts {
		b, ok := f(a)
		if same && (!ok || b != a) {
			same, alts = false, append(make([]alt, 0, len(v.alts)), v.alts[:i]...)
		}
		if !same && ok {
			alts = append(alts, b)
		}
	}
	switch {
	case same:
		return v
	case len(alts) == 0 && v.rec == nil:
		return nil
	}
	return &value{tidy(alts), v.rec, v.marks}
}

func (v *value) filter(ok func(alt) bool) *value {
	return v.mapAlts(func(a alt) (alt, bool) { return a, ok(a) })
}

func (v *value) flagged(set, unset altFlags) *value {
	return v.mapAlts(func(a alt) (alt, bool) {
		a.flags = a.flags&^unset | set
		return a, true
	})
}

func (v *value) has(ok func(alt) bool) bool { return v != nil && slices.ContainsFunc(v.alts, ok) }

// with returns the value that is the alternative a, with the marks of v.
func (v *value) with(a alt) *value { return &value{alts: []alt{a}, marks: v.marks} }

// A truthSet says which answers a test can have.
type truthSet uint8

const (
	canBeFalse truthSet = 1 << iota
	canBeTrue
	canBeEither = canBeFalse | canBeTrue
)

func (t truthSet) not() truthSet { return t>>1 | t&canBeFalse<<1 }

// nonZero says whether a is other than its type's zero value.
func (a alt) nonZero() truthSet {
	switch {
	case a.dyn != nil || a.flags&nonzero != 0:
		return canBeTrue
	case a.kind == zero || a.flags&isZero != 0:
		return canBeFalse
	case a.kind == unknown || a.kind == input || a.flags&maybeNil != 0 || a.kind == text && a.text == sym.Hole:
		return canBeEither
	}
	return canBeTrue
}

func (v *value) nonZero() truthSet {
	if v == nil || v.rec != nil {
		return canBeEither
	}
	var t truthSet
	for _, a := range v.alts {
		t |= a.nonZero()
	}
	return t
}

// texts returns the strings that v may be, with holes for what is not known.
func (v *value) texts() []string {
	var all []string
	if v == nil {
		return nil
	}
	for _, a := range v.alts {
		switch {
		case a.kind == text:
			all = append(all, a.text)
		case a.kind == zero:
			all = append(all, "")
		case !slices.Contains(all, sym.Hole):
			all = append(all, sym.Hole)
		}
	}
	return all
}

// isHandleMemory reports whether the caller sees a through a handle.
func (a alt) isHandleMemory() bool {
	return a.kind == input && a.mirror == nil && a.origin.Source == Handle && a.flags&isZero == 0 ||
		a.kind == ref && a.obj.origin != nil && a.obj.mirror == nil && a.obj.origin.Source == Handle
}
