// Package pack encodes plain data compactly, one small value at a time.
//
// Facts hold thousands of functions of which an importer reads few. With gob
// alone it would decode them all, and a gob stream for each would repeat the
// description of their types. A packed value describes nothing, so only the
// build of adaptlint that wrote it can read it, which is all that facts and the
// cache need.
package pack

import (
	"encoding/binary"
	"errors"
	"reflect"
	"slices"
	"strings"
)

// A Packed is an encoded T, which is made of booleans, integers, strings,
// pointers, slices, maps with string keys and structs of up to 64 fields, and is
// not recursive. As with gob, unexported fields are left out and an empty slice
// may come back as nil.
type Packed[T any] []byte

// window is how many of the latest strings a new one may share a prefix with.
// Most are names in the same few packages.
const window = 8

// A Rewrite replaces a string on its way in or out. field is the name of the
// struct field that holds it, or holds a slice of it.
type Rewrite func(field, text string) string

// Of returns v packed.
func Of[T any](v *T) Packed[T] { return Rewritten(v, nil) }

// Rewritten returns v packed, with its strings rewritten.
func Rewritten[T any](v *T, rewrite Rewrite) Packed[T] {
	e := encoder{data: make([]byte, 0, 256), rewriter: rewriter{rewrite: rewrite}}
	e.value(reflect.ValueOf(v).Elem())
	return append(Packed[T](nil), e.data...) // without the spare capacity
}

// Unpack returns a copy of the value that was packed.
func (p Packed[T]) Unpack() (*T, error) { return p.UnpackRewritten(nil) }

// UnpackRewritten returns a copy of the value that was packed, with its strings
// rewritten.
func (p Packed[T]) UnpackRewritten(rewrite Rewrite) (*T, error) {
	v := new(T)
	d := decoder{data: p, rewriter: rewriter{rewrite: rewrite}}
	if d.value(reflect.ValueOf(v).Elem()); d.damaged || len(d.data) > 0 {
		return nil, errors.New("damaged " + reflect.TypeFor[T]().String())
	}
	return v, nil
}

// A rewriter applies a [Rewrite], which may be nil.
type rewriter struct {
	rewrite Rewrite
	field   string
}

// enter returns the ith field of the struct v, and notes its name.
func (r *rewriter) enter(v reflect.Value, i int) reflect.Value {
	if r.rewrite != nil {
		r.field = v.Type().Field(i).Name
	}
	return v.Field(i)
}

func (r *rewriter) apply(text string) string {
	if r.rewrite == nil {
		return text
	}
	return r.rewrite(r.field, text)
}

// recent holds the latest strings, in a ring.
type recent struct {
	strings [window]string
	next    int
}

func (r *recent) add(s string) {
	r.strings[r.next] = s
	r.next = (r.next + 1) % window
}

type encoder struct {
	data []byte
	recent
	rewriter
}

func (e *encoder) uint(n uint64) { e.data = binary.AppendUvarint(e.data, n) }

func (e *encoder) bool(b bool) {
	if b {
		e.uint(1)
	} else {
		e.uint(0)
	}
}

func (e *encoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		e.data = binary.AppendVarint(e.data, v.Int())
	case v.CanUint():
		e.uint(v.Uint())
	case kind == reflect.Bool:
		e.bool(v.Bool())
	case kind == reflect.String:
		e.string(e.apply(v.String()))
	case kind == reflect.Pointer:
		if e.bool(!v.IsNil()); !v.IsNil() {
			e.value(v.Elem())
		}
	case kind == reflect.Slice:
		e.uint(uint64(v.Len()))
		for i := range v.Len() {
			e.value(v.Index(i))
		}
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		e.entries(v)
	case kind == reflect.Struct && v.NumField() <= 64:
		var present uint64
		for i := range v.NumField() {
			if field := v.Field(i); field.CanInterface() && !field.IsZero() {
				present |= 1 << i
			}
		}
		e.uint(present)
		for i := 0; present>>i != 0; i++ {
			if present>>i&1 != 0 {
				e.value(e.enter(v, i))
			}
		}
	default:
		panic("cannot pack " + v.Type().String())
	}
}

// entries writes a map in the order of its keys, so that equal maps pack alike.
func (e *encoder) entries(m reflect.Value) {
	keys := m.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	e.uint(uint64(len(keys)))
	for _, key := range keys {
		e.string(key.String())
		e.field = ""
		e.value(m.MapIndex(key))
	}
}

// string writes which recent string s starts like, for how long, and the rest.
func (e *encoder) string(s string) {
	best, shared := 0, 0
	for i, earlier := range e.strings {
		if len(earlier) <= shared || len(s) == shared || earlier[:shared] != s[:shared] {
			continue
		}
		for ; shared < min(len(s), len(earlier)) && s[shared] == earlier[shared]; shared++ {
			best = i
		}
	}
	e.uint(uint64(shared*window + best))
	e.uint(uint64(len(s) - shared))
	e.data = append(e.data, s[shared:]...)
	if shared < len(s) {
		e.add(s)
	}
}

type decoder struct {
	data    []byte
	damaged bool
	recent
	rewriter
}

// expect notes that the data is damaged unless ok, and reports whether to go on.
func (d *decoder) expect(ok bool) bool {
	d.damaged = d.damaged || !ok
	return !d.damaged
}

func (d *decoder) uint() uint64 {
	n, size := binary.Uvarint(d.data)
	if !d.expect(size > 0) {
		return 0
	}
	d.data = d.data[size:]
	return n
}

// length reads the number of some things that take a byte or more each.
func (d *decoder) length() int {
	if n := d.uint(); d.expect(n <= uint64(len(d.data))) {
		return int(n)
	}
	return 0
}

func (d *decoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		n := d.uint()
		v.SetInt(int64(n>>1) ^ -int64(n&1))
	case v.CanUint():
		v.SetUint(d.uint())
	case kind == reflect.Bool:
		v.SetBool(d.uint() != 0)
	case kind == reflect.String:
		v.SetString(d.apply(d.string()))
	case kind == reflect.Pointer:
		if d.uint() != 0 {
			v.Set(reflect.New(v.Type().Elem()))
			d.value(v.Elem())
		}
	case kind == reflect.Slice:
		n := d.length()
		v.Grow(n)
		v.SetLen(n)
		for i := 0; i < n && !d.damaged; i++ {
			d.value(v.Index(i))
		}
	case kind == reflect.Map:
		d.entries(v)
	case kind == reflect.Struct:
		for i, present := 0, d.uint(); present>>i != 0; i++ {
			if present>>i&1 != 0 && d.expect(i < v.NumField() && v.Field(i).CanSet()) {
				d.value(d.enter(v, i))
			}
		}
	}
}

func (d *decoder) entries(m reflect.Value) {
	n := d.length()
	m.Set(reflect.MakeMapWithSize(m.Type(), n))
	for i := 0; i < n && !d.damaged; i++ {
		key, value := reflect.ValueOf(d.string()).Convert(m.Type().Key()), reflect.New(m.Type().Elem()).Elem()
		d.field = ""
		d.value(value)
		m.SetMapIndex(key, value)
	}
}

func (d *decoder) string() string {
	head, n := d.uint(), d.length()
	earlier, shared := d.strings[head%window], head/window
	if !d.expect(shared <= uint64(len(earlier))) {
		return ""
	}
	s := earlier[:shared] + string(d.data[:n])
	if d.data = d.data[n:]; n > 0 {
		d.add(s)
	}
	return s
}
