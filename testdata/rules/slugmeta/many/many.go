// Package many has adapters that take several handles.
package many

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

const key = "quill.agentprotoSlug"

func one(h *agentproto.ToolHandle) *quill.Tool {
	return &quill.Tool{Name: h.Name, Metadata: map[string]any{key: h.Slug}}
}

func mapEach[T, U any](in []T, f func(T) U) []U {
	out := make([]U, len(in))
	for i := range in {
		out[i] = f(in[i])
	}
	return out
}

func Mapped(hs []*agentproto.ToolHandle, r agentproto.HostResolvers) []*quill.Tool {
	return mapEach(hs, one)
}

// unproven: SecondPass
func SecondPass(hs []*agentproto.ToolHandle, r agentproto.HostResolvers) []*quill.Tool {
	var out []*quill.Tool
	for _, h := range hs {
		out = append(out, &quill.Tool{Name: h.Name})
	}
	for i, t := range out {
		t.Metadata = map[string]any{key: hs[i].Slug}
	}
	return out
}

func StoredOnRangeCopy(hs []*agentproto.ToolHandle, r agentproto.HostResolvers) []quill.Tool {
	var out []quill.Tool
	for _, h := range hs {
		out = append(out, quill.Tool{Name: h.Name, Metadata: h.Metadata})
	}
	for i, t := range out {
		t.Metadata = map[string]any{key: hs[i].Slug}
	}
	return out // want `without hs`
}

func Filtered(hs iter.Seq[*agentproto.ToolHandle], r agentproto.HostResolvers) []*quill.Tool {
	var out []*quill.Tool
	for h := range hs {
		if h == nil || h.Mutates {
			continue
		}
		out = append(out, one(h))
	}
	slices.SortFunc(out, func(a, b *quill.Tool) int { return cmp.Compare(a.Name, b.Name) })
	return out
}

func Keyed(hs map[string]*agentproto.ToolHandle, r agentproto.HostResolvers) map[string]*quill.Tool {
	out := map[string]*quill.Tool{}
	for _, name := range slices.Sorted(maps.Keys(hs)) {
		out[name] = one(hs[name])
	}
	return out
}

func Concurrent(r agentproto.HostResolvers, hs ...*agentproto.ToolHandle) []*quill.Tool {
	out := make([]*quill.Tool, len(hs))
	var wg sync.WaitGroup
	for i, h := range hs {
		wg.Go(func() { out[i] = one(h) })
	}
	wg.Wait()
	return out
}

func Listed(hs []*agentproto.ProcessorHandle, r agentproto.HostResolvers) *quill.Processor {
	return &quill.Processor{Metadata: map[string]any{key: mapEach(hs, func(h *agentproto.ProcessorHandle) string { return h.Slug })}}
}

func Built(hs []*agentproto.ProcessorHandle, r agentproto.HostResolvers) *quill.Processor {
	var b strings.Builder
	for i, h := range hs {
		if i > 0 {
			b.WriteByte(',')
		}
		b.WriteString(h.Slug)
	}
	return &quill.Processor{Metadata: map[string]any{key: b.String()}}
}

func Concatenated(first, second *agentproto.ProcessorHandle, r agentproto.HostResolvers) *quill.Processor {
	return &quill.Processor{Metadata: map[string]any{key: first.Slug + "+" + second.Slug}}
}

func Formatted(first, second *agentproto.ProcessorHandle, r agentproto.HostResolvers) *quill.Processor {
	return &quill.Processor{Metadata: map[string]any{key: fmt.Sprintf("%s,%s", first.Slug, second.Slug)}}
}

func SameTwice(first, second *agentproto.ProcessorHandle, r agentproto.HostResolvers) *quill.Processor {
	return &quill.Processor{Metadata: map[string]any{key: []string{first.Slug, first.Slug}}} // want `second.Slug`
}

func LastWins(hs []*agentproto.ProcessorHandle, r agentproto.HostResolvers) *quill.Processor {
	p := &quill.Processor{Metadata: map[string]any{}}
	for _, h := range hs {
		p.Metadata[key] = h.Slug
	}
	return p // want `only one|some paths`
}

func FirstOnly(hs []*agentproto.ProcessorHandle, r agentproto.HostResolvers) *quill.Processor {
	return &quill.Processor{Metadata: map[string]any{key: hs[0].Slug}} // want `only one`
}

func SortedAndJoined(hs []*agentproto.ProcessorHandle, r agentproto.HostResolvers) *quill.Processor {
	ordered := slices.SortedFunc(slices.Values(hs), func(a, b *agentproto.ProcessorHandle) int { return a.Priority - b.Priority })
	slugs := make([]string, len(ordered))
	for i, h := range ordered {
		slugs[i] = h.Slug
	}
	return &quill.Processor{Metadata: map[string]any{key: strings.Join(slugs, ">")}}
}

func NestedOweTheirOwn(h *agentproto.AgentHandle, r agentproto.HostResolvers) *quill.Agent {
	return &quill.Agent{Tools: mapEach(h.Tools, one), Metadata: map[string]any{key: h.Slug}}
}

func OnlyTheNested(h *agentproto.AgentHandle, r agentproto.HostResolvers) *quill.Agent {
	return &quill.Agent{Tools: Mapped(h.Tools, r), Metadata: nil} // want `without h.Slug`
}

func NestedSlugInstead(h *agentproto.AgentHandle, r agentproto.HostResolvers) *quill.Agent {
	return &quill.Agent{Metadata: map[string]any{key: h.Tools[0].Slug}} // want `other than h.Slug`
}

type Toolset struct{ Tools []*quill.Tool }

func InAContainer(hs []*agentproto.ToolHandle, r agentproto.HostResolvers) Toolset {
	return Toolset{Tools: mapEach(hs, one)}
}
