// Package event lets the engine announce what it does without knowing who listens.
package event

// An Of is one kind of event, with its listeners. Where E is a pointer, the
// event's documentation says which fields a listener may change.
type Of[E any] struct{ listeners []func(E) }

// Listen adds a listener. Listeners run in the order in which they were added.
func (o *Of[E]) Listen(listener func(E)) { o.listeners = append(o.listeners, listener) }

// Emit runs the listeners.
func (o *Of[E]) Emit(e E) {
	for _, listener := range o.listeners {
		listener(e)
	}
}
