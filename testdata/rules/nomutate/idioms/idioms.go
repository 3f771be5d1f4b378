// Package idioms carries the handle's memory through everyday constructs.
package idioms

import (
	"cmp"
	"iter"
	"log"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// Channel sends it over a channel.
func Channel(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	ch := make(chan map[string]string, 1)
	ch <- h.Labels
	close(ch)
	for m := range ch {
		m["k"] = "v" // want `Labels`
	}
	return &quill.Tool{Name: h.Slug}
}

// ChannelOfClones is the harmless counterpart of Channel.
func ChannelOfClones(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	ch := make(chan map[string]string, 1)
	ch <- maps.Clone(h.Labels)
	close(ch)
	for m := range ch {
		m["k"] = "v"
	}
	return &quill.Tool{Name: h.Slug}
}

// Iterator ranges over an iterator.
func Iterator(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	for p := range maps.Values(h.InputSchema.Properties) {

		p.Title = "" // want `Properties`
	}
	return &quill.Tool{Name: h.Slug}
}

// IteratorCopy is the harmless counterpart of Iterator.
func IteratorCopy(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	for p := range maps.Values(h.InputSchema.Properties) {
		p = new(*p)
		p.Title = ""
	}
	return &quill.Tool{Name: h.Slug}
}

// Pull pulls from an iterator.
func Pull(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	next, stop := iter.Pull(maps.Values(h.InputSchema.Properties))
	defer stop()
	if p, ok := next(); ok {
		p.Title = "" // want `Properties`
	}
	return &quill.Tool{Name: h.Slug}
}

// Worklist walks with a stack.
func Worklist(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	stack := []*agentproto.Schema{h.InputSchema}
outer:
	for len(stack) > 0 {
		s := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, p := range s.Properties {
			if p == nil {
				continue outer
			}
			stack = append(stack, p)
		}
		s.Title = "" // want `InputSchema`
	}
	return &quill.Tool{Name: h.Slug}
}

// ReadOnlyWorklist is the harmless counterpart of Worklist.
func ReadOnlyWorklist(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	stack := []*agentproto.Schema{h.InputSchema}
outer:
	for len(stack) > 0 {
		s := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, p := range s.Properties {
			if p == nil {
				continue outer
			}
			stack = append(stack, p)
		}
		log.Print(s.Title)
	}
	return &quill.Tool{Name: h.Slug}
}

// MapOfSlices groups slices.
func MapOfSlices(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	g := map[string][]string{}
	g["a"] = h.Tags
	slices.Sort(g["a"]) // want `Tags`
	return &quill.Tool{Name: h.Slug}
}

// MapOfFreshSlices is the harmless counterpart of MapOfSlices.
func MapOfFreshSlices(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	g := map[string][]string{}
	g["a"] = append(g["a"], h.Tags...)
	slices.Sort(g["a"])
	return &quill.Tool{Name: h.Slug}
}

type pair struct{ own, borrowed []string }
type box[T any] struct{ v T }

func (b *box[T]) get() T { return b.v }
func each[T any](xs []T, f func(*T)) {
	for i := range xs {
		f(&xs[i])
	}
}
func walk(s *agentproto.Schema, f func(*agentproto.Schema)) {
	if s == nil {
		return
	}
	f(s)
	for _, p := range s.Properties {
		walk(p, f)
	}
	walk(s.Items, f)
}
func split(h *agentproto.ToolHandle) (own, borrowed []string) {
	borrowed = h.Tags
	own = slices.Clone(borrowed)
	return
}

type group struct{ wg sync.WaitGroup }

func (g *group) Go(f func()) { g.wg.Add(1); go func() { defer g.wg.Done(); f() }() }
func (g *group) Wait()       { g.wg.Wait() }

// SliceOfStructs keeps it in a struct element.
func SliceOfStructs(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	ps := []pair{{own: make([]string, 1), borrowed: h.Tags}}
	for _, p := range ps {
		p.borrowed[0] = "x" // want `Tags`
	}
	return &quill.Tool{Name: h.Slug}
}

// SliceOfStructsOwn is the harmless counterpart of SliceOfStructs.
func SliceOfStructsOwn(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	ps := []pair{{own: make([]string, 1), borrowed: h.Tags}}
	for _, p := range ps {
		p.own[0] = "x"
	}
	return &quill.Tool{Name: h.Slug}
}

// GenericBox keeps it in a generic container.
func GenericBox(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	a, b := &box[[]string]{h.Tags}, &box[[]string]{make([]string, 1)}
	log.Print(a, b)
	a.get()[0] = "x" // want `Tags`
	return &quill.Tool{Name: h.Slug}
}

// GenericBoxOwn is the harmless counterpart of GenericBox.
func GenericBoxOwn(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	a, b := &box[[]string]{h.Tags}, &box[[]string]{make([]string, 1)}
	log.Print(a, b)
	b.get()[0] = "x"
	return &quill.Tool{Name: h.Slug}
}

// ElementPointers edits in a callback.
func ElementPointers(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	each(h.Tags, func(s *string) {
		*s = strings.ToLower(*s) // want `Tags`
	})
	return &quill.Tool{Name: h.Slug}
}

// ClonedElementPointers is the harmless counterpart of ElementPointers.
func ClonedElementPointers(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	each(slices.Clone(h.Tags), func(s *string) {
		*s = strings.ToLower(*s)
	})
	return &quill.Tool{Name: h.Slug}
}

// Visitor visits recursively.
func Visitor(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	seen := map[*agentproto.Schema]string{}
	walk(h.InputSchema, func(s *agentproto.Schema) {
		seen[s] = s.Format
		s.Format = "" // want `InputSchema`
	})
	return &quill.Tool{Name: h.Slug}
}

// CountingVisitor is the harmless counterpart of Visitor.
func CountingVisitor(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	seen := map[*agentproto.Schema]string{}
	walk(h.InputSchema, func(s *agentproto.Schema) {
		seen[s] = s.Format

	})
	return &quill.Tool{Name: h.Slug}
}

// NamedResults takes one of two results.
func NamedResults(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	_, s := split(h)
	slices.Reverse(s) // want `Tags`
	return &quill.Tool{Name: h.Slug}
}

// NamedResultsOwn is the harmless counterpart of NamedResults.
func NamedResultsOwn(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s, _ := split(h)
	slices.Reverse(s)
	return &quill.Tool{Name: h.Slug}
}

// Grouped writes from a worker.
func Grouped(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := h.Labels

	var g group
	g.Go(func() {
		m["k"] = "v" // want `Labels`
	})
	g.Wait()
	return &quill.Tool{Name: h.Slug}
}

// GroupedRepointed is the harmless counterpart of Grouped.
func GroupedRepointed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := h.Labels
	m = maps.Clone(m)
	var g group
	g.Go(func() {
		m["k"] = "v"
	})
	g.Wait()
	return &quill.Tool{Name: h.Slug}
}

