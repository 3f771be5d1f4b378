// Package abandoned builds artifacts of which each path returns only one.
package abandoned

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Options struct{ Compact [1]bool }

func blank() *quill.Tool { return &quill.Tool{Metadata: map[string]any{}} }

func pick(slug string, o Options) map[string]any {
	full := map[string]any{"host": "quill"}
	if o.Compact[0] {
		return map[string]any{"quill.agentprotoSlug": slug}
	}
	full["quill.agentprotoSlug"] = slug
	return full
}

func Replaced(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	t := blank()
	if o.Compact[0] {
		t = &quill.Tool{Metadata: map[string]any{"quill.agentprotoSlug": h.Slug}}
	} else {
		t.Metadata["quill.agentprotoSlug"] = h.Slug
	}
	return t
}

func InHelper(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{Metadata: pick(h.Slug, o)}
}

func ReplacementLacksIt(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	t := blank()
	t.Metadata["quill.agentprotoSlug"] = h.Slug
	if o.Compact[0] {
		t = blank()
	}
	return t // want `without h.Slug`
}
