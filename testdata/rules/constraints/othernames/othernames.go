// Package othernames covers one way to write an adapter or a bridge.
package othernames

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type ShortHandle struct {
	Slug            string
	Inputs, Outputs map[string]any
}

func OtherNames(h ShortHandle, r agentproto.HostResolvers) *quill.Tool { // want `never reads h.Outputs`
	return &quill.Tool{Input: h.Inputs}
}
