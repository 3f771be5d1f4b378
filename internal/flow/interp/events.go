package interp

import (
	"github.com/adaptlint/adaptlint/internal/flow/event"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Events are what the interpreter announces. An event may come many times for one
// site, since loops run to a fixed point and paths are kept apart.
//
// Listeners may change the labels and slots of the state that they are given, and
// the fields that an event's comment names. They must not keep the event.
type Events struct {
	// Before announces every instruction, and After those that the block goes on from.
	Before, After event.Of[*Step]
	// Transfer announces a value that leaves the code being run.
	Transfer event.Of[*Transfer]

	// Assign announces *p = v, before Write does.
	Assign event.Of[*Assign]
	// Store announces a store that replaces a variable, a field or a constant key.
	Store event.Of[Assign]
	// Delete announces delete(m, k).
	Delete event.Of[Delete]
	// Write announces a change of memory that others can see.
	Write event.Of[Write]

	// Escape announces values that go beyond the traced code, after Reach has
	// announced each value that they reach.
	Escape event.Of[Escape]
	Reach  event.Of[Reach]
	// Tell announces the arguments of a log or a resolver, before they escape.
	Tell event.Of[Escape]
	// Unfollowed announces the arguments of code that is not followed.
	Unfollowed event.Of[Escape]

	// Test announces a condition of a branch, and Take the edge that a path takes.
	Test event.Of[Test]
	Take event.Of[Take]
	// Assume announces what a path has learnt from a test.
	Assume event.Of[Assumption]
	// Jump announces a path that goes on to another block, and Exit one that returns.
	Jump event.Of[Jump]
	Exit event.Of[Jump]
	// BeginRound announces a path at the head of a loop that ranges.
	BeginRound event.Of[Ranging]
	// EndRound announces the end of a round of a loop over data, or of a callback.
	EndRound event.Of[Round]

	// Enter announces a call that is stepped into, and Leave its outcomes, which
	// listeners may change.
	Enter, Leave event.Of[Entry]
	// Recurse announces a recursive call, with its parameters as arguments.
	Recurse event.Of[Call]
	// Summary announces a call that is answered by its summary.
	Summary event.Of[Entry]
	// Resolver announces a call of one of the host's callbacks.
	Resolver event.Of[ResolverCall]
	// Dispatch announces the outcomes of a call with several targets.
	Dispatch event.Of[Dispatch]
	// Spawn announces a go statement whose goroutine has just been run.
	Spawn event.Of[Point]
	// Wait announces a receive that can block or a WaitGroup.Wait, and Signal a send,
	// a close or a WaitGroup.Done.
	Wait, Signal event.Of[Sync]
	// Variable announces the use of a package variable.
	Variable event.Of[VariableUse]

	// Return announces what is returned to a caller outside the traced code.
	Return event.Of[Return]
	// Artifact announces an artifact that is complete.
	Artifact event.Of[Artifact]
	// Gap announces a gap.
	Gap event.Of[Gap]
	// End announces that nothing more will run.
	End event.Of[*Final]
}

// A Step is an instruction being run on one path. After it, its results are in the
// state's registers, which listeners may change.
type Step struct {
	Frame *Frame
	State *State
	Instr *code.Instr
	Args  []*memory.Value // nil for an instruction that transfers control
}

// Point returns where the step happens.
func (s *Step) Point() Point { return s.Frame.Point(s.State, s.Instr) }

// Result returns the register that holds the instruction's nth result.
func (s *Step) Result(n int) **memory.Value { return &s.State.Regs[int(s.Instr.Dst)+n] }

// A Transfer is a value on its way. Listeners may change Value.
type Transfer struct {
	State *State
	Value *memory.Value
	To    Destination
	At    *site.Site // set only for [Appended]
}

// A Destination is where a [Transfer] leads.
type Destination uint8

// The destinations. Those from InVariable on are in memory.
const (
	PassingBy    Destination = iota // a phi, and the value was made before the enclosing switch
	AsOperand                       // any other phi, an argument or a result
	InVariable                      // or in a field of a literal
	InCollection                    // a field, an element, a key or a channel
	Appended
)

// An Assign is a store. Listeners of [Events.Assign] may change Value.
type Assign struct {
	Point
	Pointer, Value *memory.Value
}

// A Delete is the removal of a key from a map.
type Delete struct {
	Point
	Map, Key *memory.Value
}

// A Write is a change of one target that is an input or a package variable.
type Write struct {
	Point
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
	Point
	Sink   Sink
	Values []*memory.Value
}

// A Reach is one value arriving at a sink.
type Reach struct {
	At         *site.Site
	State      *State
	Sink       Sink
	Value      *memory.Value
	Private    bool // it is below an unexported field
	IsArgument bool // it goes there by itself, and not within another value
}

// A Test is the Nth condition of a branch instruction.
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
}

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

// A Ranging is a path at the start of a round, whose site is the frame's Scope.
type Ranging struct {
	Frame *Frame
	State *State
	Head  int // the block
	Over  *memory.Value
}

// A Round is a path at the end of the round that Site stands for.
type Round struct {
	Env  *Env
	Site *site.Site
}

// An Entry is a call of a function that is known by name.
type Entry struct {
	Call
	Name     sym.Name
	Func     *code.Func
	Frame    *site.Site // if it is stepped into
	Outcomes []Outcome  // once it is left
	Why      string     // it is answered by its summary, if it is
	Logger   bool       // its name says that it only logs or counts
}

// A ResolverCall is a call of the host, with what it answers.
type ResolverCall struct {
	Call
	Resolver *memory.Origin
	Method   *code.Func // its code, if it is a method of a concrete type
	Answers  []*memory.Origin
	Filled   *memory.Origin // what it stores in the blank variables that it is given, if it may
}

// A Dispatch is a call with several targets. Listeners may change the slots of
// the outcomes.
type Dispatch struct {
	Before   *Env
	Targets  []memory.Alt // one for each outcome
	Outcomes []Outcome
}

// A Sync is an operation on a channel or a wait group.
type Sync struct {
	Point
	On *memory.Value
}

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
	Point
	Results []*memory.Value
	// Fails is set if the last result is certainly a non-nil error.
	Fails bool
	// Later is set unless it is the traced function that returns.
	Later bool
}

// An Artifact is a value that the traced function has made for the host.
type Artifact struct {
	Heap  memory.Heap
	Value *memory.Value
}
