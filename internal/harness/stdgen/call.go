package main

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// An invocation is the operands of a call.
type invocation struct {
	args    []*set // with the receiver
	results []set  // filled in by the call, if anyone wants them
	later   bool   // it may happen after the function has returned
}

// A pendingCall is all the calls of one method, or as a function, of one node.
type pendingCall struct {
	callKey
	invocation // without the receiver
}

type callKey struct {
	target *node
	method string           // empty for a function
	sig    *types.Signature // canonical; nil if an axiom states the call
	async  bool
}

func (f *frame) call(instr ssa.CallInstruction) {
	common := instr.Common()
	if b, ok := common.Value.(*ssa.Builtin); ok {
		f.builtin(b.Name(), instr)
		return
	}
	sig := common.Signature()
	_, isGo := instr.(*ssa.Go)
	in := invocation{results: make([]set, sig.Results().Len()), later: isGo}
	for _, arg := range common.Args {
		in.args = append(in.args, f.value(arg))
	}
	analysed := false
	if fn := f.target(common.Value); fn != nil {
		analysed = f.enter(fn, in)
	} else if common.IsInvoke() {
		f.invoke(common, in)
	} else {
		f.callValue(common, in)
	}
	if v := instr.Value(); v != nil {
		for i := range in.results {
			// Errors mention much, and nothing is written through them.
			if t := sig.Results().At(i).Type(); refers(t) && !isError(t) {
				f.define(v, i, &in.results[i])
				if !analysed {
					f.define(v, i, only(f.root(object{kind: opaque, site: v})))
				}
			}
		}
	}
}

// target returns the function that v is, looking through the package variables
// by which the library lets its tests replace one.
func (f *frame) target(v ssa.Value) *ssa.Function {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		return f.hooks[load.X]
	}
	fn, _ := v.(*ssa.Function)
	return fn
}

// callValue adds the consequences of a call of a function value.
func (f *frame) callValue(common *ssa.CallCommon, in invocation) {
	callee := f.value(common.Value)
	f.postpone(callee, "", common.Signature(), in)
	if load, ok := common.Value.(*ssa.UnOp); ok {
		for _, fn := range f.steps[fieldAt(load.X)] {
			f.enter(fn, in)
		}
	}
	// An iterator calls the body of the loop, with values of its own.
	for i, arg := range common.Args {
		if yield, ok := sym.Core(arg.Type()).(*types.Signature); ok {
			values := slices.Repeat([]*set{f.everything(callee)}, yield.Params().Len())
			f.postpone(in.args[i], "", yield, invocation{args: values, later: in.later})
		}
	}
}

// invoke adds the consequences of a call of an interface method.
func (f *frame) invoke(common *ssa.CallCommon, in invocation) {
	receiver, method := f.value(common.Value), common.Method
	if method.Exported() {
		f.postpone(receiver, method.Name(), common.Signature(), in)
	}
	contract, stated := f.contract(method)
	if !stated && isPrivate(common.Value.Type(), method) {
		for _, fn := range f.implementations(common.Value.Type(), method, method.Pkg()) {
			f.enter(fn, in.on(f.unbox(receiver, f.canonical(fn.Signature.Recv().Type()))))
		}
		return
	}
	f.assume(contract.Behaviour, method.Signature(), in.on(receiver))
	f.inherit(effectsOf(contract.Effects), method.Pkg())
}

// isPrivate reports whether the method of the interface is one that its own
// package implements for its own use.
func isPrivate(iface types.Type, method *types.Func) bool {
	named, ok := types.Unalias(iface).(*types.Named)
	return !method.Exported() || ok && !named.Obj().Exported() && method.Pkg() != nil && named.Obj().Pkg() == method.Pkg()
}

// on returns the invocation with a receiver before its arguments.
func (in invocation) on(receiver *set) invocation {
	in.args = slices.Concat([]*set{receiver}, in.args)
	return in
}

// postpone records a call of the targets, or of a method of theirs, and hands
// back the results that are known so far.
func (f *frame) postpone(targets *set, method string, sig *types.Signature, in invocation) {
	if sig != nil {
		sig = f.canonical(sig).(*types.Signature)
	}
	for _, n := range f.members(targets) {
		key := callKey{n, method, sig, in.later}
		p := f.byKey[key]
		if p == nil {
			if n.object.kind != parameter && f.callee(key) == nil {
				continue
			}
			p = &pendingCall{key, invocation{later: in.later}}
			for range in.args {
				p.args = append(p.args, new(set))
			}
			if sig != nil {
				p.results = make([]set, sig.Results().Len())
			}
			f.byKey[key] = p
			f.pending = append(f.pending, p)
			f.version++
		}
		for i, arg := range in.args {
			f.grow(p.args[i], arg)
		}
		for i := range in.results {
			in.results[i].UnionWith(&p.results[i])
		}
	}
}

