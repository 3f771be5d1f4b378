package flow

import (
	"fmt"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// AdapterSteps is the budget for tracing an adapter. Past it, calls are answered
// by summaries. It is a variable only so that a test can trace the whole of the
// standard library.
var AdapterSteps = 8_000_000

// The other budgets of one trace.
const (
	bridgeSteps     = 2_000_000 // most of the functions that are tried are no bridges
	dependencySteps = 200_000   // for one call into a dependency
	maxDepth        = 400
	// lightWeight is the weight up to which a callee of a bridge is followed
	// although it is given nothing of the source.
	lightWeight = 1500
)

// An Engine traces functions of one program. It is not safe for concurrent use.
type Engine struct {
	prog     code.Program
	routines map[*code.Func]*routine
}

// NewEngine returns an engine for the program.
func NewEngine(prog code.Program) *Engine {
	return &Engine{prog: prog, routines: map[*code.Func]*routine{}}
}

// A Request says what to trace.
type Request struct {
	Func *code.Func
	// Params gives the role of each parameter. Those beyond it are the host's.
	Params []Param
	// ArtifactType is the type of the first result or, if ManyArtifacts is set,
	// of its elements.
	ArtifactType  sym.TypeID
	ManyArtifacts bool
	Fallible      bool // the last result is an error
	// FindSources takes every tool-shaped value from outside for a handle.
	FindSources bool
	// IsBridge says which callees answer for themselves, and are not followed.
	IsBridge       func(fn sym.Name) bool
	IsResolvers    func(typ sym.Name) bool
	IsSecretSource func(fn sym.Name) bool
	// Watch picks the calls to list in [Trace.Watched].
	Watch func(fn sym.Name) bool
}

// A Param is the role of a parameter.
type Param struct {
	Source     Source
	Collection bool   // it holds any number of handles
	Slug       string // the member that identifies a handle
}

// A machine holds one trace in progress.
type machine struct {
	*Engine
	Request
	trace  *Trace
	models map[sym.Name]*code.Func
	top    *site
	stack  []*frame
	// current is the instruction being run, for a gap's sake; reading is its
	// site while it reads memory on the program's behalf.
	current    *code.Instr
	reading    *site
	storing    *object // the element that a map update is for
	steps      int
	overBudget bool
	probing    bool // a rule is running a value that it found

	zero, unknown, yes *value
	// outside holds what has been handed to other code, and hooked what has
	// been shown to a library that only calls its methods.
	outside, hooked    *object
	strict             *value // the decoders that refuse unknown keys
	static             heap   // what initialisers made
	loading            int    // how many of them are running
	final              heap   // at all returns together
	results, artifacts []*value
	returnPos          code.Pos

	round        int // of running what is left for later
	done         map[task]int
	literalsOnly bool // and only those of the traced function
	names        []sym.Name

	sites       map[siteKey]*site
	atoms       map[atomKey]*atom
	paths       map[accessPath]*accessPath
	dynamics    map[string]*dynamicType
	callables   map[*site]*callable
	markList    []mark
	conditions  []fact
	exclusions  []exclusion
	markSets    map[mark]markSet
	joins       map[[2]*record]*record
	objects     []*object
	objectIndex map[objectKey]*object
	objectSets  map[string]int32
	overlaid    []*object // the inputs that have been written to
	written     map[*object]bool
	roots       map[eventKey]*Origin
	globals     map[sym.Name]*variable
	recursions  map[*site]*recursion
	created     []creation
	called      map[*callable]bool

	seen     map[eventKey]bool
	effects  map[effectKey]*Effect
	switches map[*site]*Switch
	losses   map[*site]*Loss
	reports  map[*site]*Report
	drops    map[eventKey]int
}

func (e *Engine) newMachine(req Request) *machine {
	m := &machine{
		Engine: e, Request: req, models: loadModels(),
		trace: newTrace(), top: &site{fn: req.Func},

		sites: map[siteKey]*site{}, atoms: map[atomKey]*atom{}, paths: map[accessPath]*accessPath{},
		dynamics: map[string]*dynamicType{}, callables: map[*site]*callable{}, markSets: map[mark]markSet{},
		joins: map[[2]*record]*record{}, objectIndex: map[objectKey]*object{}, objectSets: map[string]int32{}, written: map[*object]bool{},
		roots: map[eventKey]*Origin{}, globals: map[sym.Name]*variable{}, recursions: map[*site]*recursion{},
		called: map[*callable]bool{}, seen: map[eventKey]bool{}, effects: map[effectKey]*Effect{},
		switches: map[*site]*Switch{}, losses: map[*site]*Loss{}, reports: map[*site]*Report{}, drops: map[eventKey]int{},
	}
	m.zero, m.unknown = m.single(atomKey{kind: zero}), m.single(atomKey{kind: unknown})
	m.yes = m.single(atomKey{kind: scalar, text: "true"})
	m.outside = m.object(objectKey{site: m.top, summary: true})
	m.hooked = m.object(objectKey{site: m.variant(m.top, 1<<20), summary: true})
	return m
}

// exhausted is what a machine panics with when its budget is gone.
type exhausted struct{}

func (m *machine) budget() int {
	if m.FindSources {
		return bridgeSteps
	}
	return AdapterSteps
}

func (m *machine) outOfSteps() string {
	return fmt.Sprintf("the budget of %d steps ran out", m.budget())
}

func (m *machine) spend(steps int, in *code.Instr) {
	m.current = in
	if m.steps += steps; m.steps > m.budget()+m.budget()/4 { // even summaries did not end it
		panic(exhausted{})
	}
}

// Trace runs the function. It never fails: whatever stops it becomes a gap, and
// what was seen until then is kept.
func (e *Engine) Trace(req Request) *Trace {
	m := e.newMachine(req)
	if req.Func.Body == nil {
		m.trace.Gaps = append(m.trace.Gaps, Gap{Reason: req.Func.Summary.Opaque, Aspects: OfEverything})
		m.trace.Incomplete = true
		return m.trace
	}
	m.guarded(m.construct)
	m.guarded(m.runLater)
	m.guarded(m.findBuilt)
	m.joins = map[[2]*record]*record{} // the trace keeps the machine alive
	m.closeSwitches()
	return m.trace
}

// guarded turns a panic in f into a gap at the place where it happened.
func (m *machine) guarded(f func()) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		gap := Gap{Reason: fmt.Sprint("adaptlint failed here: ", cause), Aspects: OfEverything}
		if cause == (exhausted{}) {
			gap.Reason = m.outOfSteps()
		}
		if n := len(m.stack); n > 0 {
			gap.Path = m.stack[n-1].site(m.current).path()
		}
		m.trace.Gaps = append(m.trace.Gaps, gap)
		m.trace.Incomplete = true
		m.stack, m.reading, m.loading = nil, nil, 0
		m.steps = min(m.steps, m.budget()+1)
	}()
	f()
}

