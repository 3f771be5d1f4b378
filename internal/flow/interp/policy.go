package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Policy is what the interpreter asks where the answer depends on what is being
// looked for. Trackers set its fields before the run.
type Policy struct {
	// Tracked picks the inputs whose fate matters, so that giving one to code that
	// is not followed leaves a gap [OfData].
	Tracked func(*memory.Origin) bool
	// Guarded picks the parts of handles whose tests a path remembers in [Env.Guards].
	Guarded func(*memory.Origin) bool
	// Vacuous picks the conditions under which there is nothing to check, such as
	// that a list of handles is empty. Values remember them across a join.
	Vacuous func(memory.Condition) bool
	// IsGetter says whether a method of an input, called with so many arguments,
	// can be taken to return a part of it.
	IsGetter func(o *memory.Origin, method string, args int) bool
	// IsOneKey says whether a string with holes is to count as one key of a map.
	IsOneKey func(text string) bool
	// Skips says whether a call is better answered by the summary of fn.
	Skips func(c Call, fn *code.Func) bool
	// IsReply says whether what fn returns is a server's answer, and so is not made
	// from its arguments.
	IsReply func(fn *code.Func) bool
	// StandIns answer the calls of some functions in place of their code.
	StandIns []StandIn
	// KeepsEscapes keeps all that is handed to other code in [Final.Visible]. By
	// default only what can be called is kept.
	KeepsEscapes bool
	// Hooks lists the methods that libraries call on a value of type any.
	Hooks []string
	// OnlyLiteralsLater is asked once the function has returned. If it says yes, only
	// that function's own literals are run later.
	OnlyLiteralsLater func() bool
}

// A StandIn answers the calls of some functions or interface methods.
type StandIn struct {
	For func(sym.Name) bool
	// Call returns nil to have the call followed after all.
	Call func(c Call, name sym.Name) []Outcome
}

func defaultPolicy() Policy {
	return Policy{
		Tracked:           (*memory.Origin).IsHandle,
		Guarded:           func(*memory.Origin) bool { return false },
		Vacuous:           func(memory.Condition) bool { return false },
		IsGetter:          func(o *memory.Origin, _ string, args int) bool { return o.Source == memory.Handle && args == 0 },
		IsOneKey:          func(string) bool { return false },
		Skips:             func(Call, *code.Func) bool { return false },
		IsReply:           func(*code.Func) bool { return false },
		Hooks:             known.Hooks,
		OnlyLiteralsLater: func() bool { return false },
	}
}

func (p *Policy) standsInFor(name sym.Name) bool {
	return slices.ContainsFunc(p.StandIns, func(s StandIn) bool { return s.For(name) })
}
