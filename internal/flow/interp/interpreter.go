// Package interp runs a function on the abstract values of package memory,
// stepping into what it calls with the real arguments.
//
// It knows no rule. A [Policy] says what to follow, an [Observer] announces what happens,
// and a gap is left wherever it cannot go on.
package interp

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/cfg"
	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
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
	Source     origin.Source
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

// An interpreter is one trace in progress. The work is done by a [Frame], which
// runs a body; a [Call], which finds out what is called; and a [Point], which
// reads and writes memory.
type interpreter struct {
	Request Request
	Mem     *memory.Space

	policy     Policy
	events     *Observer
	final      Final
	gaps       gaps.List
	overBudget bool // calls are answered by summaries from now on

	engine      *Engine
	library     Library
	stack       []*Frame
	functions   functionTable
	variables   map[sym.Name]*memory.Value // their addresses
	recursions  map[*site.Site]*recursion
	goroutines  goroutines
	crowded     map[*code.Func]bool // see partitionFor
	hookWalkers []*hookWalker       // those that are running, outermost first
	reached     []Reached           // reused by each [Escape]
}

// A Run is a trace that is ready to be observed, and then to be run once.
type Run struct {
	in    *interpreter
	start func()
}

// New returns the run of a function.
func (e *Engine) New(req Request, library Library) *Run {
	in := e.start(req, library, memory.NewSpace(e.program, site.NewTree(req.Func)), map[sym.Name]*memory.Value{})
	if body := req.Func.Body; body != nil {
		for i, p := range body.Params {
			in.final.Roots = append(in.final.Roots, req.origin(i, p))
		}
		for _, p := range body.Free {
			declared := origin.Declaration{Name: req.Func.Name, Reg: code.Reg(len(in.final.Roots)), Captured: true}
			in.final.Roots = append(in.final.Roots, &origin.Origin{Name: p.Name, Kind: p.Kind, Source: origin.Receiver, Declared: declared})
		}
	}
	return &Run{in, in.runAll}
}

// Observer returns what trackers listen to.
func (r *Run) Observer() *Observer { return r.in.events }

// Roots returns the parameters of the function, then its free variables.
func (r *Run) Roots() []*origin.Origin { return r.in.final.Roots }

// A Result is what a run leaves, apart from what trackers saw.
type Result struct {
	*Final
	Gaps []gaps.Gap
	// Incomplete is set if the trace was cut short, so that what it lacks proves nothing.
	Incomplete bool
}

// Execute runs the function, and then what it leaves for others to call. It never
// fails: whatever stops it becomes a gap, and what was seen until then is kept.
func (r *Run) Execute(policy Policy) Result {
	in := r.in
	in.policy = policy
	r.start()
	irrelevant := func(gaps.Gap) gaps.Aspect { return 0 }
	if search := policy.Search; search != nil {
		irrelevant = search.Irrelevant
		in.guarded(func() {
			for _, a := range search.Artifacts(&in.final) {
				Point{in, &State{Env: Env{Heap: in.final.Heap}}, a.Made}.escape(Escape{Sink: ToResult, Values: []*memory.Value{a.Value}, Artifact: a.Value})
			}
		})
	}
	in.guarded(func() { in.events.End.Emit(&in.final) })
	in.Mem.Detach()
	return Result{&in.final, in.gaps.Close(irrelevant), in.gaps.Incomplete}
}

func (req *Request) origin(i int, p code.Param) *origin.Origin {
	o := &origin.Origin{Name: p.Name, Kind: p.Kind, Declared: origin.Declaration{Name: req.Func.Name, Reg: code.Reg(i)}}
	if i < len(req.Params) {
		o.Source, o.Collection = req.Params[i].Source, req.Params[i].Collection
	}
	if o.Source == origin.Handle && !o.Collection {
		o.Handle = o
	}
	return o
}

func (e *Engine) start(req Request, library Library, mem *memory.Space, variables map[sym.Name]*memory.Value) *interpreter {
	in := &interpreter{
		Request: req, Mem: mem, engine: e, library: library,
		functions: newFunctionTable(), variables: variables, recursions: map[*site.Site]*recursion{}, crowded: map[*code.Func]bool{},
	}
	in.events = &Observer{Mem: mem, Request: &in.Request, in: in}
	in.final.outside = mem.SummaryAt(mem.Sites.Root)
	mem.Running = func(entry *site.Site) bool {
		return slices.ContainsFunc(in.stack, func(fr *Frame) bool { return fr.Entry == entry })
	}
	mem.Origins.OnType, mem.OnSelect = in.typed, in.selected
	return in
}

func (in *interpreter) typed(o *origin.Origin, id sym.TypeID) {
	if o.Source != origin.Handle && in.isResolvers(id.Named()) {
		o.Source = origin.Resolvers
	}
	if search := in.policy.Search; search != nil {
		search.Typed(o, id)
	}
}

func (in *interpreter) selected(s memory.Selection) {
	if search := in.policy.Search; search != nil {
		search.Selected(s)
	}
	in.events.Select.Emit(s)
}

func (in *interpreter) isResolvers(typ sym.Name) bool {
	return in.Request.IsResolvers != nil && in.Request.IsResolvers(typ)
}

// Lookup returns the function to step into for a name, or nil.
func (in *interpreter) Lookup(name sym.Name) *code.Func {
	if model := in.library.Model(name); model != nil {
		return model
	}
	return in.Mem.Program.Func(name)
}

// runAll runs the function, and then what it leaves for others to call.
func (in *interpreter) runAll() {
	if fn := in.Request.Func; fn.Body == nil {
		in.gaps.CutShort(gaps.Gap{Reason: fn.Summary.Opaque})
	} else {
		in.guarded(in.construct)
		in.guarded((&laterRunner{interpreter: in, done: map[task]int{}}).run)
	}
}

// construct runs the function itself.
func (in *interpreter) construct() {
	fn, top := in.Request.Func, in.Mem.Sites.Root
	var env Env
	var operands []*memory.Value
	for i, p := range slices.Concat(fn.Body.Params, fn.Body.Free) {
		v := in.Mem.Input(in.final.Roots[i])
		if i >= len(fn.Body.Params) {
			v = in.Mem.Allocate(&env.Heap, top.Variant(site.Captured, i), v)
		}
		operands = append(operands, v)
		in.bind(top, fn, p, in.final.Roots[i])
	}
	if len(in.run(fn, top, env, operands, nil)) == 0 {
		Point{in, nil, top.Position(fn, fn.Body.Pos)}.Gap(gaps.OfEverything, "no path through it returns")
	}
}

// bind makes o, which comes from outside, the parameter of a frame.
func (in *interpreter) bind(frame *site.Site, fn *code.Func, p code.Param, o *origin.Origin) {
	in.Mem.Origins.Reveal(o, p.Type)
	if p.FirstUse.Line == 0 || o.Source == origin.Handle || !fn.FirstParty {
		return
	}
	at := frame.Position(fn, p.FirstUse)
	o.Selected = at.Path()
	in.selected(memory.Selection{At: at, Origin: o, Selector: origin.Selector{Name: p.Name, Flags: code.Textual}})
}
