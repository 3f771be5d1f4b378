package main

import (
	"go/types"
	"slices"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/known/stdlib"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// describe returns the table's entry for a function or method.
func (a *analysis) describe(fn *types.Func) stdlib.Behaviour {
	sig := fn.Signature()
	if sig.Recv() == nil || !types.IsInterface(sig.Recv().Type()) {
		return possible(a.solved(a.prog.FuncValue(fn)).behaviour(), sig)
	}
	contract, stated := a.contract(fn)
	b := contract.Behaviour
	if !stated {
		// The library's own implementations show what the contract allows.
		for _, impl := range a.implementations(sig.Recv().Type(), fn, fn.Pkg()) {
			c := a.solved(impl).behaviour()
			b = b.Union(stdlib.Behaviour{Writes: c.Writes, Returns: c.Returns, Keeps: c.Keeps, Calls: c.Calls &^ sym.ParamAt(0)})
		}
	}
	return possible(b, sig)
}

// behaviour reduces the frame's summary to whole parameters.
func (f *frame) behaviour() stdlib.Behaviour {
	s := f.summary
	b := stdlib.Behaviour{Writes: f.params(&s.written), Keeps: f.params(&s.kept), Opens: s.opens}
	b.Later = b.Keeps
	effects := s.effects
	if slices.ContainsFunc(f.members(&s.written), func(n *node) bool { return n.object.kind == global }) {
		effects |= 1 << known.Globals
	}
	b.Effects = effects.classes()
	for i := range f.results {
		if len(f.results) == 1 || !isError(f.fn.Signature.Results().At(i).Type()) {
			b.Returns |= f.params(f.reach(&f.results[i]))
		}
	}
	for _, n := range s.holders {
		if n.object.kind == parameter && b.Writes.Has(n.object.param) {
			b.Keeps |= f.params(f.reach(&n.holds)) &^ sym.ParamAt(n.object.param)
		}
	}
	params := sym.Params(f.fn.Signature)
	for i, param := range params {
		if iface, ok := param.Type().Underlying().(*types.Interface); ok && b.Later.Has(i) {
			for method := range iface.Methods() {
				b.Methods = append(b.Methods, method.Name())
			}
		}
	}
	for _, p := range s.pending {
		i := p.target.object.param
		if !holdsCode(params[i].Type(), map[types.Type]bool{}) {
			continue
		}
		if p.later {
			b.Later |= sym.ParamAt(i)
		} else {
			b.Calls |= sym.ParamAt(i)
		}
		if p.method != "" {
			b.Methods = append(b.Methods, p.method)
		}
	}
	for _, method := range b.Methods {
		if basic, ok := buffered[method]; ok {
			b.Methods = append(b.Methods, basic)
		}
	}
	b.Returns &^= f.axiom.denied.Returns
	b.Keeps &^= f.axiom.denied.Keeps
	return b.Union(f.axiom.Behaviour)
}

// buffered maps methods of bufio's types to those that they call in turn. A
// constructor such as xml.NewDecoder puts a buffer around a plain reader, which
// the methods that use it cannot see.
var buffered = map[string]string{"ReadByte": "Read", "ReadRune": "Read", "WriteByte": "Write", "WriteString": "Write"}

// params returns the parameters in whose memory the nodes lie.
func (f *frame) params(nodes *set) sym.ParamSet {
	var params sym.ParamSet
	for _, n := range f.members(nodes) {
		if n.object.kind == parameter {
			params |= sym.ParamAt(n.object.param)
		}
	}
	return params
}

// possible returns b without what the signature rules out, such as a write to
// a number. That lets one axiom cover functions of many signatures.
func possible(b stdlib.Behaviour, sig *types.Signature) stdlib.Behaviour {
	var memory, code, text sym.ParamSet
	for i, param := range sym.Params(sig) {
		t := param.Type()
		if refers(t) {
			memory |= sym.ParamAt(i)
		}
		if holdsCode(t, map[types.Type]bool{}) {
			code |= sym.ParamAt(i)
		}
		if sym.KindOf(t) == sym.String || sym.KindOf(t) == sym.Slice && sym.KindOf(elem(t)) == sym.String {
			text |= sym.ParamAt(i)
		}
	}
	b.Writes &= memory
	b.Returns &= memory
	b.Keeps &= memory
	b.Calls &= code
	b.Later &= code
	b.Opens &= text
	mayShare := func(t types.Type) bool { return refers(t) && (!isError(t) || sig.Results().Len() == 1 && !b.Dynamic) }
	if !some(sig.Results().Variables(), mayShare) {
		b.Returns = 0
	}
	if b.Calls|b.Later == 0 {
		b.Methods = nil
	}
	return b
}
