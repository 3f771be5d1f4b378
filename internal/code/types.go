package code

import (
	"slices"
	"strings"
)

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

// A Type describes a named type, or an unnamed struct.
type Type struct {
	Name       Name
	FirstParty bool
	Methods    []Method // of the pointer type, sorted by name
	// Keywords lists the fields that hold JSON Schema validation keywords.
	Keywords []Keyword
	// Struct is set for a struct type, and CatchAll if decoding JSON into it
	// keeps the keys that it has no field for.
	Struct, CatchAll bool
	// Coders lists the methods by which the types of its parts encode and decode themselves.
	Coders []Name
	// SlugHome is set if the type has a metadata map or an AgentprotoSlug field.
	SlugHome bool
	// Degradation lists the fields of a Degradation type, and is nil for others.
	Degradation []string
	Tool        *Tool
	// Allowed lists the capabilities that //adaptlint:allow holds its methods to.
	Allowed []string
}

// A Method says what a call through an interface runs.
type Method struct {
	Name    string
	Func    Name // that of the interface's method, if one is embedded
	Via     []Embedding
	Pointer bool // the receiver is a pointer
	Dynamic bool // Via ends in an interface
}

// An Embedding is a step to a promoted method.
type Embedding struct {
	Owner TypeID
	Field string
	Kind  Kind
}

// Method returns the method of that name.
func (t *Type) Method(name string) (Method, bool) {
	i, ok := slices.BinarySearchFunc(t.Methods, name, func(m Method, name string) int { return strings.Compare(m.Name, name) })
	if !ok {
		return Method{}, false
	}
	return t.Methods[i], true
}

// A Keyword ties a struct field to the keyword that it holds.
type Keyword struct{ Field, Keyword string }

// A Tool describes a tool-shaped struct.
type Tool struct {
	Source          bool     // it can be the source of a bridge
	Inputs, Outputs []string // the fields that hold its schemas
	Hints           []string // annotations such as DestructiveHint
	Required        bool     // it lists the required parameters itself
	// Root and Nested say what its input schema has a place for.
	Root, Nested Places
}

// Places is a set of keywords.
type Places struct {
	All      bool
	Keywords []string
}

// Has reports whether the set holds the keyword.
func (p Places) Has(keyword string) bool { return p.All || slices.Contains(p.Keywords, keyword) }
