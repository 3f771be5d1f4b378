// Package keys spells the slug's key and value in right and wrong ways.
package keys

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
	"example.com/rules/relay"
)

const (
	namespace = "quill"
	slugKey   = "agentprotoSlug"
)

func Nested(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{namespace: map[string]string{slugKey: h.Slug}}}
}

func Slashed(h *agentproto.ToolHandle, r agentproto.HostResolvers) quill.Tool {
	return quill.Tool{Metadata: map[string]any{"example.com/agentprotoSlug": h.Slug}}
}

func qualified(name string) string { return namespace + "." + name }

func KeyFromHelper(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{qualified(slugKey): h.Slug, qualified("revision"): h.Revision}}
}

func KeyFromSprintf(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{fmt.Sprintf("%s.%s", namespace, slugKey): h.Slug}}
}

func KeyFromJoin(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{strings.Join([]string{namespace, slugKey}, "."): h.Slug}}
}

func KeyFromPath(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{path.Join(namespace, slugKey): h.Slug}}
}

var sharedKey = namespace + "." + slugKey

func KeyFromVariable(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{sharedKey: h.Slug}}
}

func PrefixFromHost(h *agentproto.ToolHandle, r agentproto.HostResolvers, host string) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{host + "." + slugKey: h.Slug}}
}

func Bare(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{slugKey: h.Slug}} // want `no namespace`
}

func EmptyPrefix(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{"." + slugKey: h.Slug}} // want `misspelt|namespace`
}

func EmptyNamespace(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{"": map[string]any{slugKey: h.Slug}}} // want `namespace`
}

func NoSeparator(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{namespace + slugKey: h.Slug}} // want `misspelt|namespace`
}

func ColonSeparator(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{namespace + ":" + slugKey: h.Slug}} // want `misspelt|namespace`
}

type identifier string

func Converted(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{sharedKey: identifier([]byte(h.Slug))}}
}

func Cloned(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{sharedKey: strings.Clone(h.Slug)}}
}

func Printed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{sharedKey: fmt.Sprint(h.Slug)}}
}

func pointerTo[T any](v T) *T { return &v }

func Pointer(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{sharedKey: pointerTo(h.Slug)}}
}

func Versioned(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{sharedKey: fmt.Sprintf("%s@%d", h.Slug, h.Revision)}} // want `other than h.Slug`
}

func Prefixed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{sharedKey: "tool:" + h.Slug}} // want `other than h.Slug`
}

func Truncated(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	slug := h.Slug
	if len(slug) > 64 {
		slug = slug[:64]
	}
	return &quill.Tool{Metadata: map[string]any{sharedKey: slug}} // want `other than h.Slug`
}

var notWord = regexp.MustCompile(`\W`)

func Sanitised(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	name := notWord.ReplaceAllString(h.Slug, "_")
	return &quill.Tool{Name: name, Metadata: map[string]any{sharedKey: name}} // want `other than h.Slug`
}

func SanitisedNameOnly(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: notWord.ReplaceAllString(h.Slug, "_"), Metadata: map[string]any{sharedKey: h.Slug}}
}

func DisplayNameFirst(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{sharedKey: cmp.Or(h.Name, h.Slug)}} // want `other than h.Slug`
}

func ThroughName(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Slug}
	t.Metadata = map[string]any{sharedKey: t.Name}
	return t
}

func Resolved(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	ref, err := r.ResolveRef(h.Slug)
	if err != nil {
		return nil, err
	}
	return &quill.Tool{Metadata: map[string]any{sharedKey: ref}}, nil // want `other than h.Slug`
}

func InLabels(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Labels: map[string]string{sharedKey: h.Slug}}
}

func InTags(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Tags: []string{sharedKey + "=" + h.Slug}, Metadata: h.Metadata} // want `without h.Slug`
}

func Swapped(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	return relay.NewTool(h.Name, relay.WithMetadata(h.Slug, sharedKey)) // want `without h.Slug`
}
