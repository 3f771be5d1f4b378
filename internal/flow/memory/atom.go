package memory

import (
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// An Atom is a constant, an input, an address or a function. Atoms are interned.
type Atom struct {
	AtomKey
	id int32
}

// Number tells the atom from the others of its trace.
func (a *Atom) Number() int { return int(a.id) }

// An AtomKey is what tells atoms apart.
type AtomKey struct {
	Kind   AtomKind
	Text   string
	Built  bool // the text was put together at run time
	Origin *origin.Origin
	Copied *site.Site // set if the input is a deep copy, made there
	Object *Object
	Path   *AccessPath
	Func   *Callable
}

// An AtomKind says which fields of an [AtomKey] are in use.
type AtomKind uint8

// The kinds of atoms.
const (
	Zero     AtomKind = iota // the zero value of any type
	Unknown                  // a scalar or an error that is not known
	Text                     // a string, perhaps with holes
	Scalar                   // true or a number
	Input                    // whatever Origin holds
	Ref                      // the address of Path in Object; also a map, slice or channel
	Function                 // Func, with its bindings in Object
)

// An AccessPath is an interned list of selectors, innermost first.
type AccessPath struct {
	Outer *AccessPath
	origin.Selector
}

func (p *AccessPath) String() string {
	if p == nil {
		return ""
	}
	return p.Outer.String() + p.Selector.String()
}

// HasElement reports whether the path leads through an element of a list.
func (p *AccessPath) HasElement() bool {
	return p != nil && (p.Step == origin.Element || p.Step == origin.Index || p.Outer.HasElement())
}

// A DynamicType is the type of a value in an interface.
type DynamicType struct {
	ID      sym.TypeID
	Methods []string // those that the interface offers
	Boxed   bool     // the alternative is a pointer to the struct value
	seq     int
}

// A Callable is a function value, without its bindings.
type Callable struct {
	Name      sym.Name
	Bound     bool       // its binding is a receiver
	Interface sym.TypeID // that receiver's interface type, if it has one
	Types     TypeArgs
	Made      *site.Site
}

// TypeArgs gives the types that a generic function's parameters stand for.
type TypeArgs map[sym.TypeID]sym.TypeID

// Resolve returns id with a type argument in place of a type parameter.
func (args TypeArgs) Resolve(id sym.TypeID) sym.TypeID {
	if arg, ok := args[id]; ok {
		return arg
	}
	if id.IsPointer() {
		return "*" + args.Resolve(id[1:])
	}
	return id
}

type atomTable struct {
	atoms     map[AtomKey]*Atom
	paths     map[AccessPath]*AccessPath
	dynamics  map[string]*DynamicType
	callables map[*site.Site]*Callable
}

func newAtomTable() atomTable {
	return atomTable{map[AtomKey]*Atom{}, map[AccessPath]*AccessPath{}, map[string]*DynamicType{}, map[*site.Site]*Callable{}}
}

func (t *atomTable) extend(outer *AccessPath, s origin.Selector) *AccessPath {
	key := AccessPath{outer, s}
	if t.paths[key] == nil {
		t.paths[key] = &key
	}
	return t.paths[key]
}

func (t *atomTable) dynamic(id sym.TypeID, methods []string, boxed bool) *DynamicType {
	key := string(id) + " " + strings.Join(methods, " ") + strconv.FormatBool(boxed)
	if t.dynamics[key] == nil {
		t.dynamics[key] = &DynamicType{id, methods, boxed, len(t.dynamics) + 1}
	}
	return t.dynamics[key]
}

// Atom interns key.
func (m *Space) Atom(key AtomKey) *Atom {
	a := m.atoms.atoms[key]
	if a == nil {
		a = &Atom{key, int32(len(m.atoms.atoms))}
		m.atoms.atoms[key] = a
	}
	return a
}

// Callable interns fn by where it is made.
func (m *Space) Callable(fn Callable) *Callable {
	if m.atoms.callables[fn.Made] == nil {
		m.atoms.callables[fn.Made] = &fn
	}
	return m.atoms.callables[fn.Made]
}

func (m *Space) single(key AtomKey) *Value { return Just(Alt{Atom: m.Atom(key)}) }

// Input returns whatever o holds.
func (m *Space) Input(o *origin.Origin) *Value { return m.single(AtomKey{Kind: Input, Origin: o}) }

// RefTo returns the address of obj.
func (m *Space) RefTo(obj *Object) *Value { return m.single(AtomKey{Kind: Ref, Object: obj}) }

// Scalar returns true or a number other than 0, as Go spells it.
func (m *Space) Scalar(text string) *Value { return m.single(AtomKey{Kind: Scalar, Text: text}) }

// Bool returns true or false.
func (m *Space) Bool(b bool) *Value {
	if b {
		return m.True
	}
	return m.Zero
}

// BoolOf returns a bool that can have the given truths.
func (m *Space) BoolOf(t Truth, labels Labels) *Value {
	if t == True || t == False {
		return m.Bool(t == True).Labelled(labels)
	}
	return m.Unknown.Labelled(labels)
}

// BindingAt selects the ith variable that a closure has captured.
func BindingAt(i int) origin.Selector {
	return origin.Selector{Step: origin.Field, Name: strconv.Itoa(i), Kind: sym.Pointer}
}

// Closure returns a function value.
func (m *Space) Closure(h *Heap, fn *Callable, bindings []*Value) *Value {
	key := AtomKey{Kind: Function, Func: fn}
	if len(bindings) > 0 {
		key.Object = m.Allocate(h, fn.Made, Tuple(bindings)).Alts[0].Object
	}
	return m.single(key)
}
