package lower

import (
	"fmt"
	"go/constant"
	"go/types"

	"honnef.co/go/tools/go/ir"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// maxText bounds the string constants that are kept whole. Keys, paths and
// messages are short; prompts and embedded documents would only swell facts.
const maxText = 200

// reg returns the register or constant that holds v.
func (l *lowerer) reg(v ir.Value) code.Reg {
	switch v := v.(type) {
	case *ir.Const:
		return l.constant(constOf(v.Value))
	case *ir.AggregateConst:
		return l.constant(code.Const{Class: code.ConstZero})
	case *ir.Global:
		return l.constant(code.Const{Class: code.ConstGlobal, Text: string(sym.NameOf(v.Object()))})
	case *ir.Builtin:
		return l.constant(code.Const{Class: code.ConstFunc, Text: ":" + v.Name()})
	case *ir.Function:
		return l.constant(l.funcConst(v))
	case *ir.Extract:
		if s, ok := v.Tuple.(*ir.TypeSwitch); ok && (v.Index > len(s.Conds) || types.Identical(v.Type(), s.Tag.Type())) {
			return l.reg(s.Tag) // the variable of a default, or of a case with several types
		}
		return l.reg(v.Tuple) + code.Reg(v.Index)
	case *ir.Range:
		return l.reg(v.X)
	}
	r, ok := l.regs[v]
	if !ok {
		r = code.Reg(len(l.body.Kinds))
		l.regs[v] = r
		for _, t := range resultTypes(v) {
			l.temp(sym.KindOf(t))
		}
	}
	return r
}

func resultTypes(v ir.Value) []types.Type {
	tuple, ok := v.Type().(*types.Tuple)
	if !ok {
		return []types.Type{v.Type()}
	}
	var all []types.Type
	for result := range tuple.Variables() {
		all = append(all, result.Type())
	}
	return all
}

func (l *lowerer) temp(kind sym.Kind) code.Reg {
	l.body.Kinds = append(l.body.Kinds, kind)
	return code.Reg(len(l.body.Kinds) - 1)
}

func (l *lowerer) args(values ...ir.Value) []code.Reg {
	regs := make([]code.Reg, len(values))
	for i, v := range values {
		regs[i] = l.reg(v)
	}
	return regs
}

func (l *lowerer) constant(c code.Const) code.Reg {
	key := string(rune(c.Class)) + c.Text
	if c.TypeArgs != nil {
		key += fmt.Sprint(c.TypeArgs)
	}
	r, ok := l.consts[key]
	if !ok {
		r = ^code.Reg(len(l.body.Consts))
		l.consts[key] = r
		l.body.Consts = append(l.body.Consts, c)
	}
	return r
}

func constOf(v constant.Value) code.Const {
	switch {
	case isZero(v):
		return code.Const{Class: code.ConstZero}
	case v.Kind() != constant.String:
		return code.Const{Class: code.ConstScalar, Text: v.String()}
	}
	text := constant.StringVal(v)
	if len(text) > maxText {
		text = text[:maxText] + sym.Hole
	}
	return code.Const{Class: code.ConstText, Text: text}
}

func isZero(v constant.Value) bool {
	switch {
	case v == nil:
		return true
	case v.Kind() == constant.Bool:
		return !constant.BoolVal(v)
	case v.Kind() == constant.String:
		return constant.StringVal(v) == ""
	}
	return constant.Sign(v) == 0
}

func (l *lowerer) funcConst(fn *ir.Function) code.Const {
	obj, declared := fn.Object().(*types.Func)
	if !declared || isThunk(fn, obj) {
		return code.Const{Class: code.ConstFunc, Text: string(l.innerName(fn))}
	}
	c := code.Const{Class: code.ConstFunc, Text: string(sym.NameOf(obj.Origin()))}
	for _, arg := range fn.TypeArgs() {
		c.TypeArgs = append(c.TypeArgs, l.typeID(arg))
	}
	return c
}

// isThunk reports whether fn is the wrapper behind a method expression, T.M.
func isThunk(fn *ir.Function, obj *types.Func) bool {
	return obj.Signature().Recv() != nil && fn.Signature.Recv() == nil && fn.Blocks != nil && fn.Origin() == nil
}
