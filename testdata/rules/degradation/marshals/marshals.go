// Package marshals translates in a method that the encoder calls.
package marshals

import (
	"encoding/json"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type kind struct{ of *agentproto.Schema }

func (k kind) MarshalJSON() ([]byte, error) {
	name := `"any"`
	switch k.of.Type { // want `Encoded`
	case "string":
		name = `"text"`
	case "number":
		name = `"real"`
	}
	return []byte(name), nil
}

func Encoded(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	data, err := json.Marshal(kind{h.InputSchema})
	return &quill.Tool{Input: data}, err
}
