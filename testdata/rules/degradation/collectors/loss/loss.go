// Package loss gathers degradations for adapters in other packages.
package loss

import (
	"slices"
	"sync"

	"example.com/rules/agentproto"
)

// A List is a collector that is safe for concurrent use. A nil one ignores everything.
type List[T any] struct {
	mu    sync.Mutex
	items []T
}

// Add appends an item.
func (l *List[T]) Add(item T) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.items = append(l.items, item)
}

// Items returns a copy of what was added.
func (l *List[T]) Items() []T { return slices.Clone(l.items) }

// Kind translates a type and says what is lost.
func Kind(slug string, k agentproto.Kind) (string, []agentproto.Degradation) {
	switch k {
	case agentproto.KindString:
		return "text", nil
	default:
		return "any", []agentproto.Degradation{{Field: "type", Reason: "no such kind", Handle: slug}}
	}
}

// Format translates a format and says nothing.
func Format(name string) string {
	switch name {
	case "uri":
		return "link"
	}
	return "text"
}
