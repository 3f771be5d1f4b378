// Package decodeover decodes into a fresh map that shares a value with the source.
package decodeover

import (
	"encoding/json"

	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/wire"
)

// Decoding replaces a map's entries and never writes into them.
func Overlay(t wire.Tool) (f chat.Function, err error) {
	f.Name = t.Name
	f.Parameters = map[string]any{"properties": t.InputSchema.Properties}
	err = json.Unmarshal(t.RawInputSchema, &f.Parameters)
	return f, err
}
