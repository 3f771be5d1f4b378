package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// emit adds the translation of the current instruction, with its results.
func (l *lowerer) emit(in code.Instr) {
	if v, ok := l.instr.(ir.Value); ok {
		in.Dst, in.Results = l.reg(v), len(resultTypes(v))
	}
	l.emitAs(in)
}

// emitAs adds an instruction whose results are already set.
func (l *lowerer) emitAs(in code.Instr) {
	source := l.instr.Source()
	if source != nil {
		in.Pos = l.pos(source.Pos())
		in.Switch = l.switches.around(source)
	} else if n := len(l.block.Instrs); n > 0 {
		in.Pos, in.Switch = l.block.Instrs[n-1].Pos, l.block.Instrs[n-1].Switch
	} else {
		in.Switch = -1
	}
	l.block.Instrs = append(l.block.Instrs, in)
}

// emitTemp adds an instruction whose one result is a new register, and returns that.
func (l *lowerer) emitTemp(kind sym.Kind, in code.Instr) code.Reg {
	in.Dst, in.Results = l.temp(kind), 1
	l.emitAs(in)
	return in.Dst
}

func (l *lowerer) op(op code.Op, operands ...ir.Value) {
	l.emit(code.Instr{Op: op, Args: l.args(operands...)})
}

func (l *lowerer) instruction(instr ir.Instruction) {
	switch in := instr.(type) {
	case *ir.Extract, *ir.Range, *ir.BlankStore, *ir.TypeSwitch:
		// These only name registers, or are lowered with the branch that follows.
	case *ir.Phi:
		l.block.Phis = append(l.block.Phis, l.reg(in))
	case *ir.Alloc:
		l.alloc(in)
	case *ir.BinOp:
		l.binary(in)
	case *ir.UnOp:
		if in.Op == token.NOT {
			l.op(code.OpNot, in.X)
		} else {
			l.op(code.OpCompute, in.X)
		}
	case *ir.ChangeType:
		l.convert(in.X, in.Type())
	case *ir.Convert:
		l.convert(in.X, in.Type())
	case *ir.MultiConvert:
		l.convert(in.X, in.Type())
	case *ir.MakeInterface:
		l.box(in.X, in.Type())
	case *ir.ChangeInterface:
		l.emit(code.Instr{Op: code.OpCopy, Args: l.args(in.X), Names: methodNames(in.X.Type())})
	case *ir.SliceToArrayPointer:
		l.op(code.OpCopy, in.X)
	case *ir.SliceToArray:
		l.op(code.OpLoad, in.X)
	case *ir.TypeAssert:
		l.emit(l.assertion(in.X, in.AssertedType))
	case *ir.MakeClosure:
		l.closure(in)
	case *ir.MakeMap, *ir.MakeChan:
		l.emit(code.Instr{Op: code.OpMakeMap, Type: sym.IDOf(in.(ir.Value).Type())})
	case *ir.MakeSlice:
		l.op(code.OpMakeSlice, in.Len)
	case *ir.CompositeValue:
		l.composite(in)
	case *ir.Slice:
		l.slice(in)
	case *ir.Field:
		l.field(code.OpField, in.X, in.X.Type(), in.Field)
	case *ir.FieldAddr:
		l.field(code.OpFieldAddr, in.X, sym.Core(in.X.Type()).(*types.Pointer).Elem(), in.Field)
	case *ir.Index:
		l.op(code.OpIndex, in.X, in.Index)
	case *ir.IndexAddr:
		l.op(code.OpIndexAddr, in.X, in.Index)
	case *ir.StringLookup:
		l.op(code.OpCompute, in.X)
	case *ir.Load:
		if head, ok := l.items[in]; ok {
			l.emit(code.Instr{Op: code.OpItem, N: head})
		} else {
			_, isVariable := in.X.(*ir.Global)
			l.emit(flagged(code.Instr{Op: code.OpLoad, Args: l.args(in.X)}, code.Textual, isVariable && sym.IsTextual(in.Type())))
		}
	case *ir.Store:
		l.op(code.OpStore, in.Addr, in.Val)
	case *ir.MapLookup:
		lookup := code.Instr{Op: code.OpLookup, Args: l.args(in.X, in.Index), Type: sym.IDOf(in.X.Type())}
		l.emit(flagged(lookup, code.Textual, sym.IsTextual(resultTypes(in)[0])))
	case *ir.MapUpdate:
		l.emit(code.Instr{Op: code.OpUpdate, Args: l.args(in.Map, in.Key, in.Value), Type: sym.IDOf(in.Map.Type())})
	case *ir.Next:
		if in.IsString {
			l.op(code.OpCompute, in.Iter)
		} else {
			l.emit(code.Instr{Op: code.OpNext, Args: l.args(in.Iter), N: in.Block().Index, Type: sym.IDOf(in.Iter.(*ir.Range).X.Type())})
		}
	case *ir.Send:
		l.op(code.OpSend, in.Chan, in.X)
	case *ir.Recv:
		l.op(code.OpReceive, in.Chan)
	case *ir.Select:
		l.selection(in)
	case *ir.Call:
		l.call(&in.Call, 0)
	case *ir.Defer:
		l.call(&in.Call, code.Deferred)
	case *ir.Go:
		l.call(&in.Call, code.Concurrent)
	case *ir.RunDefers:
		l.op(code.OpRunDefers)
	case *ir.Return:
		l.op(code.OpReturn, in.Results...)
	case *ir.Panic:
		l.op(code.OpPanic, in.X)
	case *ir.Unreachable:
		l.op(code.OpPanic)
	case *ir.Jump, *ir.If, *ir.ConstantSwitch:
		l.branch(in)
	default:
		panic(fmt.Sprintf("cannot lower %T", instr))
	}
}