// construct runs the function itself.
func (m *machine) construct() {
	body := m.Func.Body
	st := &state{}
	var operands []*value
	for i, p := range slices.Concat(body.Params, body.Free) {
		o := &Origin{Name: p.Name, Kind: p.Kind}
		if i < len(m.Params) {
			role := m.Params[i]
			o.Source, o.collection, o.slug = role.Source, role.Collection, role.Slug
			if o.Source == Handle && !o.collection {
				o.handle = o
			}
		}
		v := m.inputOf(o)
		if i >= len(body.Params) {
			o.Source = Receiver
			v = m.allocate(st, m.variant(m.top, 2+i), v)
		}
		m.classify(o, p.Type)
		m.noteParam(m.top, m.Func, p, o)
		m.trace.Roots, operands = append(m.trace.Roots, o), append(operands, v)
	}
	m.run(m.Func, m.top, st.world, operands, nil)
}

// noteParam records the use of a parameter that brings text in from outside.
func (m *machine) noteParam(frame *site, fn *code.Func, p code.Param, o *Origin) {
	if p.FirstUse.Line == 0 || o.Source == Handle || !fn.FirstParty {
		return
	}
	at := m.intern(siteKey{parent: frame, n: int(p.FirstUse.Line)<<16 + int(p.FirstUse.Column)}, fn, p.FirstUse)
	o.Selected = at.path()
	m.trace.Reads = append(m.trace.Reads, Read{o.Selected, o})
}

// returned records one way in which the traced function returns.
func (m *machine) returned(st *state, at *site, results []*value) {
	fails, seen := false, st.heap
	if n := len(results); n > 0 && m.Fallible {
		fails = m.truthOf(st, results[n-1]) == canBeTrue
		seen = m.onSuccess(st, results[n-1])
	}
	ret := Return{Path: at.path(), Fails: fails, facts: st.facts}
	for _, v := range results {
		ret.Results = append(ret.Results, Value{m: m, heap: seen, v: v, oneHandle: slices.ContainsFunc(st.facts, fact.leavesOneHandle)})
	}
	m.trace.Returns = append(m.trace.Returns, ret)
	m.finish(st, at, results, fails)
	m.final, _ = m.joinHeaps(m.final, st.heap)
	if fails {
		return
	}
	m.results, m.returnPos = append(m.results, results...), at.pos
	if len(results) > 0 {
		m.artifacts = append(m.artifacts, results[0])
		if !m.FindSources {
			m.judgeSwitches(st.heap, results[0])
		}
	}
}

// onSuccess returns the heap without what arose only where err is not nil.
func (m *machine) onSuccess(st *state, err *value) heap {
	if len(m.conditions) == 0 || err.nonZero() != canBeEither {
		return st.heap
	}
	success := &state{world: st.world}
	m.learn(success, err, fact{atom: m.zero.constant(), equal: true})
	for id, v := range st.heap.since(nil) {
		success.heap = success.heap.set(id, v.mapValues(func(v *value) *value { return m.possible(v, success.facts) }))
	}
	return success.heap
}

// finish settles what a function that was called from outside leaves behind.
func (m *machine) finish(st *state, at *site, results []*value, fails bool) {
	m.escape(st, at, toResult, results...)
	m.recorded(st, false, results...)
	var last *value
	if len(results) > 0 {
		last = results[len(results)-1]
	}
	if m.Fallible {
		m.each(last.marksOrNil(), defaulted, func(k mark) { k.sw.errorSeen = true })
	}
	st.settle(func(o *obligation) bool {
		mayFail := m.Fallible && last.nonZero() != canBeFalse && last.marksOrNil().contains(m.marks(mark{kind: defaulted, sw: o.sw}))
		return fails || mayFail || o.unanswered()
	})
	if fails || len(results) == 0 || results[0].nonZero() == canBeFalse {
		return
	}
	var held markSet
	w := walker{machine: m, heap: st.heap, bindings: true, visit: func(v *value) { held = held.union(m.only(v.marks, partOfLoss)) }}
	w.all(results)
	m.each(st.did, partOfLoss, func(k mark) {
		if !held.contains(m.marks(k)) && k.loss.Dropped == nil {
			k.loss.Dropped = at.path()
		}
	})
}
