package main

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// An effectSet has a bit for each [known.EffectClass].
type effectSet uint16

func effectsOf(classes []known.EffectClass) effectSet {
	var s effectSet
	for _, class := range classes {
		s |= 1 << class
	}
	return s
}

func (s effectSet) classes() []known.EffectClass {
	var classes []known.EffectClass
	for class := range known.EffectClass(16) {
		if s&(1<<class) != 0 {
			classes = append(classes, class)
		}
	}
	return classes
}

// inherit adds the effects of a callee in pkg. The library reads the environment
// for its own use unless an axiom says otherwise, and one package uses the clock
// and the variables of another only for its own ends: a deadline, a log line.
func (f *frame) inherit(effects effectSet, pkg *types.Package) {
	effects &^= 1 << known.Environment
	if pkg != packageOf(f.fn) {
		effects &^= 1<<known.Clock | 1<<known.Timers | 1<<known.Globals
	}
	f.effects |= effects
}

// followNames tracks the parameters from which strings are made, as far as the
// calls that open files. Any text that is computed from a name counts as that name.
func (f *frame) followNames(instr ssa.Instruction) {
	var from sym.ParamSet
	for _, operand := range instr.Operands(nil) {
		from |= f.names[*operand]
	}
	if from == 0 {
		return
	}
	switch in := instr.(type) {
	case *ssa.Store:
		place := in.Addr
		if element, ok := place.(*ssa.IndexAddr); ok {
			place = element.X
		}
		f.name(place, from)
	case *ssa.MakeClosure:
		fn := in.Fn.(*ssa.Function)
		f.open(in.Bindings, f.frame(fn).summary.opens>>len(fn.Params))
	case ssa.CallInstruction:
		if common := in.Common(); common.IsInvoke() {
			contract, _ := f.contract(common.Method)
			f.open(common.Args, contract.Opens>>1)
		} else if fn := f.target(common.Value); fn != nil {
			f.open(common.Args, f.frame(fn).summary.opens)
		}
	}
	if v, ok := instr.(ssa.Value); ok {
		if _, tuple := v.Type().(*types.Tuple); tuple || sym.IsTextual(v.Type()) {
			f.name(v, from)
		}
	}
}

func (f *frame) name(v ssa.Value, from sym.ParamSet) {
	if from&^f.names[v] != 0 {
		f.names[v] |= from
		f.version++
	}
}

func (f *frame) open(args []ssa.Value, opened sym.ParamSet) {
	for i, arg := range args {
		if opened.Has(i) {
			f.opens |= f.names[arg]
		}
	}
}