func flagged(in code.Instr, flag code.Flags, set bool) code.Instr {
	if set {
		in.Flags |= flag
	}
	return in
}

func (l *lowerer) alloc(in *ir.Alloc) {
	t := sym.Core(in.Type()).(*types.Pointer).Elem()
	instr := code.Instr{Op: code.OpNew, Type: l.typeID(t), Kind: sym.KindOf(t)}
	if array, ok := sym.Core(t).(*types.Array); ok {
		instr.N = int(array.Len())
	}
	l.emit(instr)
}

func (l *lowerer) binary(in *ir.BinOp) {
	switch test := lengthTest(in); {
	case in.Op == token.EQL || in.Op == token.NEQ:
		l.emit(flagged(code.Instr{Op: code.OpEqual, Args: l.args(in.X, in.Y)}, code.Negated, in.Op == token.NEQ))
	case test != token.ILLEGAL:
		l.emit(flagged(code.Instr{Op: code.OpEqual, Args: []code.Reg{l.reg(in.X), l.constant(code.Const{})}}, code.Negated, test == token.NEQ))
	case in.Op == token.LSS || in.Op == token.LEQ || in.Op == token.GTR || in.Op == token.GEQ:
		l.emit(code.Instr{Op: code.OpOrder, Args: l.args(in.X, in.Y), N: int(in.Op)})
	case in.Op == token.ADD && sym.KindOf(in.Type()) == sym.String:
		l.op(code.OpConcat, in.X, in.Y)
	default:
		l.op(code.OpCompute, in.X, in.Y)
	}
}

// lengthTest returns EQL for a test such as len(x) < 1 that means len(x) == 0, NEQ for
// one such as len(x) > 0 that means len(x) != 0, and otherwise ILLEGAL.
func lengthTest(in *ir.BinOp) token.Token {
	switch {
	case lengthOf(in.X) == nil:
	case in.Op == token.LSS && isInt(in.Y, 1), in.Op == token.LEQ && isInt(in.Y, 0):
		return token.EQL
	case in.Op == token.GTR && isInt(in.Y, 0), in.Op == token.GEQ && isInt(in.Y, 1):
		return token.NEQ
	}
	return token.ILLEGAL
}

// lengthOf returns x if v is len(x).
func lengthOf(v ir.Value) ir.Value {
	if call, ok := v.(*ir.Call); ok {
		if builtin, ok := call.Call.Value.(*ir.Builtin); ok && builtin.Name() == "len" {
			return call.Call.Args[0]
		}
	}
	return nil
}

