package flow

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Value is a value as it stands at some moment, for rules to look into.
// Pointers and interfaces are seen through. Values of one trace must not be
// used concurrently.
type Value struct {
	m    *machine
	heap heap
	v    *value
	from *site // the watched call that it was found at, if any
	// oneHandle is set if it arises only where a collection holds a single handle.
	oneHandle bool
}

// A Part is a field of a struct, or an entry of a map under a constant key.
type Part struct {
	Name  string
	IsKey bool
	Value Value
	// Stored is where it was last written, if that is known.
	Stored Path
}

// An Input is a value from outside that a [Value] may be.
type Input struct {
	*Origin
	Altered bool // it was trimmed, or its case was changed
	// Stray is set if it was stored under an unknown key, which need not be this one.
	Stray  bool
	unless uint8
}

// OnlyWithout reports whether the value is this input only where the handle's
// own member is empty or equal to it.
func (in Input) OnlyWithout(member standard.Member) bool { return in.unless&(1<<member) != 0 }

// with returns the view of inner, which is v or a part of it. What it may be
// only for want of a handle or a slug is left out.
func (v Value) with(inner *value) Value {
	condition := func(a alt, is func(fact) bool) bool { return a.when != 0 && is(v.m.conditions[a.when-1]) }
	if v.v = inner.filter(func(a alt) bool { return !condition(a, fact.vacuous) }); v.v == nil {
		v.v = inner
	}
	if v.v != nil && v.v.rec == nil && !v.v.has(func(a alt) bool { return !condition(a, fact.leavesOneHandle) }) {
		v.oneHandle = true
	}
	return v
}

// ForOneHandle reports whether v arises only where a collection holds a single handle.
func (v Value) ForOneHandle() bool { return v.oneHandle }

// Alternatives splits v into the separate things that it may be, leaving out
// nil and the zero value.
func (v Value) Alternatives() []Value {
	var all []Value
	for _, a := range v.with(v.v).v.altsOrNil() {
		if a.nonZero() == canBeFalse || a.kind == zero {
			continue
		}
		one := v.with(v.v.with(a))
		if content := one.content(); a.kind != ref || content == nil || content.rec != nil || content.nonZero() != canBeFalse {
			all = append(all, one)
		}
	}
	if v.v != nil && v.v.rec != nil {
		all = append(all, v.with(&value{rec: v.v.rec, marks: v.v.marks}))
	}
	return all
}

// NonNil returns the [Value.Alternatives] as one. A store through a pointer that
// may be any of them is certain only for this whole.
func (v Value) NonNil() Value {
	var all *value
	for _, one := range v.Alternatives() {
		all = v.m.join(all, one.v)
	}
	return v.with(all)
}

// content returns what v holds once pointers are followed.
func (v Value) content() *value {
	content := v.v.filter(func(a alt) bool { return a.flags&stray == 0 })
	for range 3 {
		pointers := content.filter(func(a alt) bool {
			return a.kind == ref || a.kind == input && v.heap.get(v.m.targets(&value{alts: []alt{{atom: a.atom}}})[0].obj.id) != nil
		})
		if pointers == nil || len(pointers.alts) == 0 {
			break
		}
		rest := content.filter(func(a alt) bool { return !slices.Contains(pointers.alts, a) })
		content = v.m.join(rest, v.m.load(v.heap, &value{alts: pointers.alts}))
		if pointers.has(func(a alt) bool { return a.flags&doubtful != 0 }) {
			// What lies behind a pointer that may be gone is in as much doubt.
			content = content.mapValues(func(inner *value) *value { return inner.flagged(doubtful, 0) })
		}
	}
	return content
}

// Parts returns the fields or constant keys that were ever given a value.
func (v Value) Parts() []Part {
	content := v.content()
	if content == nil || content.rec == nil {
		return nil
	}
	var parts []Part
	for _, c := range content.rec.cells {
		part := Part{Name: c.name, IsKey: c.step == Key, Value: v.with(v.m.project(content, c.selector))}
		if c.at != nil {
			part.Stored = c.at.path()
		}
		parts = append(parts, part)
	}
	return parts
}

// Part returns the field or key with that name, and whether it was given a value.
func (v Value) Part(name string) (Part, bool) {
	parts := v.Parts()
	i := slices.IndexFunc(parts, func(p Part) bool { return p.Name == name })
	if i < 0 {
		return Part{}, false
	}
	return parts[i], true
}

// Elements returns the elements of a list, or the entries of a map whose keys
// are not constant, as one value.
func (v Value) Elements() (Value, bool) {
	content := v.content()
	if content == nil || content.rec == nil {
		return Value{}, false
	}
	r := content.rec
	all := v.m.join(r.rest, v.m.project(&value{rec: &record{base: r.base, items: r.items}}, anyElement))
	return v.with(all), r.list || r.rest != nil
}

// Items returns the elements of a list one by one, and whether they are all of it.
func (v Value) Items() (items []Value, complete bool) {
	content := v.content()
	if content.listOrNil() == nil {
		return nil, false
	}
	complete = len(content.alts) == 0 && content.rec.base == nil
	for _, it := range content.rec.items {
		items, complete = append(items, v.with(it.val)), complete && !it.many
	}
	return items, complete
}

