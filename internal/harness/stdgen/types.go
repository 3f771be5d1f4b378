package main

import (
	"go/types"
	"iter"

	"honnef.co/go/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// some reports whether the type of any of the fields or variables passes the test.
func some(all iter.Seq[*types.Var], test func(types.Type) bool) bool {
	for item := range all {
		if test(item.Type()) {
			return true
		}
	}
	return false
}

// refers reports whether a value of type t can refer to memory that may change.
func refers(t types.Type) bool {
	switch u := sym.Core(t).(type) {
	case *types.Basic:
		return u.Kind() == types.UnsafePointer
	case *types.Array:
		return u.Len() > 0 && refers(u.Elem())
	case *types.Struct:
		return some(u.Fields(), refers)
	case *types.Interface:
		// A constraint may admit only numbers and strings.
		return u.IsMethodSet() || !typeutil.All(u, func(term *types.Term) bool { return !refers(term.Type()) })
	case *types.Pointer:
		return !isNamed(u.Elem(), "time:Location") // which nothing changes
	}
	return true
}

// holdsCode reports whether a value of type t can lead to a function or to an
// interface value, and so to code of the caller.
func holdsCode(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] || !refers(t) {
		return false
	}
	seen[t] = true
	switch u := sym.Core(t).(type) {
	case *types.Struct:
		return some(u.Fields(), func(t types.Type) bool { return holdsCode(t, seen) })
	case *types.Map:
		return holdsCode(u.Key(), seen) || holdsCode(u.Elem(), seen)
	case interface{ Elem() types.Type }:
		return holdsCode(u.Elem(), seen)
	}
	return true
}

// isUntyped reports whether t says nothing of the shape of its value.
func isUntyped(t types.Type) bool {
	if slice, ok := t.(*types.Slice); ok {
		t = slice.Elem()
	}
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.Empty() || isNamed(t, "reflect:Value")
}

func isNamed(t types.Type, name sym.Name) bool {
	named, ok := types.Unalias(t).(*types.Named)
	_, member := name.Split()
	return ok && named.Obj().Name() == member && sym.NameOf(named.Obj()) == name
}

func isError(t types.Type) bool { return isNamed(t, ":error") }

// elem returns the type that t points to or is a collection of.
func elem(t types.Type) types.Type {
	if u, ok := sym.Core(t).(interface{ Elem() types.Type }); ok {
		return u.Elem()
	}
	return types.Typ[types.Byte]
}

func fieldStep(t types.Type, i int) step {
	return step{kind: part, field: sym.Core(t).(*types.Struct).Field(i).Origin()}
}
