// Package interp runs a function on the abstract values of package memory,
// stepping into what it calls with the real arguments.
//
// It knows no rule. It announces [Events], asks a [Policy] what to follow, and
// leaves a [Gap] wherever it cannot go on.
package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/cfg"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// An Engine holds what the traces of one program share. It is not safe for
// concurrent use.
type Engine struct {
	program code.Program
	fillers Fillers
	graphs  map[*code.Func]*cfg.Graph
}

// Fillers returns the functions beside its initialiser that change a variable at load,
// and whether other code in sight changes it later. shared says that packages other than
// its own may do so.
type Fillers func(variable sym.Name, shared bool) (fillers []sym.Name, mutable bool)

// NewEngine returns an engine for the program.
func NewEngine(prog code.Program, fillers Fillers) *Engine {
	return &Engine{prog, fillers, map[*code.Func]*cfg.Graph{}}
}

func (e *Engine) graph(fn *code.Func) *cfg.Graph {
	if e.graphs[fn] == nil {
		e.graphs[fn] = cfg.New(fn)
	}
	return e.graphs[fn]
}

// A Request says what to trace.
type Request struct {
	Func *code.Func
	// Params gives the role of each parameter. Those beyond it are the host's.
	Params []Param
	// Artifact is the type of the first result or, if ManyArtifacts is set, of its
	// elements. It is empty if that result is nothing special.
	Artifact      sym.TypeID
	ManyArtifacts bool
	Fallible      bool // the last result is an error
	// Steps is the budget. Past it, calls are answered by summaries.
	Steps int
	// IsResolvers says which types hold the host's callbacks. It may be nil.
	IsResolvers func(typ sym.Name) bool
}

// A Param is the role of a parameter.
type Param struct {
	Source     memory.Source
	Collection bool // it holds any number of handles
}

// A Library answers for the functions whose code is not followed.
type Library interface {
	// Model returns the function to run in place of the named one, or nil.
	Model(sym.Name) *code.Func
	// Call runs the named function, whose code is fn or else is not available. It
	// reports false if that code is to be followed.
	Call(c Call, name sym.Name, fn *code.Func) ([]Outcome, bool)
}

// An Interpreter is one trace in progress. The work is done by a [Frame], which
// runs a body; a [Call], which finds out what is called; and a [Point], which
// reads and writes memory.
type Interpreter struct {
	Request Request
	Policy  Policy
	Events  Events
	Mem     *memory.Space
	// Roots holds the parameters, then the free variables.
	Roots []*memory.Origin
	Final Final
	Gaps  Gaps

	engine     *Engine
	library    Library
	stack      []*Frame
	functions  functionTable
	variables  map[sym.Name]*memory.Value // their addresses
	recursions map[*site.Site]*recursion
	goroutines goroutines
	hookDepth  int
	slots      int // how many have been registered
}

// New returns an interpreter that is ready to be listened to, and then run.
func (e *Engine) New(req Request, library Library) *Interpreter {
	in := e.start(req, library, memory.NewSpace(e.program, site.NewTree(req.Func)), map[sym.Name]*memory.Value{})
	if body := req.Func.Body; body != nil {
		for i, p := range body.Params {
			in.Roots = append(in.Roots, req.origin(i, p))
		}
		for _, p := range body.Free {
			declared := memory.Declaration{Name: req.Func.Name, Reg: code.Reg(len(in.Roots)), Captured: true}
			in.Roots = append(in.Roots, &memory.Origin{Name: p.Name, Kind: p.Kind, Source: memory.Receiver, Declared: declared})
		}
	}
	return in
}

func (req *Request) origin(i int, p code.Param) *memory.Origin {
	o := &memory.Origin{Name: p.Name, Kind: p.Kind, Declared: memory.Declaration{Name: req.Func.Name, Reg: code.Reg(i)}}
	if i < len(req.Params) {
		o.Source, o.Collection = req.Params[i].Source, req.Params[i].Collection
	}
	if o.Source == memory.Handle && !o.Collection {
		o.Handle = o
	}
	return o
}

func (e *Engine) start(req Request, library Library, mem *memory.Space, variables map[sym.Name]*memory.Value) *Interpreter {
	in := &Interpreter{
		Request: req, Policy: defaultPolicy(), Mem: mem, engine: e, library: library,
		functions: newFunctionTable(), variables: variables, recursions: map[*site.Site]*recursion{},
	}
	in.Final.outside = mem.SummaryAt(mem.Sites.Root)
	mem.Running = func(entry *site.Site) bool {
		return slices.ContainsFunc(in.stack, func(fr *Frame) bool { return fr.Entry == entry })
	}
	mem.Origins.Typed.Listen(func(t memory.Typing) {
		if t.Origin.Source != memory.Handle && in.isResolvers(t.Type.Named()) {
			t.Origin.Source = memory.Resolvers
		}
	})
	return in
}

func (in *Interpreter) isResolvers(typ sym.Name) bool {
	return in.Request.IsResolvers != nil && in.Request.IsResolvers(typ)
}

// Lookup returns the function to step into for a name, or nil.
func (in *Interpreter) Lookup(name sym.Name) *code.Func {
	if model := in.library.Model(name); model != nil {
		return model
	}
	return in.Mem.Program.Func(name)
}

// Depth returns how many functions are running.
func (in *Interpreter) Depth() int { return len(in.stack) }

// Run runs the function, and then what it leaves for others to call. It never
// fails: whatever stops it becomes a gap, and what was seen until then is kept.
func (in *Interpreter) Run() {
	if fn := in.Request.Func; fn.Body == nil {
		in.Gaps.cutShort(Gap{Reason: fn.Summary.Opaque})
	} else {
		in.guarded(in.construct)
		in.guarded((&laterRunner{Interpreter: in, done: map[task]int{}}).run)
	}
	in.end()
}

func (in *Interpreter) end() {
	in.guarded(func() { in.Events.End.Emit(&in.Final) })
	in.Mem.Detach()
}

// construct runs the function itself.
func (in *Interpreter) construct() {
	fn, top := in.Request.Func, in.Mem.Sites.Root
	var env Env
	var operands []*memory.Value
	for i, p := range slices.Concat(fn.Body.Params, fn.Body.Free) {
		v := in.Mem.Input(in.Roots[i])
		if i >= len(fn.Body.Params) {
			v = in.Mem.Allocate(&env.Heap, top.Variant(site.Captured, i), v)
		}
		operands = append(operands, v)
		in.bind(top, fn, p, in.Roots[i])
	}
	if len(in.run(fn, top, env, operands, nil)) == 0 {
		Point{in, nil, top.Position(fn, fn.Body.Pos)}.Gap(OfEverything, "no path through it returns")
	}
}

// bind makes o, which comes from outside, the parameter of a frame.
func (in *Interpreter) bind(frame *site.Site, fn *code.Func, p code.Param, o *memory.Origin) {
	in.Mem.Origins.Reveal(o, p.Type)
	if p.FirstUse.Line == 0 || o.Source == memory.Handle || !fn.FirstParty {
		return
	}
	at := frame.Position(fn, p.FirstUse)
	o.Selected = at.Path()
	in.Mem.Selected.Emit(memory.Selection{At: at, Origin: o, Selector: memory.Selector{Name: p.Name, Flags: code.Textual}})
}
