package shape

import (
	"go/types"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/code"
	"github.com/adaptlint/adaptlint/internal/directive"
	"github.com/adaptlint/adaptlint/internal/known"
)

// A Mark gives a type a role that its name does not. Verb is that of the
// directive which does so.
type Mark struct {
	Type code.Name
	Verb string
}

// Allowance returns the mark that allows a capability to the methods of a type.
func Allowance(t code.Name, capability string) Mark {
	return Mark{t, directive.Allow + " " + strings.ToLower(capability)}
}

// Marks is a set of marks, from directives or from the settings.
type Marks map[Mark]bool

// A Handle describes a handle type.
type Handle struct {
	Type types.Type
	// Slug names the field or method that identifies it, if it has one.
	Slug string
	// Members lists its fields and, for an interface, its getters.
	Members []Member
}

// A Member is a field or getter of a handle that has a known meaning.
type Member struct {
	Name    string
	Meaning known.Member
}

// HandleOf describes t as a handle, whether or not it is one by its name.
func HandleOf(t types.Type) Handle {
	h := Handle{Type: t}
	for _, name := range []string{"Slug", "ID", "Name"} {
		if hasTextMember(t, name) {
			h.Slug = name
			break
		}
	}
	add := func(name string, typ types.Type) {
		meaning := known.MemberOf(name)
		if meaning == known.OtherMember || meaning.IsSchema() && !canHoldSchema(name, typ) {
			return
		}
		h.Members = append(h.Members, Member{name, meaning})
	}
	for _, field := range Fields(t) {
		add(field.Name(), field.Type())
	}
	if iface, ok := Deref(t).Underlying().(*types.Interface); ok {
		for method := range iface.Methods() {
			if results := method.Signature().Results(); results.Len() > 0 {
				add(method.Name(), results.At(0).Type())
			}
		}
	}
	return h
}

func hasTextMember(t types.Type, name string) bool {
	switch member, _, _ := types.LookupFieldOrMethod(Deref(t), true, nil, name); member := member.(type) {
	case *types.Var:
		return KindOf(member.Type()) == code.String
	case *types.Func:
		sig := member.Signature()
		return sig.Params().Len() == 0 && sig.Results().Len() > 0 && KindOf(sig.Results().At(0).Type()) == code.String
	}
	return false
}

// canHoldSchema tells a schema from a namesake, such as Output string.
func canHoldSchema(name string, t types.Type) bool {
	switch KindOf(t) {
	case code.Bool, code.Number, code.Function, code.Chan, code.Error:
		return false
	case code.String:
		return len(name) > len("schema") && strings.HasSuffix(name, "Schema")
	case code.Slice:
		return name != "Inputs" && name != "Outputs"
	case code.Interface:
		iface, ok := Core(t).(*types.Interface)
		return ok && iface.NumMethods() == 0 || strings.Contains(strings.ToLower(name), "schema")
	}
	return true
}

// IsHandle reports whether t is a handle type.
func (m Marks) IsHandle(t types.Type) bool {
	if param, ok := Deref(t).(*types.TypeParam); ok {
		return m.constrainsToHandle(param.Constraint())
	}
	named := Named(t)
	if named == nil {
		return false
	}
	if m[Mark{NameOf(named.Obj()), directive.Handle}] {
		return true
	}
	switch named.Underlying().(type) {
	case *types.Struct, *types.Interface:
		return strings.HasSuffix(named.Obj().Name(), "Handle") && (hasTextMember(named, "Slug") || hasTextMember(named, "ID"))
	}
	return false
}

func (m Marks) constrainsToHandle(constraint types.Type) bool {
	if m.IsHandle(constraint) {
		return true
	}
	switch u := constraint.Underlying().(type) {
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(u.EmbeddedTypes()), m.constrainsToHandle)
	case *types.Union:
		for term := range u.Terms() {
			if !m.constrainsToHandle(term.Type()) {
				return false
			}
		}
		return true
	}
	return false
}

// IsResolvers reports whether the named type is a resolvers type.
func (m Marks) IsResolvers(name code.Name) bool {
	return strings.HasSuffix(string(name), "Resolvers") && !strings.ContainsAny(string(name), "[]") ||
		m[Mark{name, directive.Resolvers}]
}

// HoldsResolvers reports whether t is a resolvers type, or a type parameter
// that one constrains.
func (m Marks) HoldsResolvers(t types.Type) bool {
	if param, ok := Deref(t).(*types.TypeParam); ok {
		t = param.Constraint()
	}
	named := Named(t)
	return named != nil && m.IsResolvers(NameOf(named.Obj()))
}

// IsDegradation reports whether t is a Degradation type.
func (m Marks) IsDegradation(t types.Type) bool {
	named := Named(t)
	if named == nil {
		return false
	}
	_, isStruct := named.Underlying().(*types.Struct)
	return isStruct && named.Obj().Name() == "Degradation" || m[Mark{NameOf(named.Obj()), directive.Degradation}]
}
