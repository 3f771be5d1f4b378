package interp

import (
	"go/token"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file calls what came from outside: resolvers, the getters of interface
// handles, and functions of which nothing is known.

// resolverMethod handles a method of a concrete resolvers type.
func (c Call) resolverMethod(name sym.Name) ([]Outcome, bool) {
	// The other methods of a resolvers type are helpers, and so ordinary code.
	isHosts := token.IsExported(name.Last()) && name.Package() != c.Request.Func.Name.Package()
	if name.Receiver() == "" || len(c.Args) == 0 || !isHosts {
		return nil, false
	}
	for _, t := range c.Mem.Targets(c.Args[0]) {
		o := t.Object.Origin
		if content := c.Mem.Content(c.State.Heap, t.Object); o == nil || t.Path != nil {
			// The receiver is the address of a variable or field that holds the resolvers.
			if held, ok := c.Mem.At(content, t.Path).Sole(); ok && held.IsInput() {
				o = held.Origin
			}
		}
		if o == nil {
			continue
		}
		declared := o.Source != origin.Handle && c.isResolvers(name.Receiver())
		promoted := o.Source == origin.Resolvers && o.Embedded && !known.InStandardLibrary(name.Package())
		if declared || promoted {
			o.Source = origin.Resolvers
			c.Args = c.Args[1:]
			c.method = name
			return c.resolver(c.methodOf(o, name.Last()), ToResolver), true
		}
	}
	return nil, false
}

func (c Call) methodOf(o *origin.Origin, name string) *origin.Origin {
	return c.Mem.Origins.Child(o, origin.Selector{Step: origin.Field, Name: name, Kind: sym.Function})
}

// resolver calls the host. Its body is the host's business, so it leaves no gap.
func (c Call) resolver(resolver *origin.Origin, sink Sink) []Outcome {
	c.Tell(sink, c.Args...)
	name := resolver.String() + "()"
	var filled *origin.Origin
	if sink != ToLog {
		c.callBackEarly()
		c.callBackWithArguments()
		// It is there to fill in a variable that is blank. It may change the rest, but
		// what it is merely shown must not lose what the adapter has put in it.
		filled = c.Mem.Origins.RootAt(c.At, name, origin.Answer, sym.Interface)
		c.Mem.FillBlanks(&c.State.Heap, c.Mem.Input(filled), c.Args...)
		changed := c.Mem.Origins.RootAt(c.At.Variant(site.Outside, 0), name, origin.Answer, sym.Interface)
		changed.Outsider = true
		c.Mem.Havoc(&c.State.Heap, c.Mem.Input(changed).Flagged(memory.OtherKey, 0), c.fillable()...)
	}
	outcomes := c.ResultsFrom(name, origin.Answer)
	call := &Invocation{CallSite: c.site(c.method), How: Resolved, Input: resolver, Filled: filled}
	if c.method != "" {
		call.Func = c.Lookup(c.method)
	}
	for _, v := range outcomes[0].Results {
		answer := v.Alts[0].Origin
		answer.Selected = c.At.Path()
		call.Answers = append(call.Answers, answer)
	}
	c.events.Call.Emit(call)
	return outcomes
}

// fillable returns the pointers and maps among the arguments that are the function's own.
func (c Call) fillable() (args []*memory.Value) {
	for _, arg := range c.Args {
		args = append(args, arg.Filter(func(a memory.Alt) bool {
			return a.IsRef() && !a.Object.Global && c.Mem.Content(c.State.Heap, a.Object).ListOrNil() == nil
		}))
	}
	return args
}

func isHostCode(o *origin.Origin) bool {
	return o.Source == origin.Resolvers || o.Source == origin.Answer
}

// invokeUnknown calls a method of an interface whose content is not evident.
func (c Call) invokeUnknown(receiver *memory.Value, method sym.Name, static sym.TypeID) []Outcome {
	a := receiver.Alts[0]
	isResolver := a.IsInput() && isHostCode(a.Origin)
	isGetter := a.IsFrom(origin.Handle) && c.returnsValue() && c.policy.IsGetter(a.Origin, method.Last(), len(c.Args))
	for _, name := range []sym.Name{method, static.Named().Method(method.Last())} {
		_, listed := known.Lookup(name)
		isStandard := name == method && known.InStandardLibrary(name.Package()) && !strings.Contains(string(name), ":interface.")
		if c.policy.standsInFor(name) || listed || isStandard && !isGetter {
			if a.IsInput() && isStandard && name.Package() != "reflect" {
				a.Origin.Offers = listset.Add(a.Origin.Offers, method.Last())
			}
			return c.withReceiver(receiver).Named(name)
		}
	}
	if isLogger := len(c.Results) == 0 && known.LooksLikeLogging(method); isLogger && !isResolver && a.IsInput() {
		switch a.Origin.Source {
		case origin.Host, origin.Receiver, origin.Caller:
			return c.resolver(c.methodOf(a.Origin, method.Last()), ToLog)
		}
	}
	return c.foreign(receiver, method.Last())
}

// foreign calls f, which came from outside, or its method if one is named.
func (c Call) foreign(f *memory.Value, method string) []Outcome {
	m := c.Mem
	if !f.Alts[0].IsInput() {
		return c.Unknown(Unknown{Reason: "a function value that is not evident"})
	}
	o := f.Alts[0].Origin
	name := o.String()
	if method != "" {
		name += "." + method
	}
	// The body of a loop over an iterator can only run now.
	iterates := method == "" && len(c.Args) == 1 && len(c.Results) == 0 && c.Args[0].Has(memory.Alt.IsFunction)
	iterate := func() { c.CallBack(c.Args[0], m.Project(f, origin.EveryElement), m.Project(f, origin.EveryKey)) }
	if iterates && o.Kind == sym.Function && o.Source != origin.Handle && o.Source != origin.Library {
		iterate()
	}
	switch {
	case isHostCode(o) && method != "":
		return c.resolver(c.methodOf(o, method), ToResolver)
	case isHostCode(o):
		return c.resolver(o, ToResolver)
	case iterates && o.Source == origin.Handle && (o.Collection || o.Step == origin.Getter):
		iterate()
		return c.Returns()
	case o.Source == origin.Library:
		return c.libraryValue(f, name, method)
	case method != "" && c.returnsValue() && c.policy.IsGetter(o, method, len(c.Args)):
		first := m.Select(c.At, f, origin.Selector{Step: origin.Getter, Name: method, Kind: c.Results[0]})
		outcomes := c.ResultsFrom(name+"()", origin.Library)
		outcomes[0].Results[0] = first
		return outcomes
	}
	if outcomes, ok := c.implementations(f, method != ""); ok {
		return outcomes
	}
	if known.LooksLikeWarning(o.Name + " " + method) {
		c.Tell(ToLog, c.Args...)
	}
	u := Unknown{Name: name, Reason: "the function value " + name, Input: o, Method: method, ByHost: o.Source == origin.Host}
	if method != "" {
		u.Reason, u.Receiver = "the interface method "+name, f
	}
	return c.Unknown(u)
}

// libraryValue calls a function that a library made, or a method of a library's value.
// That may in turn call what it is given, and what it holds.
func (c Call) libraryValue(f *memory.Value, name, method string) []Outcome {
	given := c.Mem.Unknown.Labelled(f.Labels)
	c.keepErrors(&c.State.Heap, c.Args...)
	for _, arg := range c.Args {
		c.CallBack(arg, given, nil)
	}
	hooks := Hooks{Given: c.Elsewhere(c.At.Variant(site.Parameter, -1)).Opaque(name+"()", origin.Opaque, sym.Interface, c.Args...)}
	if held := c.Mem.Held(c.State.Heap, f); method == "" {
		c.CallBack(held.Filter(memory.Alt.IsFunction), hooks.Given, nil)
	} else {
		hooks.Methods = []string{method}
		c.CallHooks(held.Filter(memory.Alt.InInterface), hooks)
	}
	return c.ResultsFrom(name+"()", origin.Library, append(slices.Clip(c.Args), f)...)
}

func (c Call) returnsValue() bool { return len(c.Results) > 0 && c.Results[0] != sym.Error }
