// Package fallbacks has adapters that lose a whole schema on one path.
package fallbacks

import (
	"encoding/json"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type TextHandle struct {
	Slug        string
	InputSchema json.RawMessage
}

func Placeholder(h TextHandle, r agentproto.HostResolvers) *quill.Tool {
	var m map[string]any
	if err := json.Unmarshal(h.InputSchema, &m); err != nil { // want `silently loses h.InputSchema when it does not decode`
		m = map[string]any{}
	}
	return &quill.Tool{Input: m}
}

func Recorded(h TextHandle, r agentproto.HostResolvers) *quill.Tool {
	var m map[string]any
	if err := json.Unmarshal(h.InputSchema, &m); err != nil {
		r.Degraded(agentproto.Degradation{Field: "input.text", Reason: "it is no JSON", Handle: h.Slug})
		m = map[string]any{}
	}
	return &quill.Tool{Input: m}
}
