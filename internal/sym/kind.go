package sym

import "strings"

// A Kind is the little that the interpreter needs to know of any type.
type Kind uint8

// The kinds. Those from Bytes on can refer to memory that others see.
const (
	Bool Kind = iota
	Number
	String
	Flat // a struct or array without references
	Error
	Function
	Bytes
	Slice
	Map
	Chan
	Pointer
	Struct // or array
	Interface
)

// Scalar reports whether values of the kind have no parts.
func (k Kind) Scalar() bool { return k <= String }

// IsText reports whether it is a string or a slice of bytes.
func (k Kind) IsText() bool { return k == String || k == Bytes }

// Shares reports whether a copy of a value of the kind can share writable memory.
func (k Kind) Shares() bool { return k >= Bytes }

// A TypeID spells a type. A named type is its [Name], with "[?]" in place of
// any type arguments. A type parameter starts with "$". "?" stands for a type
// whose identity is not kept.
type TypeID string

// Named returns the name of the type, or of what it points to.
func (t TypeID) Named() Name {
	return Name(strings.TrimSuffix(strings.TrimPrefix(string(t), "*"), "[?]"))
}

// IsPointer reports whether t is an unnamed pointer type.
func (t TypeID) IsPointer() bool { return strings.HasPrefix(string(t), "*") }

// Exact reports whether equal IDs mean identical types.
func (t TypeID) Exact() bool { return !strings.ContainsAny(string(t), "?$") }

// IsTypeParam reports whether t is a type parameter.
func (t TypeID) IsTypeParam() bool { return strings.HasPrefix(string(t), "$") }

// IsGeneric reports whether t is a type parameter or is made of one.
func (t TypeID) IsGeneric() bool { return strings.Contains(string(t), "$") }

// Element returns t without the pointers and slices around it.
func (t TypeID) Element() TypeID { return TypeID(strings.TrimLeft(string(t), "*[]")) }

// IsUnnamedStruct reports whether t is a struct type without a name.
func (t TypeID) IsUnnamedStruct() bool { return strings.HasPrefix(string(t), "?struct{") }

// IsArray reports whether t is an array type without a name.
func (t TypeID) IsArray() bool { return strings.HasPrefix(string(t), "?[]") }

// KeyAndElement returns the parts of an unnamed map, slice or array type. Either is
// empty if t has none.
func (t TypeID) KeyAndElement() (key, element TypeID) {
	if rest, ok := strings.CutPrefix(strings.TrimPrefix(string(t), "?"), "[]"); ok {
		return "", TypeID(rest)
	}
	rest, ok := strings.CutPrefix(string(t), "map[")
	for i, depth := 0, 0; ok && i < len(rest); i++ {
		switch {
		case rest[i] == '[':
			depth++
		case rest[i] == ']' && depth == 0:
			return TypeID(rest[:i]), TypeID(rest[i+1:])
		case rest[i] == ']':
			depth--
		}
	}
	return "", ""
}

// Names returns [TypeID.Innermost], after the key types of the maps on the way there.
func (t TypeID) Names() []Name {
	key, element := TypeID(strings.TrimLeft(string(t), "*")).KeyAndElement()
	switch {
	case key != "":
		return append(key.Names(), element.Names()...)
	case element != "":
		return element.Names()
	case t != "":
		return []Name{t.Innermost()}
	}
	return nil
}

// IsDeclared reports whether t is a type that some package declares, or an unnamed struct.
func (t TypeID) IsDeclared() bool {
	_, element := t.KeyAndElement()
	return t.IsUnnamedStruct() || !t.IsPointer() && element == "" && strings.Contains(string(t), ":")
}

// Innermost returns the named type that t is, or is made of by pointers, lists and maps.
func (t TypeID) Innermost() Name {
	if _, element := TypeID(strings.TrimLeft(string(t), "*")).KeyAndElement(); element != "" {
		return element.Innermost()
	}
	return TypeID(strings.TrimLeft(string(t), "*")).Named()
}
