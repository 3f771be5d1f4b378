// Package models spells out, in plain Go, the library functions that pass
// values or functions along. The engine follows these in place of the real
// ones, so each says only what matters to flow. Nothing calls them.
//
// A "//model:" line names what a function stands for; a receiver is its first
// parameter. The file may import nothing.
package models

// Maybe is true on some paths and false on others.
func Maybe() bool { return false }

// None is nil, where the engine cannot tell whether it stays so.
func None[E any]() []E { return nil }

// Signal tells whoever waits on the group.
func Signal(*struct{}) {}

// Hold adds v to what the owner holds, which is no write.
func Hold[T any](owner *T, v any) {}

// Held returns any of what the owner holds.
func Held[T any](owner *T) any { return nil }

// Shared returns v, as reached from the package variable that anchor lies in, if any.
func Shared[T any](anchor *bool, v T) T { return v }

// Or returns its first argument that is not zero.
//
//model:cmp:Or
func Or[T comparable](values ...T) T {
	var zero T
	for _, v := range values {
		if v != zero {
			return v
		}
	}
	return zero
}

// Values yields the elements.
//
//model:slices:Values
func Values[E any](s []E) func(func(E) bool) {
	return func(yield func(E) bool) {
		for _, v := range s {
			if !yield(v) {
				return
			}
		}
	}
}

// All yields the indices and elements.
//
//model:slices:All slices:Backward
func All[E any](s []E) func(func(int, E) bool) {
	return func(yield func(int, E) bool) {
		for i, v := range s {
			if !yield(i, v) {
				return
			}
		}
	}
}

// Chunk yields parts of s.
//
//model:slices:Chunk
func Chunk[E any](s []E, n int) func(func([]E) bool) {
	return func(yield func([]E) bool) {
		for more := true; more && Maybe(); {
			more = yield(s[:n:n])
		}
	}
}

// AppendSeq appends what seq yields.
//
//model:slices:AppendSeq
func AppendSeq[E any](s []E, seq func(func(E) bool)) []E {
	for v := range seq {
		s = append(s, v)
	}
	return s
}

// Collect gathers what seq yields.
//
//model:slices:Collect slices:Sorted
func Collect[E any](seq func(func(E) bool)) []E { return AppendSeq(None[E](), seq) }

// SortedFunc gathers what seq yields, and compares it.
//
//model:slices:SortedFunc slices:SortedStableFunc
func SortedFunc[E any](seq func(func(E) bool), compare func(a, b E) int) []E {
	s := Collect(seq)
	Extreme(s, compare)
	return s
}

// Extreme returns one of the elements.
//
//model:slices:MinFunc slices:MaxFunc
func Extreme[E any](s []E, compare func(a, b E) int) E {
	var best E
	for _, v := range s {
		if compare(v, v) < 0 || Maybe() {
			best = v
		}
	}
	return best
}

// Concat returns a new slice.
//
//model:slices:Concat
func Concat[E any](lists ...[]E) []E {
	var all []E
	for _, s := range lists {
		all = append(all, s...)
	}
	return all
}

// Repeat returns a new slice.
//
//model:slices:Repeat
func Repeat[E any](s []E, _ int) []E { return Concat(s) }

// Split returns parts of s.
//
//model:bytes:Split bytes:SplitN bytes:SplitAfter bytes:Fields
func Split(s []byte) [][]byte {
	var parts [][]byte
	for Maybe() {
		parts = append(parts, s[1:2:2])
	}
	return parts
}

// Lines yields parts of s.
//
//model:bytes:Lines bytes:SplitSeq bytes:SplitAfterSeq bytes:FieldsSeq
func Lines(s []byte) func(func([]byte) bool) { return Values(Split(s)) }

// SetValue replaces the values of a key.
//
//model:net/url:Values.Set
func SetValue(m map[string][]string, key, v string) { m[key] = []string{v} }

// Cut returns two parts of s.
//
//model:bytes:Cut
func Cut(s []byte) (before, after []byte, found bool) { return s[:1], s[1:], Maybe() }

// Entries yields the keys and values.
//
//model:maps:All
func Entries[K comparable, V any](m map[K]V) func(func(K, V) bool) {
	return func(yield func(K, V) bool) {
		for k, v := range m {
			if !yield(k, v) {
				return
			}
		}
	}
}

// Keys yields the keys.
//
//model:maps:Keys
func Keys[K comparable, V any](m map[K]V) func(func(K) bool) {
	return func(yield func(K) bool) {
		for k := range m {
			if !yield(k) {
				return
			}
		}
	}
}

// MapValues yields the values.
//
//model:maps:Values
func MapValues[K comparable, V any](m map[K]V) func(func(V) bool) {
	return func(yield func(V) bool) {
		for _, v := range m {
			if !yield(v) {
				return
			}
		}
	}
}

// Insert stores what seq yields.
//
//model:maps:Insert
func Insert[K comparable, V any](m map[K]V, seq func(func(K, V) bool)) {
	for k, v := range seq {
		m[k] = v
	}
}

// CollectMap gathers what seq yields.
//
//model:maps:Collect
func CollectMap[K comparable, V any](seq func(func(K, V) bool)) map[K]V {
	m := map[K]V{}
	Insert(m, seq)
	return m
}

