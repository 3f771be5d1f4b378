// Package copies tells deep copies from shallow ones by what they do.
package copies

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"maps"
	"slices"
	"sort"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func viaJSON[T any](v T) (T, error) {
	var out T
	b, err := json.Marshal(v)
	if err != nil {
		return out, err
	}
	err = json.Unmarshal(b, &out)
	return out, err
}

// GenericRoundTrip edits a copy made by a generic helper.
func GenericRoundTrip(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	s, err := viaJSON(h.InputSchema)
	if err != nil {
		return nil, err
	}
	s.Properties["id"].Format = ""
	return &quill.Tool{Input: s}, nil
}

// RoundTripFallback falls back on the original when copying fails.
func RoundTripFallback(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s, err := viaJSON(h.InputSchema)
	if err != nil {
		s = h.InputSchema
	}
	s.Format = "" // want `InputSchema`
	return &quill.Tool{Input: s}
}

// Gob edits a copy made through encoding/gob.
func Gob(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var buf bytes.Buffer
	var s agentproto.Schema
	_ = gob.NewEncoder(&buf).Encode(h.InputSchema)
	_ = gob.NewDecoder(&buf).Decode(&s)
	s.Items.Enum[0] = ""
	return &quill.Tool{Input: &s}
}

// DecodeOverShallow decodes into a copy whose maps are still shared.
func DecodeOverShallow(h *agentproto.ToolHandle, r agentproto.HostResolvers, patch []byte) *quill.Tool {
	s := *h.InputSchema
	_ = json.Unmarshal(patch, &s) // want `InputSchema`
	return &quill.Tool{Input: &s}
}

// PathCopy copies each level on the way to the write.
func PathCopy(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := maps.Clone(h.InputSchema)
	props, _ := s["properties"].(map[string]any)
	props = maps.Clone(props)
	props["reason"] = map[string]any{"type": "string"}
	s["properties"] = props
	return &quill.Tool{Input: s}
}

// ReplacedEntry writes to an entry after replacing it.
func ReplacedEntry(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := maps.Clone(h.Metadata)
	meta["quill"] = map[string]any{}
	meta["quill"].(map[string]any)["agentprotoSlug"] = h.Slug
	return &quill.Tool{Metadata: meta}
}

// EnsuredEntry replaces the entry only when it is missing.
func EnsuredEntry(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{}
	maps.Copy(meta, h.Metadata)
	ns, ok := meta["quill"].(map[string]any)
	if !ok {
		ns = map[string]any{}
		meta["quill"] = ns
	}
	ns["agentprotoSlug"] = h.Slug // want `Metadata`
	return &quill.Tool{Metadata: meta}
}

// SeparateKeys writes to its own entry, beside a borrowed one.
func SeparateKeys(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{"source": h.Metadata, "quill": map[string]any{}}
	meta["quill"].(map[string]any)["agentprotoSlug"] = h.Slug
	return &quill.Tool{Metadata: meta}
}

// CloneIfAny clones only a map that has entries.
func CloneIfAny(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	labels := map[string]string{}
	if len(h.Labels) > 0 {
		labels = maps.Clone(h.Labels)
	}
	labels["host"] = "quill"
	return &quill.Tool{Labels: labels}
}

// NilOrClone clones unless there is nothing to share.
func NilOrClone(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	tags := h.Tags
	if tags != nil {
		tags = slices.Clone(tags)
	}
	sort.Strings(tags)
	return &quill.Tool{Tags: tags}
}

// Collected sorts and edits what it collected from iterators.
func Collected(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	props := maps.Collect(maps.All(h.InputSchema.Properties))
	delete(props, "debug")
	names := slices.AppendSeq([]string{}, maps.Keys(props))
	slices.Sort(names)
	props[names[0]].Title = "first" // want `Properties`
	return &quill.Tool{Input: props}
}

// Rebound re-points its parameter at a copy.
func Rebound(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	c := *h
	h = &c
	h.Name = strings.TrimSpace(h.Name)
	h.Tags = slices.Clone(h.Tags)
	h.Tags[0] = "first"
	return &quill.Tool{Name: h.Slug}
}

// NestedValue replaces a slice in a struct that was copied with the handle.
func NestedValue(h agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Requires.Network = nil
	h.Requires.Network = append(h.Requires.Network, "localhost")
	sort.Strings(h.Requires.Secrets) // want `Secrets`
	return &quill.Tool{Name: h.Slug}
}

func withDefaults(s *agentproto.Schema) *agentproto.Schema {
	if s.Type != "" {
		return s
	}
	c := *s
	c.Type = agentproto.KindObject
	return &c
}

// SometimesCopied edits the result of a helper that copies only on change.
func SometimesCopied(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := withDefaults(h.InputSchema)
	s.Title = h.Name // want `InputSchema`
	return &quill.Tool{Input: s}
}

// Restored puts the old value back, which other readers may be too late for.
func Restored(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	old := h.InputSchema.Title
	h.InputSchema.Title = "" // want `Title`
	b, _ := json.Marshal(h.InputSchema)
	h.InputSchema.Title = old // want `Title`
	return &quill.Tool{Input: b}
}

// LazyClone clones before the first write, and remembers that it did.
func LazyClone(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	labels, cloned := h.Labels, false
	for k := range h.Labels {
		if strings.HasPrefix(k, "x-") {
			if !cloned {
				labels, cloned = maps.Clone(labels), true
			}
			delete(labels, k)
		}
	}
	return &quill.Tool{Labels: labels}
}
