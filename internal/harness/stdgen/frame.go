package main

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// A frame is what is known of one function.
type frame struct {
	graph
	*analysis
	fn     *ssa.Function
	axiom  axiom
	values map[component]*set

	written set // the external places that it writes
	kept    set // what it stores in package variables
	results []set
	pending []*pendingCall
	byKey   map[callKey]*pendingCall
	effects effectSet
	opens   sym.ParamSet
	names   map[ssa.Value]sym.ParamSet // the parameters from which each string is made

	summary *summary
	callers []*frame
	queued  bool
}

// A component is a value, or one element of a tuple.
type component struct {
	value ssa.Value
	index int
}

func (f *frame) component(v ssa.Value, index int) *set {
	key := component{v, index}
	if f.values[key] == nil {
		f.values[key] = new(set)
	}
	return f.values[key]
}

// value returns the abstract value of v, which the caller must not change.
func (f *frame) value(v ssa.Value) *set {
	switch v := v.(type) {
	case *ssa.Global:
		return f.imported(object{kind: global, site: v})
	case *ssa.Function:
		return only(f.root(object{kind: closure, site: v}))
	}
	return f.component(v, 0)
}

// define adds s to v, or to an element of v if that is a tuple.
func (f *frame) define(v ssa.Value, index int, s *set) {
	t := v.Type()
	if tuple, ok := t.(*types.Tuple); ok {
		t = tuple.At(index).Type()
	}
	if !s.IsEmpty() && refers(t) {
		f.grow(f.component(v, index), s)
	}
}

// read returns the value of type t that is in the places.
func (f *frame) read(places *set, t types.Type) *set {
	if !refers(t) {
		return new(set)
	}
	switch sym.Core(t).(type) {
	case *types.Struct, *types.Array:
		return places // such a value is represented by where it lies
	}
	return f.load(places)
}

// write records that the places change.
func (f *frame) write(places *set) {
	for _, n := range f.members(places) {
		if n.external() && f.written.Insert(n.id) {
			f.version++
		}
	}
}

// hold records that the places may refer to the nodes of value.
func (f *frame) hold(places, value *set) {
	for _, n := range f.members(places) {
		switch {
		case n.object.kind == global:
			f.grow(&f.kept, value)
		case n.parent != nil || n.object.kind != closure:
			f.grow(&n.holds, value)
		}
	}
}

// store assigns a value of type t to the places.
func (f *frame) store(places, value *set, t types.Type) {
	f.write(places)
	if value.IsEmpty() || !refers(t) {
		return
	}
	switch u := sym.Core(t).(type) {
	case *types.Struct:
		for i := range u.NumFields() {
			if s, t := fieldStep(u, i), u.Field(i).Type(); refers(t) {
				f.store(f.parts(places, s), f.read(f.parts(value, s), t), t)
			}
		}
	case *types.Array:
		f.store(places, f.read(value, u.Elem()), u.Elem())
	default:
		f.hold(places, value)
	}
}

func (f *frame) allocate(site ssa.Value) *set {
	return only(f.root(object{kind: allocated, site: site}))
}

