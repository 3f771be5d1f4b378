package origin

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Table interns the origins of one trace.
type Table struct {
	// OnType, if it is set, is called whenever code shows the type of an origin. It may
	// give the origin the Source that the type implies.
	OnType func(*Origin, sym.TypeID)

	program code.Program
	top     *site.Site
	roots   map[rootKey]*Origin
}

type rootKey struct {
	at     *site.Site
	source Source
	name   string
}

// NewTable returns an empty table for the trace whose root is top.
func NewTable(prog code.Program, top *site.Site) *Table {
	return &Table{program: prog, top: top, roots: map[rootKey]*Origin{}}
}

// Reveal records that o is of the type, unless that is "".
func (t *Table) Reveal(o *Origin, id sym.TypeID) {
	if id == "" {
		return
	}
	if o.Type == "" || o.Type.Named() != id.Named() && t.isStruct(id) {
		o.Type = id
	}
	if t.OnType != nil {
		t.OnType(o, id)
	}
}

func (t *Table) isStruct(id sym.TypeID) bool {
	described := t.program.Type(id.Named())
	return described != nil && described.Struct
}

// RootAt returns the origin of something that comes about at a site.
func (t *Table) RootAt(at *site.Site, name string, source Source, kind sym.Kind) *Origin {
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
func (t *Table) Child(o *Origin, s Selector) *Origin {
	if s.Step == Index {
		s = EveryElement
	}
	t.Reveal(o, s.Owner)
	through := s.Owner.Named()
	if s.Step == Key {
		through = "map"
	}
	if deep := o.Deep(); deep != nil && s.Owner == "" && s.Step != Getter {
		return t.childWithin(deep, o, s)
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
		o.Reached = listset.Add(o.Reached, child)
		return child
	case s.Step == Element && elements >= maxElementRun, depth >= maxOriginDepth:
		return o
	}
	return t.childOf(o, s, through)
}

// childWithin is [Table.Child] for o, which is deep or a part of it. Only the entries under
// constant keys, and their elements, are told apart from deep.
func (t *Table) childWithin(deep, o *Origin, s Selector) *Origin {
	switch isUnderKey := o.Step == Key && o.Parent == deep; {
	case s.Step == Key:
		return t.childOf(deep, s, "map")
	case isUnderKey:
		return t.childOf(o, s, "")
	case s.Step == AnyKey:
		return t.childOf(deep, s, "")
	}
	return deep
}

func (t *Table) childOf(o *Origin, s Selector, through sym.Name) *Origin {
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
