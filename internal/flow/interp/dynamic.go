package interp

import (
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file calls function values and the methods of interfaces.

// A functionTable keeps track of which functions have been run.
type functionTable struct {
	entered map[sym.Name]bool
	created []creation
	known   map[*memory.Callable]bool // those in created
	called  map[*memory.Callable]bool
}

// A creation is a function value and the heap in which it was made.
type creation struct {
	memory.Alt
	heap memory.Heap
}

func newFunctionTable() functionTable {
	return functionTable{entered: map[sym.Name]bool{}, known: map[*memory.Callable]bool{}, called: map[*memory.Callable]bool{}}
}

// makeFunc returns a function value, and remembers it in case nothing calls it.
func (fr *Frame) makeFunc(st *State, callable memory.Callable, bindings []*memory.Value) *memory.Value {
	fn, table := fr.Mem.Callable(callable), &fr.functions
	v := fr.Mem.Closure(&st.Heap, fn, bindings)
	if !table.called[fn] && !table.known[fn] {
		table.known[fn] = true
		table.created = append(table.created, creation{v.Alts[0], st.Heap})
	}
	return v
}

// eachTarget runs one call for each of several targets.
func (c Call) eachTarget(targets []memory.Alt, run func(Call, memory.Alt) []Outcome) []Outcome {
	if len(targets) == 1 {
		return run(c, targets[0])
	}
	d := Completion{CallSite: c.site("")}
	for _, a := range targets {
		for _, out := range run(c.With(c.Args...), a) {
			d.Targets, d.Outcomes = append(d.Targets, a), append(d.Outcomes, out)
		}
	}
	c.events.Leave.Emit(d)
	var outcomes []Outcome
	for _, out := range d.Outcomes {
		c.collect(&outcomes, out, nil)
	}
	return outcomes
}

// seemsNil reports whether no target is known. A program hardly ever calls nil, so it is
// more likely that something was missed. Later code is another matter: every method is
// run, whether or not anyone could call it.
func (c Call) seemsNil(callee *memory.Value) bool {
	return c.At.Phase != site.Later && callee.All(func(a memory.Alt) bool { return a.NonZero() == memory.False })
}

// Value calls whatever function f may be.
func (c Call) Value(f *memory.Value) []Outcome {
	if c.seemsNil(f) {
		return c.Unknown(Unknown{Reason: "a function value that seems to be nil"})
	}
	return c.eachTarget(f.AltsOrNil(), func(c Call, a memory.Alt) []Outcome {
		switch {
		case a.NonZero() == memory.False:
			return nil
		case !a.IsFunction():
			return c.foreign(f.With(a), "")
		}
		// Whatever picked the function decides what it sees and returns.
		picked := c.Mem.Propagating(f.Labels, memory.Control)
		outcomes := c.closure(a, picked)
		for _, out := range outcomes {
			for i, v := range out.Results {
				out.Results[i] = v.Labelled(picked)
			}
		}
		return outcomes
	})
}

func (c Call) closure(a memory.Alt, labels memory.Labels) []Outcome {
	c.functions.called[a.Func] = true
	var bindings []*memory.Value
	if a.Object != nil {
		if content := c.Mem.Content(c.State.Heap, a.Object); content.RecordOrNil() != nil {
			for i := range content.Record.Cells {
				bindings = append(bindings, c.Mem.Project(content, memory.BindingAt(i)).Labelled(labels))
			}
		}
	}
	switch {
	case !a.Func.Bound:
		return c.callable(a.Func, bindings)
	case len(bindings) == 0:
		return c.Unknown(Unknown{Reason: a.Func.Name.Short() + " on a receiver that is not evident"})
	case a.Func.Interface != "":
		return c.Invoke(bindings[0], a.Func.Name, a.Func.Interface)
	}
	return c.withReceiver(bindings[0]).callable(a.Func, nil)
}

// Invoke calls a method of whatever the interface, of the type static, may hold.
func (c Call) Invoke(receiver *memory.Value, method sym.Name, static sym.TypeID) []Outcome {
	if t := c.Mem.TypeOf(static); t != nil && len(t.Methods) > 0 {
		receiver = c.Mem.Box(&c.State.Heap, c.At, receiver, static, nil) // a type parameter's argument
	}
	if c.seemsNil(receiver) {
		return c.Unknown(Unknown{Reason: method.Short() + " on a value that seems to be nil"})
	}
	return c.eachTarget(receiver.AltsOrNil(), func(c Call, a memory.Alt) []Outcome {
		if a.NonZero() == memory.False {
			return nil
		}
		if a.IsInput() {
			c.Mem.Origins.Reveal(a.Origin, static)
		}
		if a.Dynamic == nil {
			return c.invokeUnknown(receiver.With(a), method, static)
		}
		concrete, owner := c.Mem.Unbox(c.State.Heap, receiver, a), a.Dynamic.ID.Named()
		if t := c.Mem.Program.Type(owner); t != nil {
			if target, ok := t.Method(method.Last()); ok {
				return c.Method(concrete, a.Dynamic.ID.IsPointer(), target)
			}
		}
		switch {
		case !known.IsStandardType(a.Dynamic.ID):
			return c.invokeUnknown(receiver.With(a), method, static)
		case concrete.Has(memory.Alt.IsFunction):
			return c.Value(concrete) // a function type with a method, such as http.HandlerFunc
		}
		return c.withReceiver(concrete).Named(owner.Method(method.Last()))
	})
}

// Method finds the receiver of a method of v, which may be promoted, and calls it.
func (c Call) Method(v *memory.Value, isPointer bool, method code.Method) []Outcome {
	m := c.Mem
	for _, hop := range method.Via {
		s := origin.Selector{Step: origin.Field, Name: hop.Field, Owner: hop.Owner, Kind: hop.Kind, Flags: code.Embedded}
		switch {
		case !isPointer:
			v, isPointer = m.Project(v, s), hop.Kind == sym.Pointer
		case hop.Kind == sym.Pointer || hop.Kind == sym.Interface || hop.Kind == sym.Error:
			v, isPointer = m.Load(c.State.Heap, m.Address(v, s)), hop.Kind == sym.Pointer
		default:
			v = m.Address(v, s)
		}
	}
	if method.Dynamic {
		return c.Invoke(v, method.Func, "")
	}
	if isPointer && !method.Pointer {
		v = m.Load(c.State.Heap, v)
	}
	return c.withReceiver(v).Named(method.Func)
}

// implementations calls all that a value of a closed type, which came from outside,
// may be. It reports false if the type is not closed.
func (c Call) implementations(v *memory.Value, isMethod bool) ([]Outcome, bool) {
	listing := c.Mem.Program.Func(c.closed)
	if c.closed == "" || listing == nil || listing.Body == nil || len(listing.Body.Links) == 0 {
		return nil, false
	}
	var outcomes []Outcome
	for _, link := range listing.Body.Links {
		one, fn := c.With(c.Args...), c.Lookup(link.To)
		one.closed = ""
		var bindings []*memory.Value
		switch {
		case isMethod:
			one = one.withReceiver(v)
		case link.To.Receiver() != "":
			one = one.withReceiver(c.supplied(origin.Declaration{Name: link.To}, code.Param{Name: link.To.Receiver().Last(), Kind: sym.Interface}, v))
		case fn != nil && fn.Body != nil:
			for i, p := range fn.Body.Free {
				declared := origin.Declaration{Name: link.To, Reg: code.Reg(len(fn.Body.Params) + i), Captured: true}
				at := c.At.Named(site.Captured, link.To.Method(p.Name))
				bindings = append(bindings, c.Mem.Allocate(&one.State.Heap, at, c.supplied(declared, p, v)))
			}
		}
		for _, out := range one.callable(&memory.Callable{Name: link.To}, bindings) {
			c.collect(&outcomes, out, nil)
		}
	}
	return outcomes, true
}

// supplied returns what a function has captured, which is from whoever supplied v.
func (c Call) supplied(declared origin.Declaration, p code.Param, v *memory.Value) *memory.Value {
	o := c.Mem.Origins.RootAt(c.Mem.Sites.Root.Named(site.Captured, declared.Name.Method(p.Name)), p.Name, v.Alts[0].Origin.Source, p.Kind)
	o.FromCall, o.Declared = false, declared
	c.Mem.Origins.Reveal(o, p.Type)
	return c.Mem.Input(o)
}
