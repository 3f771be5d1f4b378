package standard

import (
	"go/types"
	"slices"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// IsWrapperField reports whether a wrapper or union holds a tool in a field of that name.
func IsWrapperField(name string) bool { return slices.Contains(wrapperFields, name) }

// IsWrapper reports whether t holds a tool and has no name of its own, unlike an agent
// that lists its tools.
func IsWrapper(t types.Type) bool {
	fields := sym.Fields(t)
	return !hasTextMember(t, "Name") && !HasSlug(t) && slices.ContainsFunc(fields, func(f *types.Var) bool { return IsWrapperField(f.Name()) })
}

// isOtherArm reports whether a field of t is an arm of a union that does not hold the tool.
func isOtherArm(t types.Type, field *types.Var) bool {
	isOptional := sym.KindOf(field.Type()) == sym.Pointer && !slices.Contains(sym.Words(field.Name()), "meta")
	return isOptional && !IsWrapperField(field.Name()) && IsWrapper(t)
}
