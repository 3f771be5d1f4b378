// Package strictdecode covers one way to write an adapter or a bridge.
package strictdecode

import (
	"bytes"
	"encoding/json"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type JSONHandle struct {
	Slug        string
	InputSchema json.RawMessage
}

type object struct {
	Type       string         `json:"type"`
	Properties map[string]any `json:"properties"`
	Required   []string       `json:"required"`
}

func UnknownKeywordsFail(h JSONHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	dec := json.NewDecoder(bytes.NewReader(h.InputSchema))
	dec.DisallowUnknownFields()
	var s object
	if err := dec.Decode(&s); err != nil {
		return nil, err
	}
	return &quill.Tool{Input: s}, nil
}