// callee returns the function that the call runs, if that is evident.
func (f *frame) callee(c callKey) *ssa.Function {
	var fn *ssa.Function
	switch o := c.target.object; {
	case o.kind == closure && c.method == "" && c.target.parent == nil:
		fn = o.site.(*ssa.Function)
	case o.kind == box && token.IsExported(c.method):
		if selection := f.prog.MethodSets.MethodSet(o.typ).Lookup(nil, c.method); selection != nil {
			fn = f.prog.MethodValue(selection)
		}
	}
	if fn == nil || c.sig != nil && !types.Identical(fn.Signature, c.sig) {
		return nil
	}
	return fn
}

// resolve carries out a pending call whose target is evident.
func (f *frame) resolve(p *pendingCall) {
	fn := f.callee(p.callKey)
	if fn == nil {
		return
	}
	in := p.invocation
	in.args, in.results = slices.Clone(in.args), make([]set, len(p.results))
	if p.method != "" {
		in = in.on(&p.target.holds)
	}
	for len(in.args) < len(sym.Params(fn.Signature)) {
		in.args = append(in.args, new(set))
	}
	for i := range fn.FreeVars {
		in.args = append(in.args, f.load(f.parts(only(p.target), step{kind: part, index: i})))
	}
	f.enter(fn, in)
	for i := range in.results {
		f.grow(&p.results[i], &in.results[i])
	}
}

// enter adds the consequences of a call of fn, and reports whether they come
// from its body.
func (f *frame) enter(fn *ssa.Function, in invocation) bool {
	callee := f.frame(fn)
	callee.callers = listset.Add(callee.callers, f)
	f.inherit(callee.summary.effects, packageOf(fn))
	if isOnce(fn) {
		return false
	}
	f.assume(callee.axiom.Behaviour, fn.Signature, in)
	if callee.axiom.complete {
		return false
	}
	f.instantiate(callee, in)
	return true
}

// isOnce reports whether fn runs its argument once, which is how the library
// fills its private caches.
func isOnce(fn *ssa.Function) bool {
	return slices.Contains([]sym.Name{"sync:Once.Do", "sync:OnceFunc", "sync:OnceValue", "sync:OnceValues"}, nameOf(fn))
}

// imported returns the node for an object of a callee, if it is of interest.
func (f *frame) imported(o object) *set {
	switch o.kind {
	case global:
		if v := o.site.(*ssa.Global); v.Pkg.Pkg != packageOf(f.fn) || f.isCache(v) {
			return new(set)
		}
	case box:
		o.site = nil
	}
	if o.kind != global && f.objects[o] == nil && len(f.objects) > maxObjects {
		o = object{kind: overflow}
	}
	return only(f.root(o))
}

// instantiate maps the summary of the callee onto the graph of f.
func (f *frame) instantiate(callee *frame, in invocation) {
	images := map[*node]*set{}
	var image func(*node) *set
	image = func(n *node) *set {
		s := images[n]
		switch {
		case s != nil:
		case callee.summary.omitted.Has(n.id):
			s = only(f.root(object{kind: opaque, site: callee.fn}))
		case n.step.kind == part:
			s = f.parts(image(n.parent), n.step)
		case n.step.kind == deref:
			s = f.load(image(n.parent))
		case n.step.kind == asserted:
			s = f.unbox(image(n.parent), n.step.typ)
		case n.step.kind == beyond:
			s = f.everything(image(n.parent))
		case n.object.kind == parameter:
			s = in.args[n.object.param]
		default:
			s = f.imported(*n.object)
		}
		images[n] = s
		return s
	}
	imageOf := func(s *set) *set {
		out := new(set)
		for _, n := range callee.members(s) {
			out.UnionWith(image(n))
		}
		return out
	}
	for _, n := range callee.summary.holders {
		f.hold(image(n), imageOf(&n.holds))
	}
	f.write(imageOf(&callee.summary.written))
	f.grow(&f.kept, imageOf(&callee.summary.kept))
	for _, p := range callee.summary.pending {
		mapped := invocation{later: in.later || p.later}
		for _, arg := range p.args {
			mapped.args = append(mapped.args, imageOf(arg))
		}
		f.postpone(image(p.target), p.method, p.sig, mapped)
	}
	for i := range in.results {
		in.results[i].UnionWith(imageOf(&callee.results[i]))
	}
}
