package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file describes the events about values and branches. Those about calls are in invocation.go.

// A Step is an instruction being run on one path.
type Step struct {
	Frame *Frame
	State *State
	Instr *code.Instr
	// Args holds the values of Instr.Args. It is nil before a call, a branch or a return.
	Args []*memory.Value
}

// At returns the site of the instruction.
func (s *Step) At() *site.Site { return s.Frame.Site(s.Instr) }

// Moment returns where the step happens.
func (s *Step) Moment() Moment { return s.Frame.point(s.State, s.Instr).moment() }

// Callee returns the function that the instruction calls by name, or "".
func (s *Step) Callee() sym.Name { return s.Frame.Body.Callee(s.Instr) }

// Result returns the nth result of an instruction that has run.
func (s *Step) Result(n int) *memory.Value { return *s.register(n) }

// Label adds labels to the nth result.
func (s *Step) Label(n int, labels memory.Labels) { *s.register(n) = s.Result(n).Labelled(labels) }

// LabelParts adds labels to the nth result and to each of its fields, which keep them when
// they are read by themselves.
func (s *Step) LabelParts(n int, labels memory.Labels) {
	v := s.Result(n).Labelled(labels)
	if v.RecordOrNil() != nil {
		r := *v.Record
		r.Cells = slices.Clone(r.Cells)
		for i, c := range r.Cells {
			r.Cells[i].Value = c.Value.Labelled(labels)
		}
		v = &memory.Value{Alts: v.Alts, Record: &r, Labels: v.Labels}
	}
	*s.register(n) = v
}

// Unlabel takes labels off the nth result.
func (s *Step) Unlabel(n int, labels memory.Labels) { *s.register(n) = s.Result(n).Unlabelled(labels) }

func (s *Step) register(n int) **memory.Value { return &s.State.Regs[int(s.Instr.Dst)+n] }

// A Transfer is a value on its way. Its site is set only if it is [Appended].
type Transfer struct {
	Moment
	Value *memory.Value
	To    Destination
	Labelling
}

// A Destination is where a [Transfer] leads.
type Destination uint8

// The destinations. Those from InVariable on are in memory.
const (
	PassingBy    Destination = iota // past the end of a branch, unchanged since before the switch
	AsOperand                       // any other phi, an argument or a result
	InVariable                      // or in a field of a literal
	InCollection                    // a field, an element, a key or a channel
	Appended
)

// A Store is *Pointer = Value, Map[Key] = Value or delete(Map, Key).
type Store struct {
	Moment
	Op WriteOp // Assigns or Deletes
	// Pointer is the address that is assigned to. For a map it is that of the entry, or of
	// any entry if the key is no constant.
	Pointer         *memory.Value
	Map, Key, Value *memory.Value
	Labelling
}

// Field returns the field that is assigned to, if it is one.
func (s *Store) Field() (field origin.Selector, ok bool) {
	if !s.Pointer.IsFieldAddress() {
		return field, false
	}
	return s.Pointer.Alts[0].Path.Selector, true
}

// A Write is a change of one target that is an input or a package variable.
type Write struct {
	Moment
	Target memory.Target
	Labels memory.Labels // of the pointer
	Op     WriteOp
	// Variable names the package variable that the target is reached from, if it is.
	Variable string
}

// A WriteOp is a kind of write, or else the name of the function that writes.
type WriteOp string

// The kinds of writes that are part of the language.
const (
	Assigns WriteOp = "assigns"
	Appends WriteOp = "appends"
	Deletes WriteOp = "deletes"
	Sends   WriteOp = "sends"
)

// An Escape is some values going to a sink.
type Escape struct {
	Moment
	Sink   Sink
	Values []*memory.Value
	// Reached lists the values, and all that can be reached from them.
	Reached []Reached
	// IsMessage is set if they are the arguments of a log or of a resolver, and IsToHost in
	// the second case. Within a logger, even those go [ToLog].
	IsMessage, IsToHost bool
	// Artifact is set if that value is a finished artifact, on its way to the host.
	Artifact *memory.Value
}

// A Reached is a value that escapes, by itself or within another.
type Reached struct {
	*memory.Value
	Private bool // it is below an unexported field
}

