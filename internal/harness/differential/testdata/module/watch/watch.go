// Package watch tells whether a write lands in the handle. It goes by address,
// so that it also sees a store of the value that was there already.
package watch

import "reflect"

type span struct{ start, end uintptr }

var (
	owned []span
	// Hit is set by a write to the handle's memory.
	Hit bool
)

// Own starts a run in which all that v reaches is the handle's memory.
func Own(v any) {
	owned, Hit = owned[:0], false
	own(reflect.ValueOf(v))
}

func own(v reflect.Value) {
	add := func(size uintptr) { owned = append(owned, span{v.Pointer(), v.Pointer() + size}) }
	switch v.Kind() {
	case reflect.Pointer:
		add(v.Type().Elem().Size())
		own(v.Elem())
	case reflect.Interface:
		own(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			own(v.Field(i))
		}
	case reflect.Slice:
		add(uintptr(v.Cap()) * v.Type().Elem().Size())
		for i := range v.Len() {
			own(v.Index(i))
		}
	case reflect.Map:
		add(1)
		for _, element := range v.Seq2() {
			own(element)
		}
	}
}

// Write notes a write to a map, to a slice's elements or through a pointer.
func Write(target any) {
	at := reflect.ValueOf(target).Pointer()
	for _, s := range owned {
		Hit = Hit || s.start <= at && at < s.end
	}
}

// Append notes that one element is appended to s.
func Append[E any](s []E) {
	if cap(s) > len(s) {
		Write(s)
	}
}
