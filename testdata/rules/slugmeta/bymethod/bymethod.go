// Package bymethod covers one way to write an adapter or a bridge.
package bymethod

import "example.com/rules/agentproto"

const key = "quill.agentprotoSlug"

type Tool struct{ h *agentproto.ToolHandle }

func (t Tool) Name() string             { return t.h.Name }
func (t Tool) Metadata() map[string]any { return map[string]any{key: t.h.Slug} }

func ByMethod(h *agentproto.ToolHandle, r agentproto.HostResolvers) Tool { return Tool{h} }
