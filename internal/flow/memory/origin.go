package memory

import (
	"go/token"
	"iter"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/event"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Source says who supplied a value.
type Source uint8

// The sources.
const (
	Host      Source = iota // an option, or any other parameter
	Receiver                // the receiver, or a captured variable
	Handle                  // a handle, or a collection of them
	Resolvers               // the host's callbacks
	Answer                  // what a resolver returned
	Caller                  // whoever calls a function later
	Global                  // a package variable whose value is not evident
	Library                 // the standard library, or another known one
	Opaque                  // code that was not followed
	Alias                   // likewise, and it may be the handle's memory
)

func (s Source) String() string {
	return [...]string{"host", "receiver", "handle", "resolvers", "answer", "caller", "global", "library", "opaque", "alias"}[s]
}

// Taints reports whether what is computed from such an input is labelled with it.
// An input from the other sources carries the labels of what it was made from.
func (s Source) Taints() bool { return s <= Answer }

// An Origin is a value from outside the traced function, named by its access path
// from a parameter, a variable or a call's result. Origins are interned, so
// trackers key what they learn of one by its address.
type Origin struct {
	Parent   *Origin
	Step     Step
	Name     string
	Source   Source
	Kind     sym.Kind
	Embedded bool
	// Owner is the struct type that a Field was selected from.
	Owner *code.Type
	// Children lists the parts that have been reached so far.
	Children []*Origin
	// Aliases lists the origins that a Nested one stands for, and Folded is the
	// Nested origin that stands for this one, if any does.
	Aliases []*Origin
	Folded  *Origin
	// Reached lists the children of Folded that were selected from this origin.
	Reached []*Origin
	// Selected is where first-party code first selected it, if it did.
	Selected site.Path

	// Handle is the single handle that it is or is part of, or nil.
	Handle *Origin
	// Collection is set if its elements are handles.
	Collection bool
	// Many is set if it stands for more than one value, so that a store is weak.
	Many bool
	// Apart is set by a tracker on a map's entry that is no value like the map, so
	// that its parts are not folded with the map's.
	Apart bool
	// FromCall is set if it is, or is part of, the result of a call.
	FromCall bool
	// Variable is set on a package variable, and AtLoad on a root that was made
	// to initialise one.
	Variable, AtLoad bool

	// Declared is set on a root that is a parameter, a captured variable or a package variable.
	Declared Declaration

	// Offers lists the methods that its static type is known to have, if that is an interface.
	Offers []string
	// Outsider is set on what another package may have stored in a value. That
	// cannot have changed an unexported field.
	Outsider bool

	through sym.Name // the type that the step leads through, by which recursion is seen
}

// A Declaration names a package variable, or a function with the register of one of its
// parameters or captured variables.
type Declaration struct {
	Name     sym.Name
	Reg      code.Reg
	Captured bool
}

// Root returns the parameter, variable or result that o is reached from.
func (o *Origin) Root() *Origin {
	for o.Parent != nil {
		o = o.Parent
	}
	return o
}

func (o *Origin) hides(s Selector) bool {
	return o.Outsider && s.Step == Field && !token.IsExported(s.Name)
}

// IsHandle reports whether o is a whole handle, or a collection of them.
func (o *Origin) IsHandle() bool { return o == o.Handle || o.Collection }

// Within reports whether o is outer or part of it.
func (o *Origin) Within(outer *Origin) bool {
	for p := o; p != nil; p = p.Parent {
		if p == outer {
			return true
		}
		for _, alias := range p.Aliases {
			if alias == outer || !alias.Below(p) && alias.Below(outer) {
				return true
			}
		}
	}
	return false
}

// Below is [Origin.Within] without regard to what Nested origins stand for.
func (o *Origin) Below(outer *Origin) bool {
	for o != nil && o != outer {
		o = o.Parent
	}
	return o != nil
}

// All returns o and everything that was reached from it.
func (o *Origin) All() iter.Seq[*Origin] {
	return func(yield func(*Origin) bool) { o.each(yield) }
}

func (o *Origin) each(yield func(*Origin) bool) bool {
	return yield(o) && !slices.ContainsFunc(o.Children, func(child *Origin) bool { return !child.each(yield) })
}

// String spells o as source, without the private parts of other modules' types.
func (o *Origin) String() string {
	switch {
	case o.Step == Root:
		return o.Name
	case o.Step == Nested:
		return o.Aliases[0].String()
	case o.Step == Field && o.Selected == nil && o.isForeignPrivate():
		return o.Parent.String()
	}
	return o.Parent.String() + Selector{Step: o.Step, Name: o.Name}.String()
}

func (o *Origin) isForeignPrivate() bool {
	return o.Owner != nil && !o.Owner.FirstParty && !token.IsExported(o.Name)
}

// Origins interns the origins of one trace.
type Origins struct {
	// Typed announces the type of an origin, once code reveals it. A listener may
	// give the origin the Source that the type implies.
	Typed event.Of[Typing]

	program code.Program
	top     *site.Site
	roots   map[rootKey]*Origin
}

// A Typing is the discovery of an origin's type.
type Typing struct {
	Origin *Origin
	Type   sym.TypeID
	Boxed  bool // it is being put in an interface
}

type rootKey struct {
	at     *site.Site
	source Source
	name   string
}

func newOrigins(prog code.Program, sites *site.Tree) *Origins {
	return &Origins{program: prog, top: sites.Root, roots: map[rootKey]*Origin{}}
}

// Reveal announces that o is of the type, if that is known.
func (t *Origins) Reveal(o *Origin, id sym.TypeID) {
	if id != "" {
		t.Typed.Emit(Typing{Origin: o, Type: id})
	}
}

// RootAt returns the origin of something that comes about at a site.
func (t *Origins) RootAt(at *site.Site, name string, source Source, kind sym.Kind) *Origin {
	// A result's name may spell another origin, as in f(f(x)), so in a loop telling
	// results apart by name would never end.
	key := rootKey{at: at, source: source}
	if at == t.top {
		key.name = name
	}
	o := t.roots[key]
	if o == nil {
		o = &Origin{Name: name, Source: source, Kind: kind, FromCall: source != Caller && source != Global, AtLoad: at.Phase == site.Load}
		t.roots[key] = o
	}
	return o
}

// Bounds on the paths that no recursive type accounts for. Past them an origin
// stands for its own parts.
const (
	maxOriginDepth = 24
	maxElementRun  = 3 // x[*][*][*]
)

// Child returns the origin that the selector leads to from o.
func (t *Origins) Child(o *Origin, s Selector) *Origin {
	if s.Step == Index {
		s = EveryElement
	}
	t.Reveal(o, s.Owner)
	through := s.Owner.Named()
	if s.Step == Key {
		through = "map"
	}
	depth, elements := 0, 0
	var first *Origin // the outermost value of the type that the step leads through
	for p := o; p.Parent != nil && !p.Apart; p = p.Parent {
		if depth++; depth == elements+1 && p.Step == Element {
			elements++
		}
		if through != "" && p.through == through {
			first = p.Parent
		}
	}
	switch {
	case first != nil && first != o:
		child := t.childOf(nestedIn(first, o), s, through)
		o.Reached = AppendNew(o.Reached, child)
		return child
	case s.Step == Element && elements >= maxElementRun, depth >= maxOriginDepth:
		return o
	}
	return t.childOf(o, s, through)
}

func (t *Origins) childOf(o *Origin, s Selector, through sym.Name) *Origin {
	for _, child := range o.Children {
		if child.Step == s.Step && child.Name == s.Name {
			if s.Kind != sym.Interface {
				child.Kind = s.Kind
			}
			return child
		}
	}
	child := o.newChild(s.Step, s.Name)
	child.Kind, child.Embedded, child.through = s.Kind, s.Flags&code.Embedded != 0, through
	if s.Step == Field {
		child.Owner = t.program.Type(through)
	}
	if s.Step == Element && o.listsStrings() {
		child.Kind = sym.String
	}
	if o.Collection && s.Step == Element {
		child.Handle = child
	}
	return child
}

// listsStrings reports whether o is a field whose elements are strings, which an append
// or a copy would otherwise not reveal.
func (o *Origin) listsStrings() bool {
	return o.Owner != nil && slices.ContainsFunc(o.Owner.Fields, func(f code.Field) bool {
		_, element := f.Type.KeyAndElement()
		return f.Name == o.Name && element == "string"
	})
}

func (o *Origin) newChild(step Step, name string) *Origin {
	child := &Origin{
		Parent: o, Step: step, Name: name, Source: o.Source, FromCall: o.FromCall, Handle: o.Handle,
		Many: o.Many || step == Element || step == AnyKey || step == Nested,
	}
	o.Children = append(o.Children, child)
	return child
}

// nestedIn returns the origin that stands for alias, a value of the same type
// as first and somewhere below it.
func nestedIn(first, alias *Origin) *Origin {
	if first.Step == Nested {
		first = first.Parent
	}
	i := slices.IndexFunc(first.Children, func(child *Origin) bool { return child.Step == Nested })
	if i < 0 {
		i = len(first.Children)
		first.newChild(Nested, "").Kind = alias.Kind
	}
	nested := first.Children[i]
	if alias != nested && !slices.Contains(nested.Aliases, alias) {
		nested.Aliases, alias.Folded = append(nested.Aliases, alias), nested
	}
	return nested
}

// InputAt returns an input that comes about at a site.
func (m *Space) InputAt(at *site.Site, name string, source Source, kind sym.Kind) *Value {
	return m.Input(m.Origins.RootAt(at, name, source, kind))
}
