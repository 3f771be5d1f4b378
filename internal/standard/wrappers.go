package standard

import (
	"go/types"
	"slices"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// wrapperFields are the fields through which a wrapper or union holds a tool.
var wrapperFields = []string{"Tool", "Tools", "Function", "OfTool", "OfFunction", "FunctionDeclarations", "ToolSpec", "Value"}

// IsWrapperField reports whether a wrapper or union holds a tool in a field of that name.
func IsWrapperField(name string) bool { return slices.Contains(wrapperFields, name) }

// IsWrapper reports whether t holds a tool and has no name of its own, unlike an agent
// that lists its tools.
func IsWrapper(t types.Type) bool {
	fields := sym.Fields(t)
	return !hasTextMember(t, "Name") && !HasSlug(t) && slices.ContainsFunc(fields, func(f *types.Var) bool { return IsWrapperField(f.Name()) })
}

// mayBeOtherArm reports whether the field, if it is a wrapper's, is an arm of a union that
// does not hold the tool.
func mayBeOtherArm(field *types.Var) bool {
	isOptional := sym.KindOf(field.Type()) == sym.Pointer && !slices.Contains(sym.Words(field.Name()), "meta")
	return isOptional && !IsWrapperField(field.Name())
}

// ToolWithin returns the tool-shaped struct that t is, wraps, collects or
// returns from a getter, or nil.
func ToolWithin(t types.Type) *types.Named { return toolWithin(t, 0) }

func toolWithin(t types.Type, depth int) *types.Named {
	if depth > 4 {
		return nil
	}
	if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		t = param.Constraint()
	}
	if element := sym.Element(sym.Deref(t)); element != nil {
		return toolWithin(element, depth+1)
	}
	named := sym.Named(t)
	if named == nil || named.Obj().Pkg() == nil || known.InStandardLibrary(named.Obj().Pkg().Path()) {
		return nil
	}
	if ToolOf(named) != nil {
		return named
	}
	for _, field := range sym.Fields(named) {
		if IsWrapperField(field.Name()) {
			if tool := toolWithin(field.Type(), depth+1); tool != nil {
				return tool
			}
		}
	}
	methods := types.Type(named)
	if !types.IsInterface(named) {
		methods = types.NewPointer(named)
	}
	for method := range types.NewMethodSet(methods).Methods() {
		results := method.Type().(*types.Signature).Results()
		if IsDefinitionGetter(method.Obj().Name()) && results.Len() > 0 && ToolOf(results.At(0).Type()) != nil {
			return sym.Named(results.At(0).Type())
		}
	}
	if toolOfMembers(named, getters(methods)) != nil {
		return named
	}
	return nil
}
