// Package iterbridge covers one way to write an adapter or a bridge.
package iterbridge

import (
	"iter"

	"example.com/rules/constraints/bridges/sdk/chat"
)

func properties(schema map[string]any) map[string]any {
	return map[string]any{"properties": schema["properties"]}
}

type Local struct {
	Name, Description string
	Parameters        map[string]any
}

func (l Local) Receiver() chat.Function { // want `drops`
	return chat.Function{Name: l.Name, Parameters: properties(l.Parameters)}
}

func Lazily(all iter.Seq[Local]) iter.Seq[chat.Function] { // want `drops`
	return func(yield func(chat.Function) bool) {
		for l := range all {
			if !yield(chat.Function{Name: l.Name, Parameters: properties(l.Parameters)}) {
				return
			}
		}
	}
}
