// Package language follows the handle's memory through the corners of the language.
package language

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sort"
	"strings"
	"unicode"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type wire agentproto.Schema

type view struct {
	*agentproto.ToolHandle
	Name string
}

// Converted writes through a converted pointer.
func Converted(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	(*wire)(h.InputSchema).Title = "" // want `InputSchema`
	w := wire(*h.OutputSchema)
	w.Title = ""
	return &quill.Tool{Output: w}
}

// Embedded writes a field of its own, and then a promoted one.
func Embedded(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	v := view{ToolHandle: h}
	v.Name = "own"
	v.Description = "promoted" // want `Description`
	return &quill.Tool{Name: v.Name}
}

// ArrayPointer converts a slice to an array, and to a pointer to one.
func ArrayPointer(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	copied := [1]string(h.Tags)
	copied[0] = ""
	(*[1]string)(h.Tags)[0] = copied[0] // want `Tags`
	return &quill.Tool{Name: h.Slug}
}

// Exchanged swaps its variables before the writes.
func Exchanged(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	a, b := h.Labels, map[string]string{}
	a, b = b, a
	a["k"] = "v"
	b["k"] = "v" // want `Labels`
	return &quill.Tool{Name: h.Slug}
}

// RangeInto assigns to the handle in a range clause.
func RangeInto(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	for _, h.Name = range h.Tags { // want `Name`
	}
	return &quill.Tool{Name: h.Slug}
}

// Cursor descends with a pointer to a pointer.
func Cursor(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	root := *h.InputSchema
	at := &root.Items
	for *at != nil {
		at = &(*at).Items
	}
	*at = &agentproto.Schema{} // want `Items`
	return &quill.Tool{Input: &root}
}

func setPath(m map[string]any, path []string, v any) {
	for _, key := range path[:len(path)-1] {
		next, ok := m[key].(map[string]any)
		if !ok {
			return
		}
		m = next
	}
	m[path[len(path)-1]] = v // want `InputSchema`
}

// DottedPath sets a nested key of a shallow copy.
func DottedPath(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := maps.Clone(h.InputSchema)
	setPath(s, strings.Split("properties.id.type", "."), "string")
	return &quill.Tool{Input: s}
}

// AssertedList appends to a list inside a cloned map.
func AssertedList(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := maps.Clone(h.InputSchema)
	required, _ := s["required"].([]any)
	s["required"] = append(required[1:], "id") // want `InputSchema`
	return &quill.Tool{Input: s}
}

// AppendOne sorts an append's result, which had to move.
func AppendOne(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	tags := append(slices.Clip(h.Tags), "quill")
	slices.Sort(tags)
	return &quill.Tool{Tags: tags}
}

// ClippedThenCut shortens a clipped slice, and so has room again.
func ClippedThenCut(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	tags := slices.Clip(h.Tags)
	return &quill.Tool{Tags: append(tags[:1], "quill")} // want `Tags`
}

// Prepend appends the handle's slice to one of its own.
func Prepend(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	tags := append([]string{"quill"}, h.Tags...)
	tags = slices.Delete(tags, 1, 2)
	runes := []rune(h.Name)
	runes[0] = unicode.ToUpper(runes[0])
	return &quill.Tool{Name: string(runes), Tags: tags}
}

// Jumps clones on all paths but the one that jumps.
func Jumps(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	labels := h.Labels
	switch {
	case h.Mutates:
		goto write
	case h.Revision > 1:
		fallthrough
	default:
		labels = maps.Clone(labels)
	}
write:
	labels["k"] = "v" // want `Labels`
	return &quill.Tool{Name: h.Slug}
}

// NamedResult edits its result on the way out.
func NamedResult(h *agentproto.ToolHandle, r agentproto.HostResolvers) (t *quill.Tool) {
	defer func() {
		t.Metadata["done"] = true // want `Metadata`
	}()
	return &quill.Tool{Metadata: h.Metadata}
}

// Undo collects closures and runs them.
func Undo(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var edits []func()
	for name := range h.InputSchema.Properties {
		edits = append(edits, func() {
			delete(h.InputSchema.Properties, name) // want `Properties`
		})
	}
	for _, edit := range edits {
		edit()
	}
	return &quill.Tool{Name: h.Slug}
}

// Deferred defers a builtin.
func Deferred(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	defer delete(h.Metadata, "scratch") // want `Metadata`
	return &quill.Tool{Name: h.Slug}
}

// ByKey finds the schemas as keys of a set.
func ByKey(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	set := map[*agentproto.Schema]struct{}{h.InputSchema: {}}
	for s := range set {
		s.Title = "" // want `InputSchema`
	}
	return &quill.Tool{Name: h.Slug}
}

var fixups = map[agentproto.Kind]func(*agentproto.Schema){
	agentproto.KindArray: func(s *agentproto.Schema) {
		s.Items = &agentproto.Schema{} // want `Items`
	},
}

// Table dispatches on the schema's type.
func Table(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	if fix, ok := fixups[h.InputSchema.Type]; ok {
		fix(h.InputSchema)
	}
	return &quill.Tool{Name: h.Slug}
}

// TableOnCopy dispatches on a copy.
func TableOnCopy(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := *h.InputSchema
	if fix, ok := fixups[s.Type]; ok {
		fix(&s)
	}
	return &quill.Tool{Input: &s}
}

func setDefault[T comparable](p *T, v T) {
	var zero T
	if *p == zero {
		*p = v // want `Approval`
	}
}

// Defaults sets defaults on the artifact, and one on the handle.
func Defaults(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Name}
	setDefault(&t.Name, h.Slug)
	setDefault(&h.Approval, agentproto.ApprovalAuto)
	return t
}

// ResultOfResolver edits what the host returned.
func ResultOfResolver(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) {
		out, err := r.RunTool(ctx, h.Slug, h.Metadata)
		if m, ok := out.(map[string]any); ok {
			m["slug"] = h.Slug
		}
		return out, err
	}}
}

// DecodeArguments decodes each call's arguments over the handle's defaults.
func DecodeArguments(h *agentproto.ToolHandle, r agentproto.HostResolvers) func([]byte) error {
	return func(raw []byte) error {
		args := h.Metadata
		return json.Unmarshal(raw, &args) // want `Metadata`
	}
}

type byLength struct {
	tags  []string
	order []int
}

func (b byLength) Len() int           { return len(b.order) }
func (b byLength) Less(i, j int) bool { return len(b.tags[b.order[i]]) < len(b.tags[b.order[j]]) }
func (b byLength) Swap(i, j int)      { b.order[i], b.order[j] = b.order[j], b.order[i] }

// SortsIndexes sorts positions, with a sorter that only reads the handle.
func SortsIndexes(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	b := byLength{h.Tags, make([]int, len(h.Tags))}
	sort.Sort(b)
	return &quill.Tool{Input: b.order}
}
