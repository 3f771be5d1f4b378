// Package helpers declares a capability once, on the function that needs it.
package helpers

import (
	"os"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

var titles = map[string]string{}

//adaptlint:allow globals
func remember(slug, title string) { titles[slug] = title }

func First(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	remember(h.Slug, h.Name)
	return &quill.Tool{}
}

// Second has no more leave than before outside the helper.
func Second(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	remember(h.Slug, h.Name)
	delete(titles, "") // want `allow globals \(`
	return &quill.Tool{}
}

//adaptlint:allow globals
func load(slug string) {
	text, _ := os.ReadFile(slug) // want `allow filesystem on load`
	titles[slug] = string(text)
}

func Third(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	load(h.Slug)
	return &quill.Tool{}
}