// DeleteFunc deletes some entries.
//
//model:maps:DeleteFunc
func DeleteFunc[K comparable, V any](m map[K]V, unwanted func(K, V) bool) {
	for k, v := range m {
		if unwanted(k, v) {
			delete(m, k)
		}
	}
}

// Pull returns the elements one call at a time.
//
//model:iter:Pull
func Pull[E any](seq func(func(E) bool)) (func() (E, bool), func()) {
	s := Collect(seq)
	return func() (E, bool) { return s[len(s)-1], Maybe() }, func() {}
}

// Do runs f, unless it has run before.
//
//model:sync:Once.Do
func Do(_ *struct{}, f func()) {
	if Maybe() {
		f()
	}
}

// OnceFunc returns a function that runs f.
//
//model:sync:OnceFunc
func OnceFunc(f func()) func() { return func() { Do(nil, f) } }

// OnceValue returns a function that returns what f did.
//
//model:sync:OnceValue
func OnceValue[T any](f func() T) func() T {
	var anchor bool
	return func() T { return Shared(&anchor, Cached(f)) }
}

// Cached runs f under a Once.
func Cached[T any](f func() T) T { return f() }

// OnceValues returns a function that returns what f did.
//
//model:sync:OnceValues
func OnceValues[T, U any](f func() (T, U)) func() (T, U) {
	var anchor bool
	return func() (t T, u U) {
		t = Cached(func() T {
			t, u = f()
			return t
		})
		return Shared(&anchor, t), u
	}
}

// Go starts f.
//
//model:sync:WaitGroup.Go
func Go(group *struct{}, f func()) {
	go func() {
		defer Signal(group)
		f()
	}()
}

// GoErr starts f.
//
//model:golang.org/x/sync/errgroup:Group.Go
func GoErr(group *struct{}, f func() error) { Go(group, func() { _ = f() }) }

// TryGo may start f.
//
//model:golang.org/x/sync/errgroup:Group.TryGo
func TryGo(group *struct{}, f func() error) bool {
	GoErr(group, f)
	return Maybe()
}

// A Builder is a strings.Builder.
type Builder struct{ text string }

// WriteString appends s.
//
//model:strings:Builder.WriteString
func WriteString(b *Builder, s string) (int, error) {
	b.text += s
	return len(s), nil
}

// String returns what was written.
//
//model:strings:Builder.String
func String(b *Builder) string { return b.text }

// Grow changes no text.
//
//model:strings:Builder.Grow
func Grow(*Builder, int) {}

// A Pool is a sync.Pool.
type Pool struct{ New func() any }

// Get returns a value that was put back, or a new one.
//
//model:sync:Pool.Get
func Get(p *Pool) any {
	if held := Held(p); held != nil && Maybe() {
		return held
	}
	if p.New == nil {
		return nil
	}
	return p.New()
}

// Put keeps v.
//
//model:sync:Pool.Put
func Put(p *Pool, v any) { Hold(p, v) }

// A Box is a container of one value, or of values that are not told apart.
type Box[T any] struct {
	held T
	key  any
}

// Store replaces the value.
//
//model:sync/atomic:Pointer.Store sync/atomic:Value.Store
func Store[T any](b *Box[T], v T) { b.held = v }

// Load returns the value.
//
//model:sync/atomic:Pointer.Load sync/atomic:Value.Load
func Load[T any](b *Box[T]) T { return b.held }

// Swap replaces the value, and returns the old one.
//
//model:sync/atomic:Pointer.Swap sync/atomic:Value.Swap
func Swap[T any](b *Box[T], v T) (old T) {
	old, b.held = b.held, v
	return old
}

// CompareAndSwap may replace the value.
//
//model:sync/atomic:Pointer.CompareAndSwap sync/atomic:Value.CompareAndSwap
func CompareAndSwap[T any](b *Box[T], _, v T) bool {
	if Maybe() {
		b.held = v
		return true
	}
	return false
}

// StoreAt adds a value.
//
//model:sync:Map.Store
func StoreAt(b *Box[any], key, v any) {
	if Maybe() {
		b.held, b.key = v, key
	}
}

// CompareAndSwapAt may add a value.
//
//model:sync:Map.CompareAndSwap
func CompareAndSwapAt(b *Box[any], key, _, v any) bool {
	StoreAt(b, key, v)
	return Maybe()
}

// LoadAndDelete removes a value, and returns it.
//
//model:sync:Map.LoadAndDelete
func LoadAndDelete(b *Box[any], key any) (any, bool) { return LoadOrStore(b, key, nil) }

// LoadAt returns one of the values.
//
//model:sync:Map.Load
func LoadAt(b *Box[any], _ any) (any, bool) { return b.held, Maybe() }

// Range visits the values.
//
//model:sync:Map.Range
func Range(b *Box[any], visit func(key, v any) bool) {
	for more := true; more && Maybe(); {
		more = visit(b.key, b.held)
	}
}

// LoadOrStore adds a value, and returns one.
//
//model:sync:Map.LoadOrStore sync:Map.Swap
func LoadOrStore(b *Box[any], key, v any) (any, bool) {
	StoreAt(b, key, v)
	return b.held, Maybe()
}
