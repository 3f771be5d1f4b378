// Package origin names the values that come from outside a traced function.
//
// Nothing is known of such a value but the way to it. In
//
//	func ToHostTool(h *ToolHandle) *Tool { return &Tool{Input: h.Schema.Items} }
//
// h is an [Origin] without a parent, h.Schema is its child, and h.Schema.Items is the
// child of that. Trackers say what became of each origin, and rules judge that.
package origin

import (
	"go/token"
	"iter"
	"slices"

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
	// Type is the first type that code has shown it to have or, if that was an interface,
	// the struct that it turned out to be. It may lack or add a pointer.
	Type sym.TypeID
	// Boxed lists the types under which it was put in an interface, as by json.Marshal(o).
	Boxed []sym.TypeID
	// Owner is the struct type that a Field was selected from.
	Owner *code.Type
	// Children lists the parts that have been reached so far.
	Children []*Origin
	// A recursive type has endless paths, so all the schemas within a schema s share one
	// origin, whose Step is Nested. Its Aliases are s.Items, s.Properties[*] and so on,
	// and each of those has it as Folded. So s.Items.Type is a child of the Nested origin.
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
	// AnyDepth is set on the entries of a value once a function is seen to call itself on each
	// of them. The origin then stands for their entries too, and so on down.
	AnyDepth bool
	// Apart is set on tool["parameters"], where a tool is a map. Maps within maps are
	// otherwise taken for one recursive type, which would make the schema one more tool.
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
	// Outsider is set on what another package may have stored in a value, as a caller
	// does with tool.Handler = f once the tool is returned.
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

// Deep returns the outermost origin that o is part of and that has AnyDepth set, or nil.
func (o *Origin) Deep() (deep *Origin) {
	for ; o != nil; o = o.Parent {
		if o.AnyDepth {
			deep = o
		}
	}
	return deep
}

// IsEntryAt reports whether o is what a loop over a map has beside key, as v is beside k in
// for k, v := range m.
func (o *Origin) IsEntryAt(key *Origin) bool {
	isOfSameMap := key.Parent == o.Parent || o.AnyDepth && key.Parent == o
	return o.Step == Element && key.Step == AnyKey && isOfSameMap
}

// Hides reports whether s selects an unexported field, which an outsider cannot have set.
func (o *Origin) Hides(s Selector) bool {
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
