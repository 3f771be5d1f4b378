// Package callback covers one way to write an adapter or a bridge.
package callback

import (
	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/wire"
)

type Tool struct {
	Name, Description string
	InputSchema       wire.Object
}

func each[T, U any](in []T, f func(T) U) (out []U) {
	for _, v := range in {
		out = append(out, f(v))
	}
	return out
}

func InCallback(tools []Tool) []chat.Function { // want `drops \$defs`
	return each(tools, func(t Tool) chat.Function {
		return chat.Function{Name: t.Name, Parameters: map[string]any{"type": t.InputSchema.Type, "properties": t.InputSchema.Properties, "required": t.InputSchema.Required}}
	})
}
