package flow

import (
	"go/token"
	"iter"
	"slices"
	"strconv"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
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

// A Step is a way from a value to a part of it.
type Step uint8

// The steps.
const (
	Root    Step = iota
	Field        // a struct's field
	Key          // a map's entry under a constant key
	Element      // any element of a slice or map
	AnyKey       // any key of a map
	Getter       // the result of a method
	// Nested stands for every value of a recursive type below the first, which
	// keeps the tree of origins finite.
	Nested
	index // an element at a constant index; origins know it as Element
)

// A Use is a set of the ways in which a value is used.
type Use uint8

// The uses.
const (
	Tested    Use = 1 << iota // it decides a branch
	Mentioned                 // it, or something about it, gets out, if only to a log
	Passed                    // it goes, whole, into the artifact or out to other code
)

// An Origin is a value from outside the traced function, named by how it is
// reached from a parameter, a variable or a call's result.
type Origin struct {
	Parent   *Origin
	Step     Step
	Name     string
	Source   Source
	Kind     sym.Kind
	Embedded bool
	// Owner is the struct type that a Field was selected from.
	Owner *code.Type
	// Type is its own type, if that has keywords and it was put in an interface.
	Type *code.Type
	// Selected is where first-party code first selected it, if it did.
	Selected Path
	Use      Use
	Children []*Origin
	// Aliases lists the origins that a Nested one stands for.
	Aliases []*Origin
	// Folded is the Nested origin that stands for this one, if any does.
	Folded *Origin
	// Decides is set if a branch depends on it.
	Decides bool
	// Stored is set if it, or something made from it, is put in memory.
	Stored bool
	// Answered is set if a Degradation is made where it is known not to be empty.
	Answered bool
	// Asked lists what the resolver was given whose answer it is.
	Asked []*Origin
	// Tool is set on a tool-shaped value that was taken for a handle.
	Tool *code.Type
	// FromCall is set if it is, or is part of, the result of a call.
	FromCall bool
	// Cases lists the constants that a probe's input is told apart by. OpenEnded
	// is set if there may be more.
	Cases     []Case
	OpenEnded bool

	handle     *Origin // the single handle that it is or belongs to
	collection bool    // its elements are handles
	slug       string  // the member of a handle that identifies it
	variable   bool    // it is a package variable
	loaded     bool    // it was made to initialise one
	many       bool    // it stands for more than one value
	through    sym.Name
	selections []*site
}

// Handle returns the handle that o is or is part of, or nil.
func (o *Origin) Handle() *Origin { return o.handle }

// Root returns the parameter, variable or result that o is reached from.
func (o *Origin) Root() *Origin {
	for o.Parent != nil {
		o = o.Parent
	}
	return o
}

func (o *Origin) isVariable() bool { return o != nil && o.variable }

// IsSlug reports whether o is the member that identifies its handle.
func (o *Origin) IsSlug() bool {
	return o.handle != nil && o.IsMember() && equalFold(o.Name, o.handle.slug)
}

// IsMember reports whether o is a field or getter of a handle, promoted or not.
func (o *Origin) IsMember() bool {
	if o.handle == nil || o == o.handle || o.Step != Field && o.Step != Getter {
		return false
	}
	p := o.Parent
	for p != o.handle && p.Embedded && !standard.MemberOf(p.Name).Constrains() {
		p = p.Parent
	}
	return p == o.handle
}

// Constraint returns the handle's schema, gate or annotations that o is or is
// part of, or nil.
func (o *Origin) Constraint() *Origin {
	var outermost *Origin
	for p := o; o.handle != nil && p != o.handle; p = p.Parent {
		if (p.Step == Field || p.Step == Getter) && standard.MemberOf(p.Name).Constrains() {
			outermost = p
		}
	}
	return outermost
}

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
	switch o.Step {
	case Root:
		return o.Name
	case Nested:
		return o.Aliases[0].String()
	case Field:
		if o.Selected == nil && o.Owner != nil && !o.Owner.FirstParty && !token.IsExported(o.Name) {
			return o.Parent.String()
		}
	}
	return o.Parent.String() + selector{step: o.Step, name: o.Name}.String()
}

// A selector is a step with what the code that takes it knows of it.
type selector struct {
	step  Step
	name  string
	index int
	owner sym.TypeID
	kind  sym.Kind
	flags code.Flags
}

var (
	anyElement = selector{step: Element, kind: sym.Interface}
	anyKey     = selector{step: AnyKey, kind: sym.String}
)

func keySelector(name string) selector { return selector{step: Key, name: name, kind: sym.Interface} }

func (s selector) String() string {
	switch s.step {
	case Field:
		return "." + s.name
	case Key:
		return "[" + strconv.Quote(s.name) + "]"
	case Getter:
		return "." + s.name + "()"
	case AnyKey:
		return "'s keys"
	}
	return "[*]"
}

// maxOriginDepth bounds paths that no recursive type accounts for.
const maxOriginDepth = 24

// child returns the origin that the selector leads to from o.
func (m *machine) child(o *Origin, s selector) *Origin {
	if s.step == index {
		s = anyElement
	}
	m.classify(o, s.owner)
	through := s.owner.Named()
	if s.step == Key {
		through = "map"
	}
	depth, elements := 0, 0
	var first *Origin
	for p := o; p.Parent != nil; p = p.Parent {
		if depth++; depth == elements+1 && p.Step == Element {
			elements++
		}
		if through != "" && p.through == through {
			first = p.Parent
		}
	}
	switch {
	case first != nil && first != o:
		o = nestedIn(first, o)
	case s.step == Element && elements >= 3, depth >= maxOriginDepth:
		return o
	}
	for _, child := range o.Children {
		if child.Step == s.step && child.Name == s.name {
			if s.kind != sym.Interface {
				child.Kind = s.kind
			}
			return child
		}
	}
	child := o.newChild(s.step, s.name)
	child.Kind, child.Embedded, child.through = s.kind, s.flags&code.Embedded != 0, through
	if s.step == Field {
		child.Owner = m.prog.Type(through)
	}
	if o.collection && s.step == Element {
		child.slug, child.collection = o.slug, false
		child.handle = child
	}
	return child
}

func (o *Origin) newChild(step Step, name string) *Origin {
	child := &Origin{
		Parent: o, Step: step, Name: name, Source: o.Source, FromCall: o.FromCall, handle: o.handle,
		many: o.many || step == Element || step == AnyKey || step == Nested,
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

// classify gives o the role that its type implies, once code reveals the type.
func (m *machine) classify(o *Origin, id sym.TypeID) {
	if id == "" || o.Source == Handle || o.Source == Resolvers {
		return
	}
	if m.IsResolvers != nil && m.IsResolvers(id.Named()) {
		o.Source = Resolvers
	}
	if !m.FindSources {
		return
	}
	if t := m.prog.Type(id.Named()); t != nil && t.Tool != nil && t.Tool.Source {
		o.Source, o.Tool, o.handle = Handle, t, o
		m.trace.Sources = append(m.trace.Sources, o)
	}
}

// rootAt returns the origin of something that comes about at s.
func (m *machine) rootAt(s *site, name string, source Source, kind sym.Kind) *Origin {
	// A name may spell another origin, so telling results apart by it would never end.
	key := eventKey{site: s, kind: string(rune(source))}
	if s == m.top {
		key.kind += name
	}
	o := m.roots[key]
	if o == nil {
		o = &Origin{Name: name, Source: source, Kind: kind, FromCall: source != Caller && source != Global, loaded: s.phase == Load}
		m.roots[key] = o
	}
	return o
}
