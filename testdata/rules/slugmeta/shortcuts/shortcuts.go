// Package shortcuts covers one way to write an adapter or a bridge.
package shortcuts

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

const key = "quill.agentprotoSlug"

func SingleShortcut(hs []*agentproto.ProcessorHandle, r agentproto.HostResolvers) *quill.Processor {
	if len(hs) == 1 {
		return &quill.Processor{Metadata: map[string]any{key: hs[0].Slug}}
	}
	var slugs []string
	for i := 0; i < len(hs); i++ {
		slugs = append(slugs, hs[i].Slug)
	}
	return &quill.Processor{Metadata: map[string]any{key: slugs}}
}

func NoHandles(hs []*agentproto.ProcessorHandle, r agentproto.HostResolvers) *quill.Processor {
	if len(hs) == 0 {
		return &quill.Processor{Name: "identity", Metadata: map[string]any{}}
	}
	return SingleShortcut(hs, r)
}
