// Package filtered covers one way to write an adapter or a bridge.
package filtered

import (
	"maps"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type MapHandle struct {
	Slug        string
	InputSchema map[string]any
}

func DeletedByPredicate(h MapHandle, r agentproto.HostResolvers) *quill.Tool {
	s := maps.Clone(h.InputSchema)
	maps.DeleteFunc(s, func(key string, _ any) bool { return key == "anyOf" }) // want `deletes anyOf`
	return &quill.Tool{Input: s}
}

func SkippedWhileCopying(h MapHandle, r agentproto.HostResolvers) *quill.Tool {
	s := map[string]any{}
	for key, v := range h.InputSchema {
		if key == "additionalProperties" { // want `additionalProperties`
			continue
		}
		s[key] = v
	}
	return &quill.Tool{Input: s}
}
