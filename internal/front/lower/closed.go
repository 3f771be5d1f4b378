package lower

import (
	"go/types"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A type is closed if only one package can implement it. Every implementation is
// then in sight, so a call through it can be followed whoever supplies the value.

// ClosedFunc returns the name under which the implementations of a function type
// are listed, or "" if it is not closed. It is closed if it takes or returns an
// unexported struct, as func(*options) does.
func ClosedFunc(sig *types.Signature) sym.Name {
	var home *types.Package
	var spelling []string
	for _, tuple := range []*types.Tuple{sig.Params(), sig.Results()} {
		for v := range tuple.Variables() {
			spelling = append(spelling, string(sym.IDOf(v.Type())))
			if named := sym.Named(v.Type()); named != nil && !named.Obj().Exported() {
				if _, isStruct := named.Underlying().(*types.Struct); isStruct {
					home = named.Obj().Pkg()
				}
			}
		}
		spelling = append(spelling, ";")
	}
	if home == nil {
		return ""
	}
	return code.ClosedType(home.Path(), strings.Join(spelling, " "))
}

// ClosedMethod is [ClosedFunc] for the method of an interface, which is closed if it
// has an unexported method.
func ClosedMethod(method *types.Func) sym.Name {
	iface, ok := method.Signature().Recv().Type().Underlying().(*types.Interface)
	if !ok {
		return ""
	}
	for m := range iface.Methods() {
		if !m.Exported() && m.Pkg() == method.Pkg() {
			return code.ClosedType(m.Pkg().Path(), string(sym.NameOf(method.Origin())))
		}
	}
	return ""
}
