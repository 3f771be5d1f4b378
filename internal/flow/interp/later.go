package interp

import (
	"go/token"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A laterRunner runs what the traced function leaves for others to call: the
// functions and methods in its results or handed out, and the closures that it
// made and never called.
type laterRunner struct {
	*interpreter
	round        int
	done         map[task]int // the last round in which each was run
	literalsOnly bool
	artifacts    []*memory.Value // each in an interface that tells its type
	pending      []func()
}

// A task is a function or method that someone else may call later.
type task struct {
	target  *memory.Atom
	dynamic *memory.DynamicType
	method  string
}

func (l *laterRunner) run() {
	l.literalsOnly = l.policy.Search != nil && !l.policy.Search.HasFound(&l.final)
	l.artifacts = l.typedArtifacts()
	l.openArtifacts()
	top := l.Mem.Sites.Root.Position(l.Request.Func, l.Request.Func.Body.Pos)
	// Each round sees what the one before left behind.
	Point{l.interpreter, nil, top}.fixedPoint(func() bool {
		l.round++
		before := l.final.Heap
		l.runGoroutines(top)
		for l.runReachable() || l.runUncalled() {
		}
		return l.final.rewrote(l.Mem, before, l.final.Heap)
	})
}

func (l *laterRunner) runGoroutines(top *site.Site) {
	p := Point{l.interpreter, &State{Env: Env{Heap: l.final.Heap}}, top}
	p.catchUp()
	l.final.Heap = p.State.Heap
}

// openArtifacts allows for the caller setting the exported fields of an artifact,
// and adding to their maps, before anything of it is run.
func (l *laterRunner) openArtifacts() {
	for i, artifact := range l.artifacts {
		own := artifact.Filter(func(a memory.Alt) bool { return a.IsRef() && a.Object.Origin == nil && !a.Object.Global })
		if r := l.Mem.Load(l.final.Heap, own).RecordOrNil(); r != nil {
			for _, c := range r.Cells {
				if token.IsExported(c.Name) {
					own = l.Mem.Join(own, c.Value.Filter(func(a memory.Alt) bool { return a.IsRef() && a.Object.IsMap && !a.Object.Global }))
				}
			}
		}
		o := l.Mem.Origins.RootAt(l.Mem.Sites.Root.Variant(site.Artifact, -1-i), "the artifact", origin.Caller, sym.Struct)
		o.Outsider = true
		l.Mem.Grow(&l.final.Heap, nil, own, l.Mem.Adding(l.Mem.Input(o).Flagged(memory.OtherKey, 0)))
	}
}

// runUncalled runs one function that was made and never called, if there is one.
func (l *laterRunner) runUncalled() (progress bool) {
	for _, c := range l.functions.created {
		if made := c.Func.Made; !l.functions.called[c.Func] && made.Phase != site.Load && !known.IsModel(made.Func.Name) {
			l.functions.called[c.Func] = true
			l.final.Heap, _ = l.Mem.JoinHeaps(l.final.Heap, c.heap)
			l.runFunc(c.Alt)
			return true
		}
	}
	return false
}

// runReachable runs what others can get at and has not run in this round.
func (l *laterRunner) runReachable() (progress bool) {
	for _, artifact := range l.artifacts {
		for _, a := range artifact.AltsOrNil() {
			if a.InInterface() && !a.IsZeroAtom() && !a.IsHandleMemory() {
				l.scheduleMethods(artifact, a, func(string) bool { return true })
			}
		}
	}
	offered := func(v *memory.Value, a memory.Alt) {
		l.scheduleMethods(v, a, func(name string) bool {
			return slices.Contains(l.policy.Hooks, name) || slices.Contains(a.Dynamic.Methods, name)
		})
		l.scheduleParts(v, a)
	}
	w := memory.Walker{Space: l.Mem, Heap: l.final.Heap, Holdings: true}
	w.Visit = func(v *memory.Value) {
		for _, a := range v.Alts {
			if a.IsFunction() {
				l.schedule(task{target: a.Atom}, func() { l.runFunc(a) })
			}
			if a.InInterface() {
				offered(v, a)
			}
		}
	}
	w.Walk(l.final.Visible()...)
	pending := l.pending
	l.pending = nil
	for _, run := range pending {
		run()
	}
	return len(pending) > 0
}

func (l *laterRunner) schedule(t task, run func()) {
	if l.done[t] < l.round {
		l.done[t] = l.round
		l.pending = append(l.pending, run)
	}
}

func (l *laterRunner) scheduleMethods(v *memory.Value, a memory.Alt, wanted func(string) bool) {
	t := l.Mem.OwnType(a.Dynamic.ID)
	if t == nil || l.literalsOnly {
		return
	}
	for _, method := range t.Methods {
		addressable := a.Dynamic.ID.IsPointer() || a.Dynamic.Boxed
		if wanted(method.Name) && !method.Dynamic && (addressable || !method.Pointer) {
			l.schedule(task{a.Atom, a.Dynamic, method.Name}, func() { l.runMethod(v, a, method) })
		}
	}
}

// scheduleParts allows for the host encoding or printing a value, which calls the
// methods of its fields and elements.
func (l *laterRunner) scheduleParts(v *memory.Value, a memory.Alt) {
	id := a.Dynamic.ID
	if t := l.Mem.Program.Type(id.Innermost()); l.literalsOnly || t == nil || !t.FirstParty || a.IsHandleMemory() {
		return
	}
	w := hookWalker{Call: l.newCall(nil, Env{}, nil), Hooks: Hooks{Methods: l.policy.Hooks}, reflects: true}
	if w.hasHook(id) || !w.leadsToHook(id, nil) {
		return
	}
	l.schedule(task{target: a.Atom, dynamic: a.Dynamic}, func() {
		from := l.Mem.Sites.Root.Variant(site.Outside, 2)
		from.Pos = l.final.returnPos
		l.callFromOutside(from, id.Innermost(), true, func(c Call) []Outcome {
			c.CallHooks(v.With(a), w.Hooks)
			return c.Returns()
		})
	})
}

func (l *laterRunner) typedArtifacts() []*memory.Value {
	id := l.Request.Artifact
	if t := l.Mem.TypeOf(id); t == nil || len(t.Methods) == 0 {
		id = "any"
	}
	var all []*memory.Value
	for i, v := range l.final.artifacts {
		if l.Request.ManyArtifacts {
			v = l.Mem.AnyElement(l.final.Heap, v)
		}
		at := l.Mem.Sites.Root.Variant(site.Artifact, i)
		at.Pos = l.final.returnPos
		all = append(all, l.Mem.Box(&l.final.Heap, at, v, id, nil))
	}
	return all
}

// maxGenerations bounds the closures that closures make. Past it there is nothing
// new to see in a function that has been run.
const maxGenerations = 2

func (l *laterRunner) runFunc(a memory.Alt) {
	fn := a.Func
	if l.literalsOnly && fn.Name.Home() != l.Request.Func.Name {
		return
	}
	if fn.Made.Generations() > maxGenerations && l.functions.entered[fn.Name] {
		return
	}
	a.Dynamic = nil
	l.callFromOutside(fn.Made, fn.Name, fn.Bound, func(c Call) []Outcome { return c.Value(memory.Just(a)) })
}

func (l *laterRunner) runMethod(v *memory.Value, a memory.Alt, method code.Method) {
	entered := l.functions.entered[method.Func]
	if fn := l.Mem.Program.Func(method.Func); fn == nil || !fn.FirstParty {
		return
	}
	if !token.IsExported(method.Name) && entered && l.round == 1 {
		return
	}
	from := l.Mem.Sites.Root.Variant(site.Outside, 1)
	from.Pos = l.final.returnPos
	if a.Object != nil && a.Object.Site != nil && a.Object.Site.Pos.Line != 0 {
		from = a.Object.Site
	}
	if from.Phase == site.Later && entered {
		return // a value that a method made, of a type whose methods have been seen
	}
	l.callFromOutside(from, method.Func, true, func(c Call) []Outcome {
		if a.Dynamic.Boxed && method.Pointer {
			a.Dynamic = nil
			return c.Method(v.With(a), true, method)
		}
		return c.Method(c.Mem.Unbox(c.State.Heap, v, a), a.Dynamic.ID.IsPointer(), method)
	})
}

// callFromOutside runs a function, provided at from, on arguments of which nothing is known.
func (l *laterRunner) callFromOutside(from *site.Site, name sym.Name, bound bool, run func(Call) []Outcome) {
	at := from.Provided(name, 0)
	c := l.newCall(at, Env{Heap: l.final.Heap}, []sym.Kind{sym.Interface})
	if fn := l.Lookup(name); fn != nil && fn.Body != nil {
		for i, p := range fn.Body.Params {
			if i > 0 || !bound {
				o := l.Mem.Origins.RootAt(at.Variant(site.Parameter, i), p.Name, origin.Caller, p.Kind)
				l.bind(at.Frame(name, site.Calls), fn, p, o)
				c.Args = append(c.Args, l.Mem.Input(o))
			}
		}
	}
	base := l.final.Heap
	l.guarded(func() {
		for _, out := range run(c) {
			out.Labels, out.Results = nil, slices.Clone(out.Results)
			l.Mem.Age(&out.Heap, base, at, out.Results)
			ret := Return{Results: out.Results, Later: true}
			if n := len(out.Results); n > 0 {
				last := out.Results[n-1]
				ret.Fails = last.LabelsOrNil().Contains(l.Mem.Failure) && last.NonZero() == memory.True
			}
			Point{l.interpreter, &State{Env: out.Env}, at}.finish(ret, nil)
			l.final.results = append(l.final.results, out.Results...)
		}
	})
}
