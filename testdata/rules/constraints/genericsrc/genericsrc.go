// Package genericsrc covers one way to write an adapter or a bridge.
package genericsrc

import "example.com/rules/constraints/bridges/sdk/chat"

func properties(schema map[string]any) map[string]any {
	return map[string]any{"properties": schema["properties"]}
}

type Described interface {
	Name() string
	Description() string
	Schema() map[string]any
}

func Getters[T Described](t T) chat.Function { // want `drops`
	return chat.Function{Name: t.Name(), Parameters: properties(t.Schema())}
}
