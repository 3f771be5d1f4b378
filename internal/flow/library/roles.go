package library

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

func (l *Library) applyRole(c *Call) []interp.Outcome {
	m, arg := c.Mem, c.Arg(c.API.Arg)
	switch c.API.Role {
	case known.Exits:
		c.Tell(interp.ToLog, c.Args...)
		return nil
	case known.Logs:
		return c.log()
	case known.Fails:
		l.Events.Fail.Emit(c.Call)
		return c.Returns(c.failure(c.taint(memory.Mentioned, c.Args...)))
	case known.Waits:
		c.Events.Wait.Emit(c.Point)
	case known.Encodes, known.Clones:
		return l.encode(c, arg)
	case known.Decodes, known.Merges:
		l.decode(c, arg, c.Arg(c.API.Dst), c.API.Role == known.Merges)
		return c.results()
	case known.InPlace:
		return c.inPlace(c.API.Arg)
	case known.Reflects:
		c.Gap(c.Exposure(c.State.Heap, c.Args...), "it uses reflection")
		c.Events.Unfollowed.Emit(interp.Escape{Point: c.Point, Sink: interp.ToOutside, Values: []*memory.Value{arg}})
		c.Escape(interp.ToOutside, arg)
		m.Havoc(&c.State.Heap, m.InputAt(c.At, "reflection", memory.Opaque, sym.Interface), arg)
		return c.ResultsFrom(c.spelling(), memory.Opaque, c.Args...)
	case known.Scans:
		for _, it := range c.elements(arg) {
			c.Write(it.Value, c.writeOp())
		}
	case known.Escapes:
		if !arg.Has(isLibraryVariable) {
			return c.Unknown(interp.Unknown{Reason: c.Name.Short() + ", whose target is not evident"})
		}
	}
	return c.pure()
}

// isLibraryVariable reports whether a is something like http.DefaultTransport.
func isLibraryVariable(a memory.Alt) bool { return a.IsFrom(memory.Library) && a.Origin.Variable }

func (c *Call) writeOp() interp.WriteOp { return interp.WriteOp(c.Name.Short()) }

// failure returns a new error.
func (c *Call) failure(labels memory.Labels) *memory.Value {
	return c.Mem.Unknown.Flagged(memory.NonZero, 0).Labelled(labels.Union(c.Mem.Failure))
}

// log calls a logger. What that returns, such as a logger with more attributes,
// mentions the arguments and does not pass them on.
func (c *Call) log() []interp.Outcome {
	c.Tell(interp.ToLog, c.Args...)
	outcomes := c.results(c.Args...)
	for i, v := range outcomes[0].Results {
		outcomes[0].Results[i] = v.Relabelled(c.Mem.Weaken(v.Labels, memory.Mentioned).Union(c.Mem.Literals.Only(v.Labels)))
	}
	return outcomes
}

// pure calls a function that leaves its arguments alone, though it may call the
// functions among them and fill in out-parameters.
func (c *Call) pure() []interp.Outcome {
	m, labels := c.Mem, c.callBacks()
	if c.Name == "slices:Contains" {
		labels = labels.Union(m.OneOf(c.Arg(1), m.AnyElement(c.State.Heap, c.Arg(0))))
	}
	c.Offer(c.Args...)
	results := make([]*memory.Value, len(c.Results))
	for i, kind := range c.Results {
		source := memory.Library
		if kind.Shares() && known.SharesArguments(c.Name) {
			source = memory.Opaque
		}
		results[i] = c.Result(i).Opaque(c.spelling(), source, kind, c.Args...).Labelled(labels)
		if known.Quotes(c.Name) && kind != sym.Error && kind != sym.Number {
			results[i] = results[i].Relabelled(c.taint(memory.Verbatim, c.Args...))
		}
	}
	if !slices.Contains([]string{"sync", "slices", "maps"}, c.Name.Package()) {
		m.FillBlanks(&c.State.Heap, m.InputAt(c.At, c.spelling(), memory.Library, sym.Interface), c.Args...)
	}
	return c.Returns(results...)
}

