package standard

import (
	"go/types"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/standard/directive"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Mark gives a type a role that its name does not. Verb is that of the
// directive which does so.
type Mark struct {
	Type sym.Name
	Verb string
}

// Allowance returns the mark that allows a capability to a function, or to the methods of a type.
func Allowance(t sym.Name, capability string) Mark {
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
	Members []HandleMember
}

// A HandleMember is a field or getter of a handle that has a known meaning.
type HandleMember struct {
	Name    string
	Meaning Member
}

// HandleOf describes t as a handle, whether or not it is one by its name.
func HandleOf(t types.Type) Handle {
	h := Handle{Type: t}
	for _, name := range []string{"Slug", "ID", "Id", "Name"} {
		if hasTextMember(t, name) {
			h.Slug = name
			break
		}
	}
	add := func(name string, typ types.Type) {
		meaning := MemberOf(name)
		if meaning == OtherMember || meaning.IsSchema() && !canHoldSchema(name, typ) {
			return
		}
		h.Members = append(h.Members, HandleMember{name, meaning})
	}
	for _, field := range sym.Fields(t) {
		add(field.Name(), field.Type())
	}
	if iface, ok := sym.Deref(t).Underlying().(*types.Interface); ok {
		for method := range iface.Methods() {
			if results := method.Signature().Results(); results.Len() > 0 {
				add(method.Name(), results.At(0).Type())
			}
		}
	}
	return h
}

// HasSlug reports whether t has a member that is there to identify it.
func HasSlug(t types.Type) bool {
	return hasTextMember(t, "Slug") || hasTextMember(t, "ID") || hasTextMember(t, "Id")
}

func hasTextMember(t types.Type, name string) bool {
	switch member, _, _ := types.LookupFieldOrMethod(sym.Deref(t), true, nil, name); member := member.(type) {
	case *types.Var:
		return sym.KindOf(member.Type()) == sym.String
	case *types.Func:
		sig := member.Signature()
		return sig.Params().Len() == 0 && sig.Results().Len() > 0 && sym.KindOf(sig.Results().At(0).Type()) == sym.String
	}
	return false
}

// canHoldSchema tells a schema from a namesake, such as Output string.
func canHoldSchema(name string, t types.Type) bool {
	switch sym.KindOf(t) {
	case sym.Bool, sym.Number, sym.Function, sym.Chan, sym.Error:
		return false
	case sym.String:
		return len(name) > len("schema") && strings.HasSuffix(name, "Schema")
	case sym.Slice:
		return name != "Inputs" && name != "Outputs"
	case sym.Interface:
		iface, ok := sym.Core(t).(*types.Interface)
		return ok && iface.NumMethods() == 0 || strings.Contains(strings.ToLower(name), "schema")
	}
	return true
}

// IsHandle reports whether t is a handle type.
func (m Marks) IsHandle(t types.Type) bool {
	if param, ok := sym.Deref(t).(*types.TypeParam); ok {
		return m.constrainsToHandle(param.Constraint())
	}
	named := sym.Named(t)
	if named == nil {
		return false
	}
	if m[Mark{sym.NameOf(named.Obj()), directive.Handle}] {
		return true
	}
	switch named.Underlying().(type) {
	case *types.Struct, *types.Interface:
		return strings.HasSuffix(named.Obj().Name(), "Handle") && HasSlug(named)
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
func (m Marks) IsResolvers(name sym.Name) bool {
	return strings.HasSuffix(string(name), "Resolvers") && !strings.ContainsAny(string(name), "[]") ||
		m[Mark{name, directive.Resolvers}]
}

// HoldsResolvers reports whether t is a resolvers type, or a type parameter
// that one constrains.
func (m Marks) HoldsResolvers(t types.Type) bool {
	if param, ok := sym.Deref(t).(*types.TypeParam); ok {
		t = param.Constraint()
	}
	named := sym.Named(t)
	return named != nil && m.IsResolvers(sym.NameOf(named.Obj()))
}

// IsDegradation reports whether t is a Degradation type.
func (m Marks) IsDegradation(t types.Type) bool {
	named := sym.Named(t)
	if named == nil {
		return false
	}
	_, isStruct := named.Underlying().(*types.Struct)
	return isStruct && named.Obj().Name() == "Degradation" || m[Mark{sym.NameOf(named.Obj()), directive.Degradation}]
}
