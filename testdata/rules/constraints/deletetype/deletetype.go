// Package deletetype covers one way to write an adapter or a bridge.
package deletetype

import (
	"maps"

	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/wire"
)

func OthersCopiedAfterPicking(l *wire.Listing) chat.Custom {
	rest := maps.Clone(l.InputSchema)
	in := chat.InputSchema{Properties: rest["properties"], ExtraFields: rest}
	in.Required, _ = rest["required"].([]string) // want `takes l.InputSchema\["required"\] only as a \[\]string`
	delete(rest, "type")
	delete(rest, "properties")
	delete(rest, "required")
	return chat.Custom{Name: l.Name, InputSchema: in}
}