// execute adds the consequences of one instruction.
func (f *frame) execute(instr ssa.Instruction) {
	switch in := instr.(type) {
	case *ssa.Alloc, *ssa.MakeSlice, *ssa.MakeMap, *ssa.MakeChan:
		v := in.(ssa.Value)
		f.define(v, 0, f.allocate(v))
	case *ssa.MakeInterface:
		n := f.root(object{kind: box, site: in, typ: f.canonical(in.X.Type())})
		f.grow(&n.holds, f.value(in.X))
		f.define(in, 0, only(n))
	case *ssa.MakeClosure:
		c := f.value(in.Fn)
		for i, binding := range in.Bindings {
			f.hold(f.parts(c, step{kind: part, index: i}), f.value(binding))
		}
		f.define(in, 0, c)
	case *ssa.Phi:
		for _, edge := range in.Edges {
			f.define(in, 0, f.value(edge))
		}
	case *ssa.ChangeType, *ssa.ChangeInterface, *ssa.SliceToArrayPointer, *ssa.MultiConvert, *ssa.Slice, *ssa.IndexAddr:
		f.define(in.(ssa.Value), 0, f.value(*in.Operands(nil)[0]))
	case *ssa.Convert:
		switch {
		case !refers(in.X.Type()):
			f.define(in, 0, f.allocate(in))
		case refers(in.Type()):
			f.define(in, 0, f.value(in.X))
		case sym.KindOf(in.Type()) == sym.Number && packageOf(f.fn).Path() == "syscall":
			f.write(f.value(in.X)) // an address for the kernel
		}
	case *ssa.Extract:
		f.define(in, 0, f.component(in.Tuple, in.Index))
	case *ssa.TypeAssert:
		if types.IsInterface(in.AssertedType) {
			f.define(in, 0, f.value(in.X))
		} else {
			f.define(in, 0, f.unbox(f.value(in.X), f.canonical(in.AssertedType)))
		}
	case *ssa.FieldAddr:
		f.define(in, 0, f.parts(f.value(in.X), fieldStep(elem(in.X.Type()), in.Field)))
	case *ssa.Field:
		f.define(in, 0, f.read(f.parts(f.value(in.X), fieldStep(in.X.Type(), in.Field)), in.Type()))
	case *ssa.Index:
		f.define(in, 0, f.read(f.value(in.X), in.Type()))
	case *ssa.UnOp:
		if in.Op == token.MUL || in.Op == token.ARROW {
			f.define(in, 0, f.read(f.value(in.X), elem(in.X.Type())))
		}
	case *ssa.Lookup:
		f.define(in, 0, f.read(f.parts(f.value(in.X), mapValue), elem(in.X.Type())))
	case *ssa.Next:
		m := in.Iter.(*ssa.Range).X
		if t, ok := sym.Core(m.Type()).(*types.Map); ok {
			f.define(in, 1, f.read(f.parts(f.value(m), mapKey), t.Key()))
			f.define(in, 2, f.read(f.parts(f.value(m), mapValue), t.Elem()))
		}
	case *ssa.Store:
		f.store(f.value(in.Addr), f.value(in.Val), in.Val.Type())
	case *ssa.MapUpdate:
		f.store(f.parts(f.value(in.Map), mapKey), f.value(in.Key), in.Key.Type())
		f.store(f.parts(f.value(in.Map), mapValue), f.value(in.Value), in.Value.Type())
	case *ssa.Send:
		f.store(f.value(in.Chan), f.value(in.X), in.X.Type())
	case *ssa.Select:
		received := 2 // after the index and the ok
		for _, state := range in.States {
			if state.Send != nil {
				f.store(f.value(state.Chan), f.value(state.Send), state.Send.Type())
			} else {
				f.define(in, received, f.read(f.value(state.Chan), elem(state.Chan.Type())))
				received++
			}
		}
	case *ssa.Return:
		for i, result := range in.Results {
			f.grow(&f.results[i], f.value(result))
		}
	case ssa.CallInstruction:
		f.call(in)
	}
}

// builtin adds the consequences of a call of a built-in function.
func (f *frame) builtin(name string, call ssa.CallInstruction) {
	args := call.Common().Args
	copyInto := func(places *set) {
		t := elem(args[0].Type())
		f.store(places, f.read(f.value(args[1]), t), t)
	}
	switch name {
	case "append":
		grown := f.allocate(call.Value())
		t := elem(args[0].Type())
		f.store(grown, f.read(f.value(args[0]), t), t)
		if !isClipped(args[0]) {
			grown.UnionWith(f.value(args[0]))
		}
		copyInto(grown)
		f.define(call.Value(), 0, grown)
	case "copy":
		copyInto(f.value(args[0]))
	case "clear", "delete", "close":
		f.write(f.value(args[0]))
	case "ssa:wrapnilchk", "Add", "Slice", "SliceData":
		f.define(call.Value(), 0, f.value(args[0]))
	}
}

// isClipped reports whether v is s[:n:n], which append cannot write.
func isClipped(v ssa.Value) bool {
	s, ok := v.(*ssa.Slice)
	if !ok || s.Max == nil {
		return false
	}
	_, constant := s.Max.(*ssa.Const)
	return s.High == s.Max || constant && s.High.Name() == s.Max.Name()
}
