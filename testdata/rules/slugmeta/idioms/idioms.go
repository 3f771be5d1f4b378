// Package idioms builds artifacts with everyday constructs.
package idioms

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
	"example.com/rules/relay"
)

const key = "quill.agentprotoSlug"

type metaKey string

const (
	keySlug  metaKey = key
	keyTitle metaKey = "quill.title"
)

func (k metaKey) String() string { return string(k) }

func TypedKey(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{keySlug.String(): h.Slug, keyTitle.String(): h.Name}}
}

func TypedKeysCrossed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{keySlug.String(): h.Name, keyTitle.String(): h.Slug}} // want `other than h.Slug`
}

var template = quill.Tool{Timeout: time.Minute, Tags: []string{"agentproto"}}

func FromTemplate(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := template
	t.Metadata = map[string]any{key: h.Slug}
	return &t
}

func ResetToTemplate(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Metadata: map[string]any{key: h.Slug}}
	*t = template
	t.Name = h.Name
	return t // want `without h.Slug`
}

func AssertedNamespace(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Metadata: map[string]any{"quill": map[string]any{}}}
	t.Metadata["quill"].(map[string]any)["agentprotoSlug"] = h.Slug
	return t
}

func NamespaceNeverAttached(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{}
	own, ok := meta["quill"].(map[string]any)
	if !ok {
		own = map[string]any{}
	}
	own["agentprotoSlug"] = h.Slug
	return &quill.Tool{Name: h.Name, Metadata: meta} // want `without h.Slug`
}

func setPath(m map[string]any, value any, path ...string) {
	for _, step := range path[:len(path)-1] {
		next, ok := m[step].(map[string]any)
		if !ok {
			next = map[string]any{}
			m[step] = next
		}
		m = next
	}
	m[path[len(path)-1]] = value
}

// unproven: ByPath
func ByPath(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{}
	setPath(meta, h.Slug, "quill", "agentprotoSlug")
	return &quill.Tool{Metadata: meta}
}

func ReservedKeysSkipped(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{key: h.Slug}
	for k, v := range h.Metadata {
		if !strings.HasPrefix(k, "quill.") {
			meta[k] = v
		}
	}
	return &quill.Tool{Metadata: meta}
}

func KeysLowerCased(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{}
	put := func(k string, v any) { meta[strings.ToLower(k)] = v } // want `misspelt`
	put(key, h.Slug)
	return &quill.Tool{Metadata: meta}
}

func Retried(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	for range 3 {
		if endpoint, err := r.ResolveRef(h.Slug); err == nil {
			return &quill.Tool{Endpoint: endpoint, Metadata: map[string]any{key: h.Slug}}, nil
		}
	}
	return nil, errors.New("no endpoint")
}

func Memoised(h *agentproto.ToolHandle, r agentproto.HostResolvers, cache map[string]*quill.Tool) *quill.Tool {
	t := &quill.Tool{Metadata: map[string]any{key: h.Slug}}
	cache[h.Slug] = t
	return t
}

// unproven: CallersOptionsFirst
func CallersOptionsFirst(h *agentproto.ToolHandle, r agentproto.HostResolvers, opts ...relay.Option) *relay.Tool {
	t := relay.NewTool(h.Name, opts...)
	t.SetMetadata(key, h.Slug)
	return t
}

type settings struct {
	namespace string
	trace     bool
}

// unproven: NamespaceFromSettings
func NamespaceFromSettings(h *agentproto.ToolHandle, r agentproto.HostResolvers, opts ...func(*settings)) *quill.Tool {
	s := settings{namespace: "quill"}
	for _, opt := range opts {
		opt(&s)
	}
	return &quill.Tool{Metadata: map[string]any{s.namespace + ".agentprotoSlug": h.Slug}}
}

func OnlyWhenTracing(h *agentproto.ToolHandle, r agentproto.HostResolvers, s settings) *quill.Tool {
	t := &quill.Tool{Name: h.Name, Metadata: map[string]any{}}
	if s.trace {
		t.Metadata[key] = h.Slug
	}
	return t // want `some paths`
}

