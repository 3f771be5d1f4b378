package code

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// MaxNesting is how many types may lie within one another, below one that is given
// to an encoder, for their methods to be known to importers.
const MaxNesting = 12

// A Type describes a named type, or an unnamed struct.
type Type struct {
	Name       sym.Name
	FirstParty bool
	Methods    []Method // of the pointer type, sorted by name
	Struct     bool
	// Fields lists the fields of a struct that an encoder can see: the exported and
	// the embedded ones.
	Fields []Field
	// Unexported lists the other fields, of first-party and unnamed structs only.
	Unexported []Field
	// Constants lists the values that a string type's own package declares for it.
	Constants []string
	// Underlying spells a named slice, array or map type without its name.
	Underlying sym.TypeID
	// Traits is what the type means to the rules. It is carried along unread.
	standard.Traits
}

// A Field is a field of a struct.
type Field struct {
	Name     string
	Type     sym.TypeID
	Kind     sym.Kind
	Embedded bool
	Textual  bool   // it holds text or bytes
	JSON     string // its json tag, such as "name,omitempty"
	Tag      string // its whole tag, in first-party and unnamed structs only
}

// Field returns the one of [Type.Fields] that has the name.
func (t *Type) Field(name string) (Field, bool) { return fieldIn(t.Fields, name) }

// AnyField is like [Type.Field], but finds unexported fields too. t may be nil.
func (t *Type) AnyField(name string) (Field, bool) {
	if t == nil {
		return Field{}, false
	}
	if f, ok := t.Field(name); ok {
		return f, true
	}
	return fieldIn(t.Unexported, name)
}

func fieldIn(fields []Field, name string) (Field, bool) {
	i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == name })
	if i < 0 {
		return Field{}, false
	}
	return fields[i], true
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
