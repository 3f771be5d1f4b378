package main

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/known/stdlib"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// An analysis computes the frames of one program, as they are asked for.
type analysis struct {
	axioms
	prog   *ssa.Program
	frames map[*ssa.Function]*frame
	queue  []*frame                       // those with a callee that has changed
	hooks  map[ssa.Value]*ssa.Function    // the first values of package variables
	steps  map[*types.Var][]*ssa.Function // the functions that the library stores in each unexported field
	named  []*types.Named                 // all concrete types, in a fixed order
	canon  typeutil.Map
}

func newAnalysis(prog *ssa.Program, axioms axioms) *analysis {
	a := &analysis{
		axioms: axioms, prog: prog,
		frames: map[*ssa.Function]*frame{}, hooks: map[ssa.Value]*ssa.Function{}, steps: map[*types.Var][]*ssa.Function{},
	}
	for fn := range ssautil.AllFunctions(prog) {
		a.findStoredFunctions(fn)
	}
	for _, fns := range a.steps {
		slices.SortFunc(fns, func(f, g *ssa.Function) int { return cmp.Compare(f.String(), g.String()) })
	}
	for _, pkg := range prog.AllPackages() {
		for _, name := range sym.Declared[*types.TypeName](pkg.Pkg) {
			if t, ok := name.Type().(*types.Named); ok && !types.IsInterface(t) && t.TypeParams() == nil {
				a.named = append(a.named, t)
			}
		}
	}
	slices.SortFunc(a.named, func(t, u *types.Named) int { return cmp.Compare(sym.NameOf(t.Obj()), sym.NameOf(u.Obj())) })
	return a
}

// findStoredFunctions adds to the hooks, and to the steps. Those are the states of the
// library's state machines, such as the compressor's step in compress/flate.
func (a *analysis) findStoredFunctions(fn *ssa.Function) {
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			store, ok := instr.(*ssa.Store)
			if !ok {
				continue
			}
			value, _ := store.Val.(*ssa.Function)
			if fn.Synthetic == "package initializer" {
				a.hooks[store.Addr] = value
			}
			if field := fieldAt(store.Addr); value != nil && field != nil && !field.Exported() && fn.TypeParams() == nil {
				a.steps[field] = append(a.steps[field], value)
			}
		}
	}
}

// fieldAt returns the field whose address v is, or nil.
func fieldAt(v ssa.Value) *types.Var {
	if addr, ok := v.(*ssa.FieldAddr); ok {
		return fieldStep(elem(addr.X.Type()), addr.Field).field
	}
	return nil
}

// canonical returns the same value for identical types.
func (a *analysis) canonical(t types.Type) types.Type {
	if c, ok := a.canon.At(t).(types.Type); ok {
		return c
	}
	a.canon.Set(t, t)
	return t
}

// implementations returns the method of each type of pkg that implements the
// interface, or of each type of a public package if pkg is nil.
func (a *analysis) implementations(iface types.Type, method *types.Func, pkg *types.Package) []*ssa.Function {
	var fns []*ssa.Function
	for _, named := range a.named {
		if home := named.Obj().Pkg(); home != pkg && (pkg != nil || !isPublic(home.Path())) {
			continue
		}
		for _, t := range []types.Type{named, types.NewPointer(named)} {
			if a.prog.MethodSets.MethodSet(a.canonical(t)).Lookup(method.Pkg(), method.Name()) != nil &&
				types.Implements(t, iface.Underlying().(*types.Interface)) {
				fns = append(fns, a.prog.LookupMethod(t, method.Pkg(), method.Name()))
			}
		}
	}
	return fns
}

// frame returns the frame of fn. Within a recursion it is not yet complete, and
// its callers are solved again when it grows.
func (a *analysis) frame(fn *ssa.Function) *frame {
	if f := a.frames[fn]; f != nil {
		return f
	}
	f := &frame{analysis: a, fn: fn, axiom: a.about(nameOf(fn)), names: map[ssa.Value]sym.ParamSet{}}
	a.frames[fn] = f
	if fn.Blocks == nil && !f.axiom.complete {
		f.axiom.Behaviour = f.axiom.Union(stdlib.Behaviour{Writes: sym.AllParams, Returns: sym.AllParams})
		f.axiom.complete = true
	}
	f.start(maxDepth)
	f.solve()
	return f
}

// A frame that outgrows these sizes starts again with shorter paths, which
// merges nodes: it loses precision and nothing else.
const (
	maxDepth   = 8
	maxPaths   = 200
	maxPending = 100
)

func (f *frame) outgrown() bool {
	return f.maxDepth > 0 && (f.paths > maxPaths || len(f.pending) > maxPending)
}

// start empties the frame of all but its parameters.
func (f *frame) start(depth int) {
	f.graph = graph{objects: map[object]*node{}, maxDepth: depth}
	f.values, f.byKey, f.pending = map[component]*set{}, map[callKey]*pendingCall{}, nil
	f.results = make([]set, f.fn.Signature.Results().Len())
	f.written.Clear()
	f.kept.Clear()
	f.summary = &summary{}
	for i, v := range inputs(f.fn) {
		f.define(v, 0, only(f.root(object{kind: parameter, param: i})))
		if sym.IsTextual(v.Type()) {
			f.names[v] |= sym.ParamAt(i)
		}
	}
}

// solved returns the complete frame of fn.
func (a *analysis) solved(fn *ssa.Function) *frame {
	f := a.frame(fn)
	for len(a.queue) > 0 {
		next := a.queue[0]
		a.queue, next.queued = a.queue[1:], false
		next.solve()
	}
	return f
}

// solve runs the function's instructions until they add nothing.
func (f *frame) solve() {
	for before := -1; !f.axiom.complete && before != f.version; {
		before = f.version
		for _, block := range f.fn.DomPreorder() {
			for i := 0; i < len(block.Instrs) && !f.outgrown(); i++ {
				f.execute(block.Instrs[i])
				f.followNames(block.Instrs[i])
			}
		}
		for i := 0; i < len(f.pending) && !f.outgrown(); i++ {
			f.resolve(f.pending[i])
		}
		if f.outgrown() {
			f.start(f.maxDepth * 2 / 3)
			before = -1
		}
	}
	before := f.summary.size
	if f.summarise(); f.summary.size == before {
		return
	}
	for _, caller := range f.callers {
		if !caller.queued {
			caller.queued = true
			f.queue = append(f.queue, caller)
		}
	}
}

// inputs returns the parameters of fn, and then its free variables.
func inputs(fn *ssa.Function) (values []ssa.Value) {
	for _, param := range fn.Params {
		values = append(values, param)
	}
	for _, free := range fn.FreeVars {
		values = append(values, free)
	}
	return values
}

// nameOf returns the name of the declaration that fn is or instantiates, or ""
// for a literal or a wrapper.
func nameOf(fn *ssa.Function) sym.Name {
	fn = cmp.Or(fn.Origin(), fn)
	if fn.Object() == nil || fn.Synthetic != "" {
		return ""
	}
	return sym.NameOf(fn.Object())
}

func packageOf(fn *ssa.Function) *types.Package {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	if fn.Object() != nil {
		return fn.Object().Pkg()
	}
	return fn.Pkg.Pkg
}
