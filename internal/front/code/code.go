// Package code defines the form in which functions travel between packages: a
// small register language, a summary for functions that travel without a body,
// and what the two need to know of types.
//
// Everything here is plain data that survives gob, so it holds no token.Pos
// and no go/types value, and is not changed once built.
package code

import (
	"crypto/sha256"
	"fmt"
	"go/token"
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Func is a function as its importers know it.
type Func struct {
	Name       sym.Name
	FirstParty bool
	// Mutable is set on an initialiser whose variable may be changed once the program runs.
	Mutable bool
	Summary Summary
	Body    *Body // nil if only the summary travels
}

// A Body is the code of a function, in SSA form.
type Body struct {
	File       string
	Pos        Pos        // of its name, or of the word func
	Kinds      []sym.Kind // of each register; parameters come first, then free variables
	Params     []Param    // the receiver is the first
	Free       []Param
	TypeParams []sym.TypeID
	Consts     []Const
	Blocks     []Block // the first is the entry
	Switches   []Switch
	Locals     []Local // in first-party code only
	// Recover is the block that returns after a panic was recovered, or 0.
	Recover int
	// Links is set in a listing: a function without blocks, which is never run and only names
	// others, so that the list travels as callees do. In the initialiser of a first-party
	// variable, it names the functions that may change the variable.
	Links []Link
}

// A Link is an entry of a listing.
type Link struct {
	From sym.Name // a variable, in the listing of fillers
	To   sym.Name // a function
}

// FillersOf names the listing of the statements by which a package changes, at load,
// variables that are not initialised by them.
func FillersOf(path string) sym.Name { return sym.Name(path + ":·fillers") }

// ClosedType names the listing of the implementations of a type that only the package
// can implement. spelling tells the type from others.
func ClosedType(path, spelling string) sym.Name {
	return sym.Name(fmt.Sprintf("%s:·closed%x", path, sha256.Sum256([]byte(spelling)))[:len(path)+32])
}

// IsClosedType reports whether name is what [ClosedType] returns.
func IsClosedType(name sym.Name) bool { return strings.Contains(string(name), ":·closed") }

// A Param is a parameter or a free variable.
type Param struct {
	Name     string
	Type     sym.TypeID // for a free variable, of what it holds
	Kind     sym.Kind   // likewise
	Textual  bool       // it holds text or bytes
	FirstUse Pos        // zero if it is never used
}

// A Local is a local variable that holds text, with a register that is assigned to it
// or is its address. SSA form would otherwise lose the name.
type Local struct {
	Name string
	Reg  Reg
}

// A Reg is a register if it is not negative, and otherwise Consts[^r].
type Reg int32

// A Const is an operand that needs no instruction.
type Const struct {
	Class    ConstClass
	Text     string       // the value, or the name of the function or variable
	TypeArgs []sym.TypeID // of a generic function
}

// A ConstClass says how to read [Const.Text].
type ConstClass uint8

// The classes of constants.
const (
	ConstZero   ConstClass = iota // the zero value of any type
	ConstText                     // a string
	ConstScalar                   // true, or a number
	ConstFunc
	ConstGlobal // the address of a package variable
)

// A Pos is a place in a function's file.
type Pos struct {
	Line, Column int32
	File         string // only if it is not [Body.File]
	// local is valid only in the process and package that lowered the function.
	local token.Pos
}

// NewPos returns the position of p in a function that starts in file.
func NewPos(fset *token.FileSet, p token.Pos, file string) Pos {
	at := fset.Position(p)
	pos := Pos{Line: int32(at.Line), Column: int32(at.Column), local: p}
	if at.Filename != file {
		pos.File = at.Filename
	}
	return pos
}

// Local returns the position in the file set of the pass that lowered it.
func (p Pos) Local() token.Pos { return p.local }

// A Block is a run of instructions whose last is OpBranch, OpReturn or OpPanic.
type Block struct {
	Phis   []Reg
	Instrs []Instr
	Edges  []Edge
	// Ranges is set on the head of a loop in which Key takes every index or key
	// of Over. The first edge leads to the loop's body, the second out of it.
	// Each is also set if the loop only reads the elements.
	Ranges, Each bool
	Over, Key    Reg
}

// An Edge leads from a branch to a block.
type Edge struct {
	To   int
	Args []Reg // the values of the target's Phis
	// Switch is one more than the index of the switch whose test this edge
	// leaves, or 0. Arm then numbers the test's case, from 1.
	Switch, Arm int
	Enters      Entry
}

// An Entry says which part of a switch an edge leads into.
type Entry uint8

// The parts of a switch.
const (
	EntersTest Entry = iota
	EntersCase
	EntersDefault
)

// A Switch is a switch statement, a chain of if statements with an else-if, or a run of them
// that each return. So is a lookup in a constant table, and a guard.
type Switch struct {
	Pos        Pos
	Parent     int  // one more than the index of the enclosing switch, or 0
	Chain      bool // it has conditions rather than a tag
	OnType     bool
	HasDefault bool
	// Table is set on the test of a table, whose keys are its cases. Searches is also set if
	// that is a loop over a list, and Untested if it is only a lookup, with no branch.
	Table, Searches, Untested bool
	// Presets is set on a guard, whose body is its default. That is an if statement which,
	// when its test fails, returns a value with some constant fields or entries:
	//
	//	if !ok { return Shape{Sides: "none"} }
	Presets []Preset
	// Labels lists its constant cases: strings by their text, and others by name.
	Labels []string
	// Enumerated is set if the tag's type has constants. Missing lists those
	// that have no case.
	Enumerated bool
	Missing    []string
}

// A Preset is a field or a key, and the constant that it is set to: a string by its text,
// and any other by its name.
type Preset struct{ Name, Value string }

// An Instr is one operation. Its results are the Results registers from Dst on.
type Instr struct {
	Op      Op
	Dst     Reg
	Results int
	Args    []Reg
	Pos     Pos
	Switch  int // one more than the index of the innermost switch around it, or 0

	Name     string   // a field, method or function literal; the constant or variable that is boxed
	Names    []string // the fields of a literal; the methods of an interface
	Type     sym.TypeID
	TypeArgs []sym.TypeID
	Closed   sym.Name // the listing of what a call may run, if its type is closed
	N        int
	Kind     sym.Kind // of the member that is selected
	Flags    Flags
}

// Flags qualify an instruction.
type Flags uint16

// The flags.
const (
	Embedded   Flags = 1 << iota // the field is embedded
	Textual                      // the member, or the call's first result, holds text or bytes
	Clipped                      // the slice has no spare capacity
	Partial                      // the slice may lack elements of its operand
	Negated                      // the comparison is !=
	ToIface                      // the asserted type is an interface
	Deferred                     // the call is deferred
	Concurrent                   // the call starts a goroutine
	Polls                        // the select, or that of the receive, has a default
	OnlyLogs                     // the branch guards nothing but logging
)

// An Op says what an instruction does.
type Op uint8

// The operations. Unless stated, Args are the operands in source order.
const (
	OpCompute   Op = iota // arithmetic and the like: a value derived from Args
	OpCopy                // a conversion that keeps the value; of an interface with methods Names, if set
	OpRecode              // a conversion between string and []byte
	OpUnsafe              // a conversion to or from unsafe.Pointer
	OpConcat              // string +
	OpEqual               // == or !=
	OpOrder               // < and the like; N is the token
	OpNot                 // !
	OpLen                 // len or cap
	OpNew                 // a variable of Type and Kind; N is the length of an array
	OpMakeMap             // also a channel
	OpMakeSlice           // Args[0] is the length
	OpStruct              // a literal of Type with fields Names
	OpArray               // an array literal
	OpClosure             // the function Name, bound to Args
	OpBind                // the method Name, bound to Args[0]; of the interface Type, if set
	OpBox                 // Args[0] of Type, put in an interface with methods Names
	OpAssert              // a type assertion to Type, with or without comma-ok
	OpField               // the field Name of a struct of Type
	OpFieldAddr           // its address, given a pointer
	OpIndex               // an element of an array
	OpIndexAddr           // its address, given a slice or a pointer
	OpItem                // the element that the loop with head N is visiting
	OpNext                // ok, key and value of a range over a map or string, in block N
	OpSlice               // a slice expression; of a string, with its bounds
	OpLoad                // *Args[0]
	OpStore               // *Args[0] = Args[1]
	OpLookup              // Args[0][Args[1]], with or without comma-ok
	OpUpdate              // Args[0][Args[1]] = Args[2]
	OpSend                // Args[0] <- Args[1]
	OpReceive             // <-Args[0]
	OpSelect              // the index of the case, among the channels, that a select takes; and ok
	OpAppend              // append(Args[0], Args[1]...)
	OpCall                // Args[0](Args[1:]...); Type is that of Args[0], if named
	OpInvoke              // the method Name of the interface Args[0], of Type, which TypeArgs may constrain
	OpRunDefers           // run the deferred calls
	OpBranch              // take the edge of the first true Arg, else the last edge
	OpReturn              // return Args
	OpPanic               // a panic statement; with defer or go, it is an OpCall of ":panic"
)

// TransfersControl reports whether the operation may run other code, or end the block.
func (op Op) TransfersControl() bool { return op >= OpCall }

// Callee returns the function that the instruction calls by name, or "".
func (b *Body) Callee(in *Instr) sym.Name {
	if in.Op != OpCall || in.Args[0] >= 0 {
		return ""
	}
	return sym.Name(b.Consts[^in.Args[0]].Text)
}
