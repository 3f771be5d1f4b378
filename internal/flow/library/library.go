// Package library answers the calls of the builtins, the standard library and the
// other libraries in package known, whose code is not followed. A function is
// either an intrinsic, whose exact result is worked out here; or has a model in
// plain Go, which the interpreter runs; or has a role in the tables.
package library

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/known/stdlib"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Library is the [interp.Library] of one trace.
type Library struct {
	strict *memory.Value // the decoders that refuse unknown keys
}

// A Call is a call of a library function.
type Call struct {
	interp.Call
	Name sym.Name
	API  known.API
	// Behaviour is from the table of the standard library, or follows from the API.
	Behaviour stdlib.Behaviour
	Paths     []string      // the files that it may open
	Labels    memory.Labels // for its results
}

// Model implements [interp.Library].
func (l *Library) Model(name sym.Name) *code.Func { return models()[known.Canonical(name)] }

// Call implements [interp.Library].
func (l *Library) Call(c interp.Call, name sym.Name, fn *code.Func) ([]interp.Outcome, bool) {
	call := &Call{Call: c, Name: name}
	if result, ok := l.intrinsic(call); ok {
		return c.Returns(result), true
	}
	api, listed := known.Lookup(name)
	switch {
	case fn == nil && !listed && !known.InStandardLibrary(name.Package()):
		return nil, false
	case fn != nil && (!listed || fn.FirstParty || known.IsModel(fn.Name)):
		return nil, false
	}
	behaviour, classified := behaviourOf(name, api)
	if !listed && !classified {
		return c.Unknown(interp.Unknown{Callee: name, Reason: name.Short() + ", which this release of adaptlint does not know"}), true
	}
	call.API, call.Behaviour = api, behaviour
	call.Paths = call.paths()
	call.Labels = c.Announce(name, interp.LibraryCall{API: api, Effects: call.effects(), Details: call.details(), Paths: call.Paths, Opened: call.argsIn(call.opened())})
	if name.Last() == "Encode" { // to a stream
		c.Encode(c.Args...)
	}
	if slices.ContainsFunc(call.effects(), func(class known.EffectClass) bool { return class != known.Clock }) {
		c.Escape(interp.ToOutside, c.Args...)
	}
	call.callBacks()
	call.keep()
	outcomes := l.applyRole(call)
	for n := range outcomes {
		out := &outcomes[n]
		c.State.Env = out.Env
		call.share(out.Results)
		out.Env = c.State.Env
		for i, v := range out.Results {
			out.Results[i] = v.Labelled(call.Labels)
		}
	}
	return outcomes, true
}

// effects returns what the call always does. What is listed by hand goes before what
// was derived, and printing is no use of the filesystem.
func (c *Call) effects() []known.EffectClass {
	switch {
	case c.API.Effect != 0:
		return []known.EffectClass{c.API.Effect}
	case c.API.Role != known.Unlisted || c.prints():
		return nil
	}
	return c.Behaviour.Effects
}

// prints reports whether the call writes to the standard output or error.
func (c *Call) prints() bool {
	isStream := func(a memory.Alt) bool { return isLibraryVariable(a) && a.Origin.Name != "os.Stdin" }
	return c.Name.Receiver() == "os:File" && c.Arg(0) != nil && c.Args[0].All(isStream)
}

func (c *Call) details() []string {
	arg := c.Arg(c.API.DetailArg)
	switch c.API.Detail {
	case known.NoDetail, known.FilePath:
		return nil
	case known.CommandName:
		line := append([]memory.Item{{Value: arg}}, c.elements(c.Arg(c.API.DetailArg+1))...)
		return c.joined(line, c.Mem.Text(" ", false)).Texts()
	}
	if texts := arg.Texts(); len(texts) > 0 {
		return texts
	}
	return []string{sym.Hole}
}

// spelling names the call's result in messages.
func (c *Call) spelling() string { return c.Name.Short() + "()" }

func (c *Call) elements(slice *memory.Value) []memory.Item {
	return c.Mem.Elements(c.State.Heap, slice)
}

func (c *Call) taint(how memory.Dependence, values ...*memory.Value) memory.Labels {
	return c.Mem.DeepTaint(c.State.Heap, how, values...)
}

// results ends the call with results that the library makes from args.
func (c *Call) results(args ...*memory.Value) []interp.Outcome {
	return c.ResultsFrom(c.spelling(), origin.Library, args...)
}
