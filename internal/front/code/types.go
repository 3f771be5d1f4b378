package code

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Type describes a named type, or an unnamed struct.
type Type struct {
	Name       sym.Name
	FirstParty bool
	Methods    []Method // of the pointer type, sorted by name
	Struct     bool
	// Coders lists the methods by which the types of its parts encode and decode themselves.
	Coders []sym.Name
	// Traits is what the type means to the rules. It is carried along unread.
	standard.Traits
}

// A Method says what a call through an interface runs.
type Method struct {
	Name    string
	Func    sym.Name // that of the interface's method, if one is embedded
	Via     []Embedding
	Pointer bool // the receiver is a pointer
	Dynamic bool // Via ends in an interface
}

// An Embedding is a step to a promoted method.
type Embedding struct {
	Owner sym.TypeID
	Field string
	Kind  sym.Kind
}

// Method returns the method of that name.
func (t *Type) Method(name string) (Method, bool) {
	i, ok := slices.BinarySearchFunc(t.Methods, name, func(m Method, name string) int { return strings.Compare(m.Name, name) })
	if !ok {
		return Method{}, false
	}
	return t.Methods[i], true
}
