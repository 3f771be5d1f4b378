// Package stringwork tests, trims and encodes keys and slugs.
package stringwork

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

const key = "quill.agentprotoSlug"

func without(prefix string, m map[string]any) map[string]any {
	maps.DeleteFunc(m, func(k string, _ any) bool { return strings.HasPrefix(k, prefix) }) // want `OwnPrefix removes the slug`
	return m
}

func OtherPrefix(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: without("x-", map[string]any{key: h.Slug, "x-debug": true})}
}

func OwnPrefix(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: without("quill.", map[string]any{key: h.Slug})}
}

func LastComma(hs []*agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Agent {
	var all string
	for _, h := range hs {
		all += h.Slug + ","
	}
	return &quill.Agent{Metadata: map[string]any{key: strings.TrimSuffix(all, ",")}}
}

// unproven: SortedSet
func SortedSet(hs []*agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Agent {
	set := map[string]bool{}
	for _, h := range hs {
		set[h.Slug] = true
	}
	return &quill.Agent{Metadata: map[string]any{key: slices.Sorted(maps.Keys(set))}}
}

type Form struct{ Metadata url.Values }

func Query(h *agentproto.ToolHandle, r agentproto.HostResolvers) Form {
	f := Form{url.Values{}}
	f.Metadata.Set(key, h.Slug)
	return f
}
