package interp

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
)

// The budgets of a trace, beside [Request.Steps].
const (
	dependencySteps = 200_000 // for one call into a dependency
	costlySteps     = 100_000 // past which fewer paths are kept apart
	maxDepth        = 400     // of nested calls
	maxLoopNesting  = 10      // in one function; each level multiplies the work
	maxRounds       = 16      // of callbacks, goroutines or later code, each seeing what the last one did
)

// exhausted is what the interpreter panics with when its budget is gone.
type exhausted struct{}

func (in *interpreter) outOfSteps() string { return overLimit(in.Request.Steps, "steps") }

// spend counts work, and stops the trace if even summaries have not ended it.
func (in *interpreter) spend(steps int) {
	if in.Mem.Charge(steps); in.Mem.Sites.Steps > in.Request.Steps+in.Request.Steps/4 {
		panic(exhausted{})
	}
}

// OverLimit leaves the gap for a limit that was reached.
func (p Point) OverLimit(limit int, of string) { p.Gap(gaps.OfEverything, overLimit(limit, of)) }

func overLimit(limit int, of string) string {
	return fmt.Sprintf("the budget of %d %s ran out", limit, of)
}

// fixedPoint runs a round until it reports no change.
func (p Point) fixedPoint(round func() (changed bool)) {
	for range maxRounds {
		if !round() {
			return
		}
	}
	p.OverLimit(maxRounds, "rounds")
}

// guarded turns a panic in f into a gap at the place where it happened.
func (in *interpreter) guarded(f func()) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		gap := gaps.Gap{Reason: in.outOfSteps()}
		if cause != (exhausted{}) {
			gap = gaps.Gap{Reason: fmt.Sprint("adaptlint failed here: ", cause), Stack: string(debug.Stack())}
		}
		if n := len(in.stack); n > 0 && in.stack[n-1].step.Instr != nil {
			gap.At = in.stack[n-1].Site(in.stack[n-1].step.Instr)
		}
		in.gaps.CutShort(gap)
		in.stack = nil
		in.Mem.Sites.Steps = min(in.Mem.Sites.Steps, in.Request.Steps+1) // what runs later may still show a fault
	}()
	f()
}

// whyNotEnter returns the reason to use the summary of fn, or "" to step into it.
func (c Call) whyNotEnter(fn *code.Func) string {
	steps := c.Mem.Sites.Steps
	switch {
	case fn.Body == nil:
		return "only that travels"
	case known.IsModel(fn.Name), fn.Name.Home() != fn.Name:
		return "" // it has no summary
	case len(c.stack) > maxDepth:
		c.OverLimit(maxDepth, "nested calls")
		return overLimit(maxDepth, "nested calls")
	case steps > c.Request.Steps:
		if !c.overBudget {
			c.overBudget = true
			c.gaps.CutShort(gaps.Gap{At: c.At, Reason: c.outOfSteps()})
		}
		return c.outOfSteps()
	}
	// One call into a dependency must not use up the budget of the code around it.
	i := slices.IndexFunc(c.stack, func(fr *Frame) bool { return !fr.Func.FirstParty && !known.IsModel(fr.Func.Name) })
	if !fn.FirstParty && i >= 0 && steps-c.stack[i].began > dependencySteps {
		return "this call into a dependency has used up its budget"
	}
	if search := c.policy.Search; search != nil && search.Skips(c, fn) {
		return "it is large, and is given nothing that matters"
	}
	return ""
}