// A Test is the Nth condition of a branch instruction. A switch has one for each case.
type Test struct {
	Frame  *Frame
	State  *State
	Branch *code.Instr
	N      int
	Edge   *code.Edge // the one that is taken if it is true
	Cond   *memory.Value
}

// A Take is a path on an edge of a branch, with the edge's condition assumed.
type Take struct {
	Frame  *Frame
	State  *State
	Edge   *code.Edge
	Before memory.Conditions // the path's, until then
}

// An Assumption is something that holds of X from now on.
type Assumption struct {
	State *State
	Kind  AssumptionKind
	X, Y  *memory.Value
	Def   *code.Instr // what computed X, if that is known
	Frame *Frame
}

// IsZero reports whether it says that X, or its length, is zero: nil, false, "" or 0.
func (a Assumption) IsZero() bool { return a.Kind == IsConstant && a.Y.NonZero() == memory.False }

// IsBy reports whether X was computed by an instruction of that kind.
func (a Assumption) IsBy(op code.Op) bool { return a.Def != nil && a.Def.Op == op }

// Grant makes the premises hold on the path, and so of every input other than a
// handle that is in sight, or that is read from now on.
func (a Assumption) Grant(premises memory.Premises) { a.Frame.grant(a.State, premises) }

// An AssumptionKind says what an [Assumption] claims.
type AssumptionKind uint8

// The kinds of assumptions.
const (
	IsTrue        AssumptionKind = iota // X is true
	IsFalse                             // X is false
	IsNotConstant                       // X is not the constant Y
	IsConstant                          // X, or its length, is the constant Y
	AreEqual                            // X is Y, and neither is a constant
	IsOtherType                         // X failed a type assertion
	IsImplied                           // the input X is empty, as follows from a test of something else
)

// A Jump is a path that leaves a block.
type Jump struct {
	Frame *Frame
	State *State
	From  *code.Instr
	To    *code.Block // nil on a return
}

// Loops reports whether the path goes back to the head of the loop that it is in.
func (j Jump) Loops() bool { return j.To != nil && j.Frame.Scope.Instr == &j.To.Instrs[0] }

// EndsLoop reports whether the path goes from the head of a loop that ranges to what follows the loop.
func (j Jump) EndsLoop() bool {
	head := j.Frame.BlockOf(j.From)
	return head.Ranges && j.To == &j.Frame.Body.Blocks[head.Edges[outOfLoop].To]
}

// A Round is a path at one end of the round that Site stands for. The end is announced for
// a loop over data and for a callback, but not for a loop over the program's own list.
type Round struct {
	Env  *Env
	Site *site.Site
	// Begins is set at the start, which is announced only for a loop that ranges.
	Begins *Range
}

// A Range is the head of a loop that ranges over a slice or a map.
type Range struct {
	Frame *Frame
	Head  int // the block
	Over  *memory.Value
}

// A Sync is a step by which goroutines start, or wait for each other.
type Sync struct {
	Moment
	Op SyncOp
	On *memory.Value // the channel or the wait group
}

// A SyncOp is a kind of [Sync].
type SyncOp uint8

// The kinds.
const (
	Spawns  SyncOp = iota // a go statement, whose goroutine has just been run
	Waits                 // a receive that can block, or WaitGroup.Wait
	Signals               // a send, a close or WaitGroup.Done
)

// A VariableUse is a mention of a package variable. The first runs its
// initialiser, and so is announced twice.
type VariableUse struct {
	At    *site.Site
	Name  sym.Name
	Stage Stage
}

// A Stage says how far the initialiser of a variable has got.
type Stage uint8

// The stages.
const (
	Initialising Stage = iota
	Initialised
	Reused
)

// A Return is one way in which a function returns to a caller outside.
type Return struct {
	Moment
	Results []*memory.Value
	// Fails is set if the last result is certainly a non-nil error.
	Fails bool
	// Later is set unless it is the traced function that returns.
	Later bool
}

// GivesValue reports whether it may succeed, with a first result that is not nil.
func (r Return) GivesValue() bool {
	return !r.Fails && len(r.Results) > 0 && r.Results[0].NonZero() != memory.False
}
