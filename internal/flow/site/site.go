// Package site names places in calling contexts. A function that is called twice
// has two sites for each of its instructions, and so allocates two objects and
// causes two events.
package site

import (
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Site is a place in a calling context. Sites are interned, so they can be
// compared and used as keys, and form a tree whose root is the traced function.
type Site struct {
	key
	Func *code.Func // the function that Pos is in
	Pos  code.Pos
	Mode

	tree  *Tree
	depth int
}

type key struct {
	Parent *Site
	Instr  *code.Instr // set on the site of an instruction, or of a round of its loop
	Callee sym.Name    // set on the site of a frame
	Link   Link

	role   Role
	n      int
	name   sym.Name
	column int32
}

// A Mode is what a site inherits from its parent.
type Mode struct {
	Phase   Phase
	Once    bool // it runs under a sync.Once
	Logging bool // it is part of a logger
	// Recursive is set within the calls that a function makes to itself.
	Recursive bool
}

// A Phase says when code runs.
type Phase uint8

// The phases.
const (
	Construction Phase = iota // before the traced function returns
	Later                     // when what it returned is used
	Load                      // when the program starts
)

func (p Phase) String() string { return [...]string{"at construction", "later", "at load"}[p] }

// A Role says what a variant of a site stands for.
type Role uint8

// The roles. A variant's number tells apart several of one role.
const (
	Result    Role = iota + 1 // a result of a call
	Parameter                 // an argument that is made up for a call from outside
	Captured                  // a variable that the traced function has captured
	Constant                  // a function that an instruction names
	Callback                  // a call that a library makes of an argument
	Hook                      // a call that a library makes of a method
	Escaped                   // a struct that is handed to other code
	Artifact                  // a value that the traced function returns
	Outside                   // where other code keeps things, or calls from
	Summary                   // an initialiser that is known only by its summary
	Recursion                 // all the calls that a function makes to itself
	Switch                    // a switch statement
	Goroutine                 // a goroutine's operands, or another run of it
	Filler                    // a statement that changes a package variable at load
	Earlier                   // the deep copies that earlier rounds of a loop made
	round                     // a round of a loop
	position                  // a place that has no instruction
)

// A Tree holds the sites of one trace.
type Tree struct {
	Root *Site
	// Steps counts the work that the trace has cost. Everything whose cost grows
	// with the program adds to it, so that one budget bounds time and memory.
	Steps int

	sites map[key]*Site
	fresh int
}

// Fresh returns a negative number that it has not returned before.
func (t *Tree) Fresh() int {
	t.fresh--
	return t.fresh
}

// NewTree returns a tree whose root is the frame of fn.
func NewTree(fn *code.Func) *Tree {
	t := &Tree{sites: map[key]*Site{}}
	t.Root = &Site{Func: fn, tree: t}
	return t
}

func (s *Site) child(k key, fn *code.Func, pos code.Pos) *Site {
	k.Parent = s
	c := s.tree.sites[k]
	if c == nil {
		c = &Site{key: k, Func: fn, Pos: pos, Mode: s.Mode, tree: s.tree, depth: s.depth + 1}
		s.tree.sites[k] = c
		s.tree.Steps += 16 + c.depth // it is kept to the end, and so is the path of any event at it
	}
	return c
}

// Instruction returns the site of an instruction of fn that runs within s.
func (s *Site) Instruction(fn *code.Func, in *code.Instr) *Site {
	return s.child(key{Instr: in}, fn, in.Pos)
}

// Round returns the site of the nth round of the loop that starts with in.
func (s *Site) Round(fn *code.Func, in *code.Instr, n int) *Site {
	return s.child(key{Instr: in, role: round, n: n}, fn, in.Pos)
}

// Position returns the site of a place in fn that has no instruction.
func (s *Site) Position(fn *code.Func, pos code.Pos) *Site {
	return s.child(key{role: position, n: int(pos.Line), column: pos.Column}, fn, pos)
}

// Variant returns the nth context of the role within s, at the same position.
func (s *Site) Variant(role Role, n int) *Site { return s.child(key{role: role, n: n}, s.Func, s.Pos) }

// Named is [Site.Variant] for contexts that are told apart by a name.
func (s *Site) Named(role Role, name sym.Name) *Site {
	return s.child(key{role: role, name: name}, s.Func, s.Pos)
}

// Frame returns the context in which callee runs when s leads to it.
func (s *Site) Frame(callee sym.Name, link Link) *Site {
	return s.child(key{Callee: callee, Link: link}, s.Func, s.Pos)
}

// Provided returns the site from which other code calls fn, which s gave it. Calls
// with different numbers are kept apart.
func (s *Site) Provided(fn sym.Name, number int) *Site {
	at := s.child(key{Link: Provides, n: number}, s.Func, s.Pos).child(key{name: fn}, s.Func, s.Pos)
	at.Phase = Later
	return at
}

// Generations counts how often code that ran later has in turn provided code, on
// the way to s.
func (s *Site) Generations() int {
	n := 0
	for ; s != nil; s = s.Parent {
		if s.Link == Provides && s.Callee == "" {
			n++
		}
	}
	return n
}

// Depth returns how many sites s lies below.
func (s *Site) Depth() int { return s.depth }

// Within reports whether s is outer or lies below it.
func (s *Site) Within(outer *Site) bool {
	for s != nil && s.depth > outer.depth {
		s = s.Parent
	}
	return s == outer
}

// Variable returns the package variable whose initialiser s is in, or "".
func (s *Site) Variable() sym.Name {
	for ; s != nil; s = s.Parent {
		if s.Link == ReadsVar {
			return s.Callee.Variable()
		}
	}
	return ""
}

// FirstParty reports whether the code at s is the user's. A model of a library
// function counts as its caller.
func (s *Site) FirstParty() bool {
	for known.IsModel(s.Func.Name) {
		s = s.Parent
	}
	return s.Func.FirstParty
}