func (l *lowerer) convert(x ir.Value, to types.Type) {
	from := x.Type()
	unsafePointer := types.Typ[types.UnsafePointer]
	_, fromParam := types.Unalias(from).(*types.TypeParam)
	_, toParam := types.Unalias(to).(*types.TypeParam)
	fromKind, toKind := sym.KindOf(from), sym.KindOf(to)
	switch {
	case fromParam && !toParam && types.IsInterface(to):
		l.box(x, to)
	case from.Underlying() == unsafePointer || to.Underlying() == unsafePointer:
		l.op(code.OpUnsafe, x)
	case fromKind == sym.String && toKind == sym.Bytes || fromKind == sym.Bytes && toKind == sym.String:
		l.op(code.OpRecode, x)
	case fromKind != toKind && (fromKind == sym.String || toKind == sym.String) && !fromParam && !toParam:
		l.op(code.OpCompute, x)
	default:
		l.emit(code.Instr{Op: code.OpCopy, Args: l.args(x), Type: l.typeID(to)})
	}
}

func (l *lowerer) box(x ir.Value, to types.Type) {
	l.emit(code.Instr{Op: code.OpBox, Args: l.args(x), Name: l.boxedName(), Type: l.typeID(x.Type()), Names: methodNames(to)})
}

// methodNames returns the methods of t, if it is an interface.
func methodNames(t types.Type) (names []string) {
	if iface, ok := t.Underlying().(*types.Interface); ok {
		for method := range iface.Methods() {
			names = append(names, method.Name())
		}
	}
	return names
}

// offered returns the register of an argument for the standard library. If that is
// an interface which it may call, a copy says so.
func (l *lowerer) offered(arg ir.Value) code.Reg {
	names := slices.DeleteFunc(methodNames(arg.Type()), known.KeepsContract)
	if _, boxed := arg.(*ir.MakeInterface); boxed || len(names) == 0 {
		return l.reg(arg)
	}
	return l.emitTemp(sym.Interface, code.Instr{Op: code.OpCopy, Args: l.args(arg), Names: names})
}

func (l *lowerer) assertion(x ir.Value, to types.Type) code.Instr {
	_, toParam := types.Unalias(to).(*types.TypeParam)
	in := code.Instr{Op: code.OpAssert, Args: l.args(x), Type: l.typeID(to)}
	return flagged(in, code.ToIface, types.IsInterface(to) && !toParam)
}

func (l *lowerer) closure(in *ir.MakeClosure) {
	fn := in.Fn.(*ir.Function)
	method, bound := fn.Object().(*types.Func)
	if !bound {
		l.emit(code.Instr{Op: code.OpClosure, Name: string(l.innerName(fn)), Args: l.args(in.Bindings...)})
		return
	}
	bind := code.Instr{Op: code.OpBind, Name: string(sym.NameOf(method.Origin())), Args: l.args(in.Bindings...)}
	receiver := in.Bindings[0].Type()
	if types.IsInterface(receiver) {
		bind.Type = l.typeID(receiver)
	} else if named := sym.Named(receiver); named != nil {
		for arg := range named.TypeArgs().Types() {
			bind.TypeArgs = append(bind.TypeArgs, l.typeID(arg))
		}
	}
	l.emit(bind)
}

func (l *lowerer) composite(in *ir.CompositeValue) {
	s, ok := sym.Core(in.Type()).(*types.Struct)
	if !ok {
		l.emit(code.Instr{Op: code.OpArray, Args: l.shortened(in)})
		return
	}
	literal := code.Instr{Op: code.OpStruct, Type: l.typeID(in.Type())}
	for i, v := range in.Values {
		if in.Bitmap.Bit(i) == 1 {
			literal.Names = append(literal.Names, s.Field(i).Name())
			literal.Args = append(literal.Args, l.reg(v))
		}
	}
	l.emit(literal)
}

