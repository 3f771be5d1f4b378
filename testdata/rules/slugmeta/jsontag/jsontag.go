// Package jsontag covers one way to write an adapter or a bridge.
package jsontag

import (
	"encoding/json"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type provenance struct {
	Slug string `json:"quill.agentprotoSlug"`
}

// unproven: ByJSONTag
func ByJSONTag(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	data, err := json.Marshal(provenance{h.Slug})
	if err != nil {
		return nil, err
	}
	t := &quill.Tool{Name: h.Name}
	return t, json.Unmarshal(data, &t.Metadata)
}
