// Package ifacesource bridges from tools that are known only by their methods, or kept in a sync.Map.
package ifacesource

import (
	"sync"
)

type Tool interface {
	Name() string
	Description() string
	Schema() map[string]any
}

type Function struct {
	Name, Description string
	Parameters        map[string]any
}

func Edited(t Tool) Function {
	schema := t.Schema()
	schema["type"] = "object" // want `writes t.Schema\(\)\["type"\]`
	return Function{t.Name(), t.Description(), schema}
}

type Listed struct {
	Name, Description string
	InputSchema       map[string]any
}

func Ranged(registry *sync.Map) (all []Function) {
	registry.Range(func(_, v any) bool {
		t := v.(Listed)
		t.InputSchema["type"] = "object" // want `InputSchema`
		all = append(all, Function{t.Name, t.Description, t.InputSchema})
		return true
	})
	return all
}
