// Package snapshot records everything that a Go value reaches, so that it can
// be searched, or compared with another record.
//
// Unlike reflect.DeepEqual and go-cmp, a record outlives changes to the value,
// and it covers the spare capacity of slices.
package snapshot

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Value is the record of one value. Pointers and interfaces are recorded as
// what they lead to, so Values form a graph, with cycles if the original has.
type Value struct {
	Type  reflect.Type // nil for a nil interface
	Text  string       // of a string, bytes or a scalar
	Parts []Part       // fields, elements or entries

	spare *Value  // what lies between a slice's length and its capacity
	addr  uintptr // of the memory that the value refers to
	zero  bool
}

// A Part is a field of a struct, an element of a list or an entry of a map.
type Part struct {
	*Value
	Step       string // as written in Go: .Name, [0] or ["key"]
	Field      string // for a field
	Key        string // for an entry with a string key
	Unexported bool
}

// Take records v. It does not look inside the values that v reaches whose types
// satisfy omit, which may be nil.
func Take(v any, omit func(reflect.Type) bool) *Value {
	r := recorder{omit: omit, seen: make(map[reference]*Value)}
	return r.take(reflect.ValueOf(v))
}

type recorder struct {
	omit func(reflect.Type) bool
	seen map[reference]*Value
}

// A reference identifies a pointer, map or slice.
type reference struct {
	typ      reflect.Type
	addr     uintptr
	len, cap int
}

func (r *recorder) take(v reflect.Value) *Value {
	if !v.IsValid() {
		return &Value{zero: true}
	}
	if v.Kind() == reflect.Interface {
		return r.take(v.Elem())
	}
	rec := &Value{Type: v.Type()}
	if isRuntimeState(v.Type()) || r.omit != nil && r.omit(v.Type()) {
		// Reading such a value could race. A Once is the exception that
		// Changes needs, and nobody is running it.
		rec.zero = v.Type() == onceType && v.IsZero()
		return rec
	}

	switch v.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice:
		if rec.zero = v.IsNil(); rec.zero {
			return rec
		}
		ref := reference{typ: v.Type(), addr: v.Pointer()}
		if v.Kind() == reflect.Slice {
			ref.len, ref.cap = v.Len(), v.Cap()
		}
		if first, ok := r.seen[ref]; ok {
			return first
		}
		r.seen[ref] = rec
		r.follow(rec, v)
		rec.addr = ref.addr
	case reflect.Struct:
		rec.zero = true
		for f, field := range v.Fields() {
			part := Part{Value: r.take(field), Step: "." + f.Name, Field: f.Name, Unexported: !f.IsExported()}
			rec.Parts = append(rec.Parts, part)
			rec.zero = rec.zero && part.zero
		}
	case reflect.Array:
		r.elements(rec, v)
	case reflect.Func:
		// The address of the code tells a wrapped handler from a bare one.
		rec.Text, rec.zero = fmt.Sprintf("%#x", v.Pointer()), v.IsNil()
	case reflect.Chan, reflect.UnsafePointer:
		rec.addr, rec.zero = v.Pointer(), v.IsZero()
	default:
		rec.Text, rec.zero = scalar(v), v.IsZero()
	}
	return rec
}

// follow records what a pointer, map or slice refers to.
func (r *recorder) follow(rec *Value, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		*rec = *r.take(v.Elem())
		rec.zero = rec.zero && rec.Type == onceType
	case reflect.Slice:
		r.elements(rec, v)
		rec.spare = &Value{Type: v.Type()}
		r.elements(rec.spare, v.Slice(v.Len(), v.Cap()))
	case reflect.Map:
		var entries []entry
		for k, elem := range v.Seq2() {
			entries = append(entries, newEntry(k, elem))
		}
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.Step, b.Step) })
		for _, e := range entries {
			e.Value = r.take(e.elem)
			rec.Parts = append(rec.Parts, e.Part)
		}
	}
}

func (r *recorder) elements(rec *Value, v reflect.Value) {
	if v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
		rec.Text = string(v.Bytes())
		return
	}
	for i := range v.Len() {
		rec.Parts = append(rec.Parts, Part{Value: r.take(v.Index(i)), Step: fmt.Sprintf("[%d]", i)})
	}
}

// An entry is a part of a map whose value has yet to be recorded.
type entry struct {
	Part
	elem reflect.Value
}

func newEntry(key, elem reflect.Value) entry {
	if key.Kind() == reflect.Interface {
		key = key.Elem()
	}
	switch key.Kind() {
	case reflect.String:
		return entry{Part{Step: fmt.Sprintf("[%q]", key.String()), Key: key.String()}, elem}
	case reflect.Pointer:
		return entry{Part{Step: fmt.Sprintf("[%#x]", key.Pointer())}, elem}
	}
	return entry{Part{Step: fmt.Sprintf("[%v]", key)}, elem}
}

// scalar formats a string, bool or number without calling its methods.
func scalar(v reflect.Value) string {
	switch {
	case v.Kind() == reflect.String:
		return v.String()
	case v.CanInt():
		return fmt.Sprint(v.Int())
	case v.CanUint():
		return fmt.Sprint(v.Uint())
	case v.CanFloat():
		return fmt.Sprint(v.Float())
	case v.CanComplex():
		return fmt.Sprint(v.Complex())
	}
	return fmt.Sprint(v.Bool())
}

var onceType = reflect.TypeFor[sync.Once]()

// isRuntimeState reports whether values of type t are machinery, such as locks,
// loggers and connections, that changes by itself and holds no definition.
func isRuntimeState(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	switch t.PkgPath() {
	case "context", "log", "log/slog", "net", "os", "reflect", "sync", "testing":
		return true
	case "net/http":
		return t.Name() == "Transport" || t.Name() == "Server"
	}
	return t == reflect.TypeFor[time.Location]()
}

// Kind returns the kind of v's type, or reflect.Invalid if it has none.
func (v *Value) Kind() reflect.Kind {
	if v.Type == nil {
		return reflect.Invalid
	}
	return v.Type.Kind()
}

// Walk calls visit for every part that v reaches, with its path from v. It
// goes inside a part if visit returns true, but only once for shared memory.
func (v *Value) Walk(visit func(path string, p Part) bool) {
	seen := make(map[*Value]bool)
	var walk func(path string, p Part)
	walk = func(path string, p Part) {
		if !visit(path, p) || seen[p.Value] {
			return
		}
		seen[p.Value] = true
		for _, inner := range p.Parts {
			walk(path+inner.Step, inner)
		}
	}
	walk("", Part{Value: v})
}

// Mentions reports whether p's own text or key contains word, in any case.
func (p Part) Mentions(word string) bool {
	return strings.Contains(strings.ToLower(p.Key+"\x00"+p.Text), strings.ToLower(word))
}

// Find returns the paths of the parts that mention word.
func (v *Value) Find(word string) []string {
	var paths []string
	v.Walk(func(path string, p Part) bool {
		if p.Mentions(word) {
			paths = append(paths, path)
		}
		return true
	})
	return paths
}