// Text returns the one constant string that v is.
func (v Value) Text() (string, bool) {
	if c := v.v.constant(); c != nil && c.kind == text {
		return c.text, true
	}
	return "", false
}

// IsTrue reports whether v is true on every path.
func (v Value) IsTrue() bool { return v.v.constant() == v.m.yes.constant() }

// InInterface reports whether v is held in an interface.
func (v Value) InInterface() bool { return v.v.has(func(a alt) bool { return a.dyn != nil }) }

// Concrete splits v into the separate things that it may be, zero ones too.
func (v Value) Concrete() []Value {
	var all []Value
	for _, a := range v.v.altsOrNil() {
		all = append(all, v.with(v.v.with(a)))
	}
	if v.v != nil && v.v.rec != nil {
		all = append(all, v.with(&value{rec: v.v.rec, marks: v.v.marks}))
	}
	return all
}

// Variable returns the package variable that v was read from or points into, or "".
func (v Value) Variable() sym.Name {
	for _, a := range v.v.altsOrNil() {
		if a.kind == ref && a.obj.global {
			return a.obj.site.variable()
		}
	}
	return ""
}

// Is reports whether v and other refer to the same thing.
func (v Value) Is(other Value) bool {
	same := func(a, b alt) bool { return a.atom == b.atom && (a.obj == nil || a.obj.singular()) }
	return slices.EqualFunc(v.v.altsOrNil(), other.v.altsOrNil(), same)
}

// Type returns the description of v's struct type, or nil.
func (v Value) Type() *code.Type {
	if content := v.content(); content != nil && content.rec != nil && content.rec.typ != "" {
		return v.m.prog.Type(content.rec.typ.Named())
	}
	return nil
}

// Made returns where the struct that v is was made, or nil.
func (v Value) Made() Path {
	if content := v.content(); content != nil && content.rec != nil && content.rec.made != nil {
		return content.rec.made.path()
	}
	return nil
}

// Inputs returns the values from outside that v may be, or point to.
func (v Value) Inputs() []Input {
	var inputs []Input
	for _, a := range v.scalars() {
		if a.kind == input {
			inputs = append(inputs, Input{a.origin, a.flags&altered != 0, a.flags&stray != 0, a.unless})
		}
	}
	return inputs
}

func (v Value) scalars() []alt {
	alts := v.v.altsOrNil()
	if v.v.has(func(a alt) bool { return a.kind == ref }) {
		alts = slices.Concat(alts, v.content().altsOrNil())
	}
	return alts
}

// Texts returns the constant strings that v may be.
func (v Value) Texts() []string {
	var texts []string
	for _, a := range v.scalars() {
		if a.kind == text && a.flags&stray == 0 && !strings.Contains(a.text, sym.Hole) {
			texts = appendNew(texts, a.text)
		}
	}
	return texts
}

// Computed reports whether v may be a string or number made at run time.
func (v Value) Computed() bool {
	return slices.ContainsFunc(v.scalars(), func(a alt) bool {
		return a.flags&stray == 0 && (a.kind == unknown || a.kind == scalar || a.kind == text && strings.Contains(a.text, sym.Hole))
	})
}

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
	if v.v == nil || v.v.nonZero() == canBeFalse {
		return Always
	}
	answer := Never
	for _, a := range v.v.alts {
		switch {
		case a.kind != zero || a.flags&stray != 0:
		case a.flags&doubtful != 0:
			answer = max(answer, Perhaps)
		default:
			answer = Sometimes
		}
	}
	return answer
}

// Doubtful reports whether some of what v may be may have been overwritten.
func (v Value) Doubtful() bool { return v.v.has(func(a alt) bool { return a.flags&doubtful != 0 }) }

// Quotes returns the inputs that a computed string contains unchanged.
func (v Value) Quotes() []*Origin { return v.marked(quotes) }

// Derives returns the inputs that v is computed from in any other way.
func (v Value) Derives() []*Origin { return v.marked(derives) }

func (v Value) marked(kind markKind) []*Origin {
	var origins []*Origin
	v.m.each(v.m.join(v.v, v.content()).marksOrNil(), kind, func(k mark) { origins = append(origins, k.origin) })
	return origins
}

// Reaches returns every input that v holds, at any depth.
func (v Value) Reaches() []Input {
	var inputs []Input
	v.m.walk(v.heap, []*value{v.v}, func(inner *value) {
		inputs = append(inputs, v.with(inner.filter(func(a alt) bool { return a.kind == input })).Inputs()...)
	})
	return inputs
}

// Unfollowed returns what made or wrote v, if that was code that was not followed.
func (v Value) Unfollowed() *Origin {
	content := v.content()
	alts := content.altsOrNil()
	if content != nil && content.rec != nil {
		alts = slices.Concat(alts, content.rec.base.altsOrNil())
	}
	for _, a := range alts {
		if a.kind == input && a.origin.Source != Handle && (a.origin.FromCall || a.origin.Source == Global) {
			return a.origin.Root()
		}
	}
	return nil
}

// IsCopy reports whether v is a struct or map that began as a copy of an input.
func (v Value) IsCopy() bool {
	content := v.content()
	return content != nil && content.rec != nil && content.rec.base.has(func(a alt) bool { return a.kind == input })
}
