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
