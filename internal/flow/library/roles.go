package library

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

func (l *Library) applyRole(c *Call) []interp.Outcome {
	arg := c.Arg(c.API.Arg)
	switch c.API.Role {
	case known.Exits, known.Panics:
		if c.Tell(interp.ToLog, c.Args...); c.API.Role == known.Panics {
			c.Panic()
		}
		return nil
	case known.Logs:
		return c.log()
	case known.Fails:
		return c.Returns(c.wrap(c.failure(c.taint(memory.Mentioned, c.Args...)), c.Args...))
	case known.Waits:
		c.Wait(arg)
	case known.Encodes, known.Clones:
		return c.encode(arg)
	case known.Decodes, known.Merges:
		l.decode(c, arg, c.Arg(c.API.Dst), c.API.Role == known.Merges)
		return c.results()
	case known.InPlace:
		return c.inPlace(c.API.Arg)
	case known.Reflects:
		c.Reflect(arg)
		return c.ResultsFrom(c.spelling(), origin.Opaque, c.Args...)
	case known.Escapes:
		return c.Unknown(interp.Unknown{Reason: c.Name.Short() + ", whose target is not evident"})
	}
	if c.prints() {
		return c.log()
	}
	return c.generic()
}

// isLibraryVariable reports whether a is something like http.DefaultTransport.
func isLibraryVariable(a memory.Alt) bool { return a.IsFrom(origin.Library) && a.Origin.Variable }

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

// generic calls a function that is known only by its behaviour.
func (c *Call) generic() []interp.Outcome {
	m := c.Mem
	switch {
	case c.Name == "slices:Contains":
		c.Labels = c.Labels.Union(m.OneOf(c.Arg(1), m.AnyElement(c.State.Heap, c.Arg(0))))
	case known.PartTests[c.Name] != nil && c.Arg(1).Constant() != nil:
		c.Labels = c.Labels.Union(c.PartTest(c.Arg(0), c.Arg(1).Constant().Text, known.PartTests[c.Name]))
	case c.Name == "strings:EqualFold":
		c.Labels = c.Labels.Union(m.OneOf(c.Arg(0), c.Arg(1))).Union(m.OneOf(c.Arg(1), c.Arg(0)))
	case !known.InStandardLibrary(c.Name.Package()):
		m.FillBlanks(&c.State.Heap, m.InputAt(c.At, c.spelling(), origin.Library, sym.Interface), c.Args...)
	}
	c.write()
	results := make([]*memory.Value, len(c.Results))
	for i, kind := range c.Results {
		results[i] = c.result(i)
		if known.Quotes(c.Name) && kind != sym.Error && kind != sym.Number {
			results[i] = results[i].Relabelled(c.taint(memory.Verbatim, c.Args...))
		}
	}
	return c.Returns(results...)
}

// inPlace calls a function that writes its nth argument.
func (c *Call) inPlace(n int) []interp.Outcome {
	m, arg := c.Mem, c.Arg(n)
	var dst *memory.Value
	for _, a := range arg.AltsOrNil() {
		if !c.writesItself(a) {
			dst = m.Join(dst, m.Unbox(c.State.Heap, arg, a))
		}
	}
	others := slices.Delete(slices.Clone(c.Args), min(n, len(c.Args)), min(n+1, len(c.Args)))
	path, member := c.Name.Split()
	if strings.HasPrefix(member, "Buffer.") && !strings.HasPrefix(member, "Buffer.Write") {
		// Reading a buffer leaves alone the bytes that it was made from.
		dst = dst.Without(func(a memory.Alt) bool { return a.IsInput() && a.Origin.Kind == sym.Bytes })
	}
	if printsToStream(c.Name, arg) {
		c.Tell(interp.ToLog, others...)
		return c.results()
	}
	c.Write(dst.Without(func(a memory.Alt) bool { return a.Has(memory.Clipped) && known.MayGrow(c.Name) }), c.writeOp(), others...)
	switch {
	case path == "slices" && (member == "Insert" || member == "Replace"):
		added := c.Args[len(c.Args)-1]
		return c.Returns(c.Allocate(memory.ListOf(m.Collapse(slices.Concat(c.elements(dst), c.elements(added)))...)))
	case path == "slices" || path == "sort":
		c.Grow(dst.Filter(memory.Alt.IsRef), c.shuffled)
		return c.Returns(dst.Flagged(memory.Partial, memory.Clipped))
	}
	how := memory.Derived
	if known.Quotes(c.Name) {
		how = memory.Verbatim
	}
	c.Grow(dst, m.Adding(m.Unknown.Labelled(c.taint(how, others...).Union(c.Labels))))
	c.Behaviour.Writes &^= sym.ParamAt(n)
	c.write()
	return c.results(c.Args...)
}

// writesItself reports whether a is a first-party io.Writer or sort.Interface, whose
// own methods have said what is written.
func (c *Call) writesItself(a memory.Alt) bool {
	return a.InInterface() && len(a.Dynamic.Methods) > 0 && c.Mem.OwnType(a.Dynamic.ID) != nil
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

// shuffled returns the list with its elements in an order that is not known.
func (c *Call) shuffled(list *memory.Value) *memory.Value {
	if list.ListOrNil() == nil || len(list.Record.Items) < 2 {
		return list
	}
	r := *list.Record
	anyOne := c.Mem.Collapse(r.Items)[0].Value
	r.Items = slices.Clone(r.Items)
	for i := range r.Items {
		r.Items[i].Value = anyOne
	}
	return &memory.Value{Alts: list.Alts, Record: &r, Labels: list.Labels}
}
