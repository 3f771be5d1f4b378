// Package memory is the abstract domain: values, the heap that they point into,
// and the operations on both. It knows nothing of control flow.
//
// A [Value] is a set of alternatives: constants, functions, pointers to an
// [Object], and inputs. An input stands for whatever came from outside at an
// [Origin], such as h.InputSchema.Items. Values also carry [Labels], which say
// what they were computed from.
//
// Values and heaps are persistent: an operation returns a new one that shares
// what did not change, and returns its operand itself if nothing did. Loops rely
// on that to see that they have reached a fixed point.
package memory

import (
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Space holds the interned atoms, objects and labels of one trace.
type Space struct {
	Program code.Program
	Sites   *site.Tree
	Origins *origin.Table
	*Labeler

	Zero, Unknown, True *Value
	// Static holds what the initialisers of package variables made. It lies
	// beneath every heap.
	Static Heap

	Hooks

	atoms      atomTable
	objects    objectTable
	conditions conditionTable
	joins      map[[2]*Record]*Record
	copies     map[*site.Site]deepCopy
}

// Hooks are what a Space tells and asks whoever runs the trace.
type Hooks struct {
	// OnSelect, if it is set, is called when the program reads a part of an input.
	OnSelect func(Selection)
	// Running reports whether the frame at the site has yet to return.
	Running func(frame *site.Site) bool
}

// A Selection is the program's reading of an input, from its parent.
type Selection struct {
	At       *site.Site
	Origin   *origin.Origin
	Selector origin.Selector
}

// NewSpace returns an empty space.
func NewSpace(prog code.Program, sites *site.Tree) *Space {
	m := &Space{
		Program: prog, Sites: sites, Origins: origin.NewTable(prog, sites.Root), Labeler: newLabeler(),
		atoms: newAtomTable(), objects: newObjectTable(), joins: map[[2]*Record]*Record{}, copies: map[*site.Site]deepCopy{},
	}
	m.Zero, m.Unknown = m.single(AtomKey{Kind: Zero}), m.single(AtomKey{Kind: Unknown})
	m.True = m.Scalar("true")
	return m
}

// Detach drops the listeners and caches of a trace that has ended, so that its
// values can be kept without keeping the interpreter.
func (m *Space) Detach() {
	m.Hooks, m.Origins.OnType = Hooks{}, nil
	m.joins = map[[2]*Record]*Record{}
}

// Charge counts work against the trace's budget.
func (m *Space) Charge(steps int) { m.Sites.Steps += steps }

// TypeOf returns the description of the named type that id is or points to, or nil.
func (m *Space) TypeOf(id sym.TypeID) *code.Type {
	if id == "" {
		return nil
	}
	return m.Program.Type(id.Named())
}

// OwnType is [Space.TypeOf] for first-party types only.
func (m *Space) OwnType(id sym.TypeID) *code.Type {
	if t := m.TypeOf(id); t != nil && t.FirstParty {
		return t
	}
	return nil
}

// InputAt returns an input that comes about at a site.
func (m *Space) InputAt(at *site.Site, name string, source origin.Source, kind sym.Kind) *Value {
	return m.Input(m.Origins.RootAt(at, name, source, kind))
}