// callBacks runs the functions among the arguments on the elements of the first.
func (c *Call) callBacks() memory.Labels {
	if known.RunsLater(c.Name) {
		c.Escape(interp.ToLog, c.Args...)
		return nil
	}
	var labels memory.Labels
	for _, arg := range c.Args {
		if !arg.Has(memory.Alt.IsCallable) {
			continue
		}
		var element *memory.Value
		if c.Name.Package() == "slices" {
			element = c.Mem.AnyElement(c.State.Heap, c.Args[0])
		} else {
			element = c.Mem.Unknown.Labelled(c.Mem.Taint(c.Args[0], memory.Derived))
		}
		labels = labels.Union(c.CallBack(arg, element, nil))
	}
	return labels
}

// inPlace calls a function that writes its nth argument.
func (c *Call) inPlace(n int) []interp.Outcome {
	m, arg := c.Mem, c.Arg(n)
	var dst *memory.Value
	for _, a := range arg.AltsOrNil() {
		dst = m.Join(dst, m.Unbox(c.State.Heap, arg, a))
	}
	others := slices.Delete(slices.Clone(c.Args), min(n, len(c.Args)), min(n+1, len(c.Args)))
	path, member := c.Name.Split()
	if path == "sort" && arg.Has(c.swapsItself) {
		c.With(m.Unknown, m.Unknown).Invoke(arg, "sort:Interface.Swap", "")
		c.Offer(c.Args...)
		return c.Returns()
	}
	if strings.HasPrefix(member, "Buffer.") && !strings.HasPrefix(member, "Buffer.Write") {
		// Reading a buffer leaves alone the bytes that it was made from.
		dst = dst.Without(func(a memory.Alt) bool { return a.IsInput() && a.Origin.Kind == sym.Bytes })
	}
	if path == "container/list" {
		m.AddEntry(&c.State.Heap, c.At, dst, nil, c.Arg(n+1))
	}
	if printsToStream(c.Name, arg) {
		c.Tell(interp.ToLog, others...)
		return c.results()
	}
	c.Write(dst.Without(func(a memory.Alt) bool { return a.Has(memory.Clipped) && known.MayGrow(c.Name) }), c.writeOp(), others...)
	c.callBacks()
	c.Offer(c.Args...)
	switch {
	case path == "slices" && (member == "Insert" || member == "Replace"):
		added := c.Args[len(c.Args)-1]
		return c.Returns(c.Allocate(memory.ListOf(m.Collapse(slices.Concat(c.elements(dst), c.elements(added)))...)))
	case path == "slices" || path == "sort":
		return c.Returns(dst.Flagged(memory.Partial, memory.Clipped))
	}
	how := memory.Derived
	if known.Quotes(c.Name) {
		how = memory.Verbatim
	}
	c.Grow(dst, m.Adding(m.Unknown.Labelled(c.taint(how, others...))))
	return c.results(c.Args...)
}

// swapsItself reports whether a is a first-party sort.Interface, whose own Swap
// knows what is written.
func (c *Call) swapsItself(a memory.Alt) bool {
	return a.InInterface() && slices.Contains(a.Dynamic.Methods, "Swap") && c.Mem.OwnType(a.Dynamic.ID) != nil
}

// printsToStream reports whether the function writes to something like os.Stderr,
// rather than to a buffer.
func printsToStream(name sym.Name, w *memory.Value) bool {
	is := func(a memory.Alt, id sym.TypeID) bool { return a.InInterface() && a.Dynamic.ID == id }
	if path := name.Package(); path != "fmt" && path != "io" {
		return w != nil && w.All(func(a memory.Alt) bool { return is(a, "*os:File") && a.IsInput() && a.Origin.Variable })
	}
	return !w.Has(func(a memory.Alt) bool {
		isBuffer := is(a, "*bytes:Buffer") || is(a, "*strings:Builder")
		return a.IsHandleMemory() || a.IsRef() && (isBuffer || !a.Object.Global)
	})
}