func build(h *agentproto.ToolHandle, s settings) *quill.Tool {
	t := &quill.Tool{Metadata: map[string]any{}}
	if s.trace {
		t.Metadata[key] = h.Slug
	}
	return t
}

func AlwaysTracing(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return build(h, settings{trace: true})
}

func confirmed(t *quill.Tool) *quill.Tool {
	c := *t
	c.Confirm = true
	return &c
}

func Middleware(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := AlwaysTracing(h, r)
	if h.Mutates {
		t = confirmed(t)
	}
	return t
}

func rebuilt(t *quill.Tool) *quill.Tool {
	return &quill.Tool{Name: t.Name, Run: t.Run, Confirm: true}
}

func MiddlewareForgets(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := AlwaysTracing(h, r)
	if h.Mutates {
		t = rebuilt(t)
	}
	return t // want `h.Slug`
}

var byClass = map[agentproto.Approval]func(*agentproto.ToolHandle) *quill.Tool{
	agentproto.ApprovalAuto:   func(h *agentproto.ToolHandle) *quill.Tool { return &quill.Tool{Metadata: map[string]any{key: h.Slug}} },
	agentproto.ApprovalAlways: func(h *agentproto.ToolHandle) *quill.Tool { return &quill.Tool{Confirm: true, Metadata: h.Metadata} },
}

func Dispatched(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return byClass[h.Approval](h) // want `h.Slug`
}

type tagger interface{ SetMetadata(key, value string) }

func tagged[T tagger](t T, slug string) T {
	t.SetMetadata(key, slug)
	return t
}

func GenericSetter(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	return tagged(relay.NewTool(h.Name), h.Slug)
}

type Tool struct{ h *agentproto.ToolHandle }

func (t Tool) Name() string             { return t.h.Name }
func (t Tool) Metadata() map[string]any { return map[string]any{key: t.h.Slug} }

type Result struct {
	Tool *quill.Tool
	Lost []agentproto.Degradation
}

func InResult(h *agentproto.ToolHandle, r agentproto.HostResolvers) Result {
	return Result{Tool: AlwaysTracing(h, r)}
}

func AsAny(h *agentproto.ToolHandle, r agentproto.HostResolvers) any {
	return quill.Tool{Metadata: map[string]any{key: h.Slug}}
}

//adaptlint:adapter
func Marked(ctx context.Context, def struct{ ID, Name string }) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{key: def.Name}} // want `other than def.ID`
}

func Curried(r agentproto.HostResolvers) agentproto.Adapter[*agentproto.ToolHandle, *quill.Tool] {
	return func(h *agentproto.ToolHandle, _ agentproto.HostResolvers) *quill.Tool {
		return &quill.Tool{Metadata: map[string]any{key: strings.TrimSpace(h.Slug)}} // want `other than h.Slug`
	}
}

func Streamed(hs []*agentproto.ToolHandle, r agentproto.HostResolvers) []*quill.Tool {
	return slices.Collect(func(yield func(*quill.Tool) bool) {
		for _, h := range slices.Backward(hs) {
			if !yield(AlwaysTracing(h, r)) {
				return
			}
		}
	})
}

func Accumulated(hs []*agentproto.ProcessorHandle, r agentproto.HostResolvers) *quill.Processor {
	joined := ""
	for _, h := range hs {
		if joined != "" {
			joined += ","
		}
		joined += h.Slug
	}
	return &quill.Processor{Metadata: map[string]any{key: joined}}
}

func HeadAndRest(r agentproto.HostResolvers, head *agentproto.ProcessorHandle, rest ...*agentproto.ProcessorHandle) *quill.Processor {
	slugs := []string{head.Slug}
	for _, h := range rest {
		slugs = append(slugs, h.Slug)
	}
	return &quill.Processor{Metadata: map[string]any{key: slugs}}
}

func ListStoredTooEarly(hs []*agentproto.ProcessorHandle, r agentproto.HostResolvers) *quill.Processor {
	var slugs []string
	p := &quill.Processor{Metadata: map[string]any{key: slugs}}
	for _, h := range hs {
		slugs = append(slugs, h.Slug)
	}
	return p // want `without hs`
}
