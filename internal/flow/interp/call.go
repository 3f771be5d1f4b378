package interp

import (
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Call is a call in progress. Its state has no registers, and is the callee's to change.
type Call struct {
	Point
	Args    []*memory.Value // a receiver is the first
	Results []sym.Kind
	Textual bool // the first result holds text

	method sym.Name // of a concrete resolvers type, if that is what is called
	closed sym.Name // the listing of all that may be called, if the type is closed
}

// NewCall returns a call at the point, on a path that knows nothing but the heap.
func (p Point) NewCall(results []sym.Kind, args ...*memory.Value) Call {
	return p.newCall(p.At, Env{Heap: p.State.Heap}, results, args...)
}

// newCall returns a call at a site, on a path that starts as env.
func (in *interpreter) newCall(at *site.Site, env Env, results []sym.Kind, args ...*memory.Value) Call {
	return Call{Point: Point{in, &State{Env: env}, at}, Args: args, Results: results}
}

// With returns the call with other arguments, and a path of its own.
func (c Call) With(args ...*memory.Value) Call {
	c.State, c.Args = &State{Env: c.State.Env}, args
	return c
}

func (c Call) withReceiver(receiver *memory.Value) Call {
	c.Args = append([]*memory.Value{receiver}, c.Args...)
	return c
}

// Arg returns the ith argument, or nil if there is none.
func (c Call) Arg(i int) *memory.Value {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return nil
}

// Returns ends the call in one way.
func (c Call) Returns(results ...*memory.Value) []Outcome { return []Outcome{{c.State.Env, results}} }

// staticCallee returns the function that a call instruction names, or nil.
func (fr *Frame) staticCallee(in *code.Instr) *code.Const {
	if f := in.Args[0]; in.Op == code.OpCall && f < 0 && fr.Body.Consts[^f].Class == code.ConstFunc {
		return &fr.Body.Consts[^f]
	}
	return nil
}

// call runs an instruction that calls, and returns the states after it.
func (fr *Frame) call(st *State, in *code.Instr) []*State {
	if in.Op == code.OpRunDefers {
		return fr.runDefers(st)
	}
	fr.panics.calling = st
	at := fr.Site(in)
	operands := make([]*memory.Value, len(in.Args))
	for i, reg := range in.Args {
		if i > 0 || fr.staticCallee(in) == nil {
			operands[i] = fr.transfer(st, fr.argument(st, reg, in), AsOperand)
		}
	}
	switch {
	case in.Flags&code.Deferred != 0:
		d := deferred{at: at, instr: in, operands: operands}
		if st.push(fr.Mem, d); fr.recovers(d) {
			fr.gather(&fr.panics.possible, st.fork())
		}
		return []*State{st}
	case in.Flags&code.Concurrent != 0:
		fr.spawn(st, in, operands)
		return []*State{st}
	}
	outcomes := fr.dispatch(st, at, in, operands)
	states := make([]*State, len(outcomes))
	for i, out := range outcomes {
		states[i] = st
		if i < len(outcomes)-1 {
			states[i] = st.fork()
		}
		states[i].Env = out.Env
		for n := range in.Results {
			v := fr.Mem.Unknown
			if n < len(out.Results) && out.Results[n] != nil {
				v = fr.refine(&out.Env, out.Results[n])
			}
			states[i].Regs[int(in.Dst)+n] = v
		}
		fr.step = Step{fr, states[i], in, operands}
		fr.events.After.Emit(&fr.step)
	}
	return states
}

func (fr *Frame) dispatch(st *State, at *site.Site, in *code.Instr, operands []*memory.Value) []Outcome {
	c := fr.newCall(at, st.Env, fr.Body.Kinds[in.Dst:][:in.Results], operands[1:]...)
	c.Textual, c.closed = in.Flags&code.Textual != 0, in.Closed
	if callee := fr.staticCallee(in); callee != nil {
		fn := fr.named(callee)
		return c.callable(&fn, nil)
	}
	if in.Op == code.OpInvoke {
		static := fr.Types.Resolve(in.Type)
		if static.IsTypeParam() && len(in.TypeArgs) > 0 {
			static = in.TypeArgs[0]
		}
		return c.Invoke(operands[0], sym.Name(in.Name), static)
	}
	for _, a := range operands[0].AltsOrNil() {
		if a.IsInput() {
			fr.Mem.Origins.Reveal(a.Origin, in.Type)
		}
	}
	return c.Value(operands[0])
}

// Named calls a function by its name.
func (c Call) Named(name sym.Name) []Outcome { return c.callable(&memory.Callable{Name: name}, nil) }

// callable calls a function that is known. This is where it is decided whether its
// body is run.
func (c Call) callable(target *memory.Callable, bindings []*memory.Value) []Outcome {
	name := target.Name
	if outcomes, ok := c.resolverMethod(name); ok {
		return outcomes
	}
	for _, standIn := range c.policy.StandIns {
		if standIn.For(name) {
			c.events.Call.Emit(&Invocation{CallSite: c.site(name), How: StoodIn})
			if outcomes := standIn.Call(c, name); outcomes != nil {
				return outcomes
			}
		}
	}
	fn := c.Lookup(name)
	if outcomes, ok := c.library.Call(c, name, fn); ok {
		return outcomes
	}
	entry := entry{Call: c, Name: name, Func: fn, Logger: len(c.Results) == 0 && known.LooksLikeLogging(name)}
	if entry.Logger {
		c.Tell(ToLog, c.Args...)
	}
	if fn == nil {
		return c.Unknown(Unknown{Callee: name, Reason: name.Short() + ", whose code is not available"})
	}
	if entry.Why = c.whyNotEnter(fn); entry.Why != "" {
		return entry.summarise()
	}
	return entry.enter(bindings, target.Types)
}

// An entry is a call of a function that is known by name.
type entry struct {
	Call
	Name   sym.Name
	Func   *code.Func
	Why    string // it is answered by its summary, if it is
	Logger bool   // its name says that it only logs or counts
}

func (e entry) invocation(how Treatment) *Invocation {
	return &Invocation{CallSite: e.site(e.Name), How: how, Func: e.Func, Logger: e.Logger, Why: e.Why}
}

func (e entry) announce(call *Invocation) {
	if e.events.Call.Emit(call); e.policy.Search != nil {
		e.policy.Search.Calls(e.Point, call)
	}
}

// enter runs the function's body.
func (e entry) enter(bindings []*memory.Value, types memory.TypeArgs) []Outcome {
	params := len(e.Func.Body.Params)
	operands := make([]*memory.Value, params+len(e.Func.Body.Free))
	copy(operands[:params], e.Args)
	copy(operands[params:], bindings)
	owner, call := e.recursionOwner(e.Func, operands), e.invocation(Entered)
	frame := e.At.Frame(e.Name, site.Calls)
	frame.Logging, frame.Once = frame.Logging || e.Logger, frame.Once || call.RunsOnce()
	call.Frame, call.Recursive = frame, owner != nil
	e.functions.entered[e.Func.Name] = true
	e.announce(call)

	done := Completion{CallSite: call.CallSite, Func: e.Func}
	if owner != nil {
		done.Outcomes = e.recurse(owner, operands)
	} else {
		done.Outcomes = e.run(e.Func, frame, e.State.Env, operands, types)
	}
	if result := e.policy.GetterResult(done); result != nil {
		for _, out := range done.Outcomes {
			out.Results[0] = result
		}
	}
	e.events.Leave.Emit(done)
	return done.Outcomes
}
