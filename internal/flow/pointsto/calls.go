package pointsto

import (
	"slices"
	"sync"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Call is a call instruction in a frame, or one that a library or a client makes.
type Call struct {
	Place
	// Callee names a function that is not entered. Each such target of a call gets a Call
	// of its own, among Inner.
	Callee  sym.Name
	Args    []*Cell // a receiver is the first; any may be nil
	Results []*Cell
	Textual bool // the first result holds text

	// Frames lists the first-party functions that it enters, and Inner the calls that are
	// made on its behalf: of functions that are not entered, and by those.
	Frames []*Frame
	Inner  []*Call
	// Filled holds, for a call that a client makes, the pointers and maps that it is given.
	Filled *Cell
	// Blind is set if it may run code of which nothing is known.
	Blind bool

	constants   map[int]string // by the index of the argument
	kinds       []sym.Kind     // of the results
	fromOutside bool           // the parameters that have no argument get values from outside
}

// IsInvoke reports whether the call is of a method of an interface.
func (c *Call) IsInvoke() bool { return c.Instr != nil && c.Instr.Op == code.OpInvoke }

func (f *Frame) call(in *code.Instr) {
	g := f.graph
	c := &Call{Place: Place{f, in}, Textual: in.Flags&code.Textual != 0, kinds: f.Body.Kinds[in.Dst:][:in.Results], constants: map[int]string{}}
	f.Calls = append(f.Calls, c)
	for i, arg := range in.Args[1:] {
		c.Args = append(c.Args, f.Reg(arg))
		if value, ok := f.constant(arg); ok {
			c.constants[i] = value
		}
	}
	for i := range in.Results {
		c.Results = append(c.Results, f.Reg(in.Dst+code.Reg(i)))
	}
	switch callee := in.Args[0]; {
	case in.Op == code.OpInvoke:
		g.invoke(c, f.Reg(callee), sym.Name(in.Name))
	case callee < 0 && f.Body.Consts[^callee].Class == code.ConstFunc:
		g.callNamed(c, sym.Name(f.Body.Consts[^callee].Text), c.Args, nil)
	default:
		g.callValue(c, f.Reg(callee))
	}
}

// Call calls a function value, or its method if one is named, with arguments of which only
// the strings in args are known. static is the type of the value, if that is known.
func (g *Graph) Call(value *Cell, static sym.TypeID, method string, args [][]string, results int) *Call {
	c := &Call{fromOutside: true, Filled: new(Cell), constants: map[int]string{}}
	for i, texts := range args {
		if c.Args = append(c.Args, g.anyOf(texts)); len(texts) == 1 {
			c.constants[i] = texts[0]
		}
	}
	for range results {
		c.Results, c.kinds = append(c.Results, new(Cell)), append(c.kinds, sym.Interface)
	}
	switch {
	case method == "":
		g.callValue(c, value)
	case static.Named().Package() == "sync" || static.Named().Package() == "sync/atomic":
		container := new(Cell) // the value, or what it points to
		g.copy(value, container, Edge{})
		g.add(container, g.addressOf(value))
		g.callLibrary(c, static.Named().Method(method), slices.Insert(slices.Clone(c.Args), 0, container))
	case !g.callMethod(c, value, static, method):
		g.invoke(c, value, sym.Name(":interface."+method))
	}
	return c
}

// CallHooks calls all that a library may call on a value: the functions in it, and the
// methods that its interfaces offer.
func (g *Graph) CallHooks(value *Cell) *Call {
	c := &Call{fromOutside: true}
	g.callBack(c, value, nil)
	return c
}

func (g *Graph) callValue(c *Call, fn *Cell) {
	g.watch(fn, func(t *Target) {
		switch t.Kind {
		case Function:
			g.callTarget(c, t)
		case Address:
			g.callLibraryValue(c, t.Cell)
		case Unknown:
			// If the function value comes from a secret store, so do its results.
			c.Blind = c.Blind || t.Outside
			for _, result := range c.Results {
				g.unknown(result, t.Outside)
				link(fn, result, Selects, Edge{Place: c.Place})
			}
		}
	})
}

func (g *Graph) callTarget(c *Call, t *Target) {
	t.called = true
	switch {
	case !t.bound:
		g.callNamed(c, t.fn, c.Args, t.bindings)
	case t.dynamic:
		g.invoke(c, t.bindings[0], t.fn)
	default:
		g.callNamed(c, t.fn, slices.Concat(t.bindings, c.Args), nil)
	}
}

// invoke calls a method of whatever an interface holds.
func (g *Graph) invoke(c *Call, receiver *Cell, method sym.Name) {
	callAsLibrary := sync.OnceFunc(func() { g.callLibrary(c, method, slices.Insert(slices.Clone(c.Args), 0, receiver)) })
	if method == "context:Context.Value" {
		callAsLibrary()
		return
	}
	g.watch(receiver, func(t *Target) {
		if t.Kind == Boxed && g.callMethod(c, t.Cell, t.Type, method.Last()) {
			return
		}
		// The standard library's interfaces keep their contracts, whoever implements them.
		c.Blind = c.Blind || t.Outside && !known.InStandardLibrary(method.Package())
		callAsLibrary()
	})
}

// callMethod calls a method of a value whose type is known, and reports whether the type
// is first-party and has it.
func (g *Graph) callMethod(c *Call, value *Cell, id sym.TypeID, name string) bool {
	t := g.program.Type(id.Named())
	if t == nil || !t.FirstParty {
		return false
	}
	method, ok := t.Method(name)
	if !ok {
		return false
	}
	for _, hop := range method.Via {
		value = g.Select(value, Selector{Field, hop.Field, hop.Owner})
	}
	if method.Dynamic {
		g.invoke(c, value, method.Func)
		return true
	}
	// Go takes the address of the receiver, or follows it, as the method needs.
	isPointer, receiver := id.IsPointer(), value
	if n := len(method.Via); n > 0 {
		isPointer = method.Via[n-1].Kind == sym.Pointer
	}
	switch {
	case isPointer && !method.Pointer:
		receiver = g.Load(value)
	case !isPointer && method.Pointer:
		receiver = new(Cell)
		g.add(receiver, g.addressOf(value))
	}
	g.callNamed(c, method.Func, slices.Insert(slices.Clone(c.Args), 0, receiver), nil)
	return true
}

func (g *Graph) callNamed(c *Call, name sym.Name, args, bindings []*Cell) {
	var body *code.Body
	var firstParty bool
	if !known.InStandardLibrary(name.Package()) {
		body, firstParty = g.program.FirstPartyBody(name)
	}
	if body == nil {
		c.Blind = c.Blind || firstParty
		g.callLibrary(c, name, args)
		return
	}
	g.calls = append(g.calls, func() { g.enter(c, g.frameFor(c, name, body), args, bindings) })
}

// frameFor returns a new frame for a call, unless that is recursive or the budget has run out.
func (g *Graph) frameFor(c *Call, name sym.Name, body *code.Body) *Frame {
	for f := c.Frame; f != nil; f = f.Caller.Frame {
		if f.Name == name {
			f.share()
			return f
		}
	}
	if frames := g.frames[name]; g.cloned > maxCloned && len(frames) > 0 && frames[len(frames)-1].isLate {
		last := frames[len(frames)-1]
		last.share()
		return last
	}
	f := g.newFrame(name, body, c.Place)
	f.isLate, f.constants = g.cloned > maxCloned, map[code.Reg]string{}
	// The arguments are the last parameters: a receiver may have been put before them.
	for i, value := range c.constants {
		if r := len(body.Params) - len(c.Args) + i; r >= 0 && body.Kinds[r].Scalar() {
			f.constants[code.Reg(r)] = value
		}
	}
	return f
}

func (g *Graph) enter(c *Call, f *Frame, args, bindings []*Cell) {
	c.Frames = append(c.Frames, f)
	for i, p := range f.Body.Params {
		if param := f.Reg(code.Reg(i)); i < len(args) && args[i] != nil {
			g.copy(args[i], param, Edge{Place: c.Place, PassedTo: f.Name})
		} else if c.fromOutside {
			g.supply(param, p.Type)
			if p.Kind == sym.Pointer || p.Kind == sym.Map || p.Type == "any" {
				g.copy(param, c.Filled, Edge{})
			}
		}
	}
	for i, binding := range bindings {
		g.copy(binding, f.Reg(code.Reg(len(f.Body.Params)+i)), Edge{})
	}
	if first := f.result(0); len(c.Results) > 0 {
		first.ResultOf, first.Textual = f, first.Textual || c.Textual
	}
	for i, result := range c.Results {
		g.copy(f.result(i), result, Edge{Place: c.Place})
	}
}

// callBack lets a library call the functions and the first-party methods that it can find
// in a value. What the functions return goes to results.
func (g *Graph) callBack(outer *Call, value *Cell, results []*Cell) {
	seen := map[*Cell]bool{}
	inner := func() *Call {
		c := &Call{Place: outer.Place, Results: results, fromOutside: true, kinds: slices.Repeat([]sym.Kind{sym.Interface}, len(results))}
		outer.Inner = append(outer.Inner, c)
		return c
	}
	var visit func(*Cell)
	visit = func(c *Cell) {
		if c == nil || seen[c] {
			return
		}
		seen[c] = true
		for _, part := range c.Parts {
			// The fields of the program's own structs are data, which a library leaves alone.
			if part.Owner == "" || !g.isOwnStruct(part.Owner) {
				visit(part)
			}
		}
		g.watch(c, func(t *Target) {
			switch t.Kind {
			case Function:
				g.callTarget(inner(), t)
			case Address:
				visit(t.Cell)
			case Boxed:
				for _, method := range t.Box.Names {
					g.callMethod(inner(), t.Cell, t.Type, method)
				}
				visit(t.Cell)
			}
		})
	}
	visit(value)
}