// DeferredRepoint points a captured variable at the handle after the defer.
func DeferredRepoint(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := map[string]string{}
	defer func() {
		m["k"] = "v" // want `Labels`
	}()
	m = h.Labels
	return &quill.Tool{Name: h.Slug}
}

// DeferredArgument is the harmless counterpart of DeferredRepoint.
func DeferredArgument(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := map[string]string{}
	defer func(m map[string]string) {
		m["k"] = "v"
	}(m)
	m = h.Labels
	return &quill.Tool{Name: h.Slug}
}

// LoopCarried aliases on the second pass.
func LoopCarried(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := map[string]string{}
	for range 2 {

		m["k"] = "v" // want `Labels`
		m = h.Labels
	}
	return &quill.Tool{Name: h.Slug}
}

// LoopFresh is the harmless counterpart of LoopCarried.
func LoopFresh(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := map[string]string{}
	for range 2 {
		m = map[string]string{}
		m["k"] = "v"
		m = h.Labels
	}
	return &quill.Tool{Name: h.Slug}
}

// CopyOnWrite clones only when it is about to write.
func CopyOnWrite(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := h.Labels
	if h.Mutates {
		m = maps.Clone(m)
		m["k"] = "v"
	}
	return &quill.Tool{Labels: m}
}

// CopyThenReplace replaces every child of a cloned map.
func CopyThenReplace(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := maps.Clone(h.InputSchema.Properties)
	for k, p := range m {
		c := *p
		c.Title = k
		m[k] = &c
	}
	return &quill.Tool{Name: h.Slug}
}

// Or picks the first schema that is set.
func Or(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := cmp.Or(h.InputSchema, &agentproto.Schema{})
	s.Title = "x" // want `InputSchema`
	return &quill.Tool{Name: h.Slug}
}

// OrCloned is the harmless counterpart of Or.
func OrCloned(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := *cmp.Or(h.InputSchema, &agentproto.Schema{})
	s.Title = "x"
	return &quill.Tool{Name: h.Slug}
}

// ClonedTools edits a cloned slice of pointers.
func ClonedTools(h *agentproto.AgentHandle, r agentproto.HostResolvers) *quill.Tool {
	ts := slices.Clone(h.Tools)
	slices.SortFunc(ts, func(a, b *agentproto.ToolHandle) int { return cmp.Compare(a.Slug, b.Slug) })
	ts[0].Name = "x" // want `Tools`
	return &quill.Tool{Name: h.Slug}
}

// SortedTools is the harmless counterpart of ClonedTools.
func SortedTools(h *agentproto.AgentHandle, r agentproto.HostResolvers) *quill.Tool {
	ts := slices.Clone(h.Tools)
	slices.SortFunc(ts, func(a, b *agentproto.ToolHandle) int { return cmp.Compare(a.Slug, b.Slug) })

	return &quill.Tool{Name: h.Slug}
}

// Reflected edits by reflection.
func Reflected(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	reflect.ValueOf(h).Elem().Field(0).SetString("x")
	return &quill.Tool{Name: h.Slug}
}

// unproven: Reflected