func (l *lowerer) slice(in *ir.Slice) {
	slice := code.Instr{Op: code.OpSlice, Args: l.args(in.X)}
	whole := in.High == nil || lengthOf(in.High) == in.X
	if expr, ok := in.Source().(*ast.SliceExpr); ok {
		whole = whole || types.ExprString(expr.High) == "len("+types.ExprString(expr.X)+")" // a field is loaded twice
		slice = flagged(slice, code.Clipped, expr.Slice3 && types.ExprString(expr.High) == types.ExprString(expr.Max))
	}
	if sym.KindOf(in.Type()) == sym.String {
		if slice.Args = append(slice.Args, l.constant(code.Const{})); in.Low != nil {
			slice.Args[1] = l.reg(in.Low)
		}
		if in.High != nil {
			slice.Args = append(slice.Args, l.reg(in.High))
		}
	}
	slice = flagged(slice, code.Partial, in.Low != nil || !whole)
	if in.Low != nil && whole {
		slice.N = 1 // it ends where its operand does
	}
	if high, ok := in.High.(*ir.Const); ok && isZero(high.Value) {
		slice.N = -1 // empty
	}
	l.emit(slice)
}

func (l *lowerer) field(op code.Op, x ir.Value, owner types.Type, i int) {
	field := sym.Core(owner).(*types.Struct).Field(i)
	in := code.Instr{Op: op, Args: l.args(x), Name: field.Name(), Type: l.typeID(owner), Kind: sym.KindOf(field.Type())}
	l.emit(flagged(flagged(in, code.Embedded, field.Embedded()), code.Textual, sym.IsTextual(field.Type())))
}

func (l *lowerer) selection(in *ir.Select) {
	next := l.reg(in)
	choice := code.Instr{Op: code.OpSelect, Dst: next, Results: 2}
	for _, state := range in.States {
		choice.Args = append(choice.Args, l.reg(state.Chan))
	}
	l.emitAs(flagged(choice, code.Polls, !in.Blocking))
	next += 2
	for _, state := range in.States {
		if state.Dir == types.SendOnly {
			l.emitAs(code.Instr{Op: code.OpSend, Args: l.args(state.Chan, state.Send)})
			continue
		}
		l.emitAs(flagged(code.Instr{Op: code.OpReceive, Args: l.args(state.Chan), Dst: next, Results: 1}, code.Polls, !in.Blocking))
		next++
	}
}

func (l *lowerer) call(call *ir.CallCommon, flags code.Flags) {
	if builtin, ok := call.Value.(*ir.Builtin); ok && flags == 0 {
		switch builtin.Name() {
		case "len", "cap":
			l.op(code.OpLen, call.Args...)
			return
		case "append":
			l.op(code.OpAppend, call.Args...)
			return
		case "ssa:wrapnilchk":
			l.op(code.OpCopy, call.Args[0])
			return
		case "min", "max", "real", "imag", "complex", "ssa:deferstack":
			l.op(code.OpCompute, call.Args...)
			return
		}
	}
	in := code.Instr{Op: code.OpCall, Args: append(l.args(call.Value), l.args(call.Args...)...), Flags: flags}
	switch callee := call.StaticCallee(); {
	case call.IsInvoke():
		in.Op, in.Name, in.Closed = code.OpInvoke, string(sym.NameOf(call.Method.Origin())), ClosedMethod(call.Method)
	case callee == nil:
		in.Closed = ClosedFunc(call.Signature())
	case callee.Object() != nil && known.InStandardLibrary(sym.NameOf(callee.Object()).Package()):
		for i, arg := range call.Args {
			in.Args[i+1] = l.offered(arg)
		}
	}
	if _, static := call.Value.(*ir.Function); !static && sym.Named(call.Value.Type()) != nil || call.IsInvoke() {
		in.Type = l.typeID(call.Value.Type())
		if param, ok := types.Unalias(call.Value.Type()).(*types.TypeParam); ok && call.IsInvoke() {
			in.TypeArgs = []sym.TypeID{l.typeID(param.Constraint())}
		}
	}
	if results := call.Signature().Results(); results.Len() > 0 {
		in = flagged(in, code.Textual, sym.IsTextual(results.At(0).Type()))
	}
	l.emit(in)
}
