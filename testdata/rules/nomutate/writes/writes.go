// Package writes writes to the handle directly and through library calls.
package writes

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// Field sets a field.
func Field(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Revision++ // want `Revision`
	return &quill.Tool{Name: h.Slug}
}

// ByValueField is the harmless counterpart of Field.
func ByValueField(h agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Revision++
	return &quill.Tool{Name: h.Slug}
}

// ByValueMap writes a map of a by-value handle.
func ByValueMap(h agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Labels["k"] = "v" // want `Labels`
	return &quill.Tool{Name: h.Slug}
}

// Delete deletes a key.
func Delete(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	delete(h.Labels, "k") // want `Labels`
	return &quill.Tool{Name: h.Slug}
}

// DeleteFromClone is the harmless counterpart of Delete.
func DeleteFromClone(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	delete(maps.Clone(h.Labels), "k")
	return &quill.Tool{Name: h.Slug}
}

// Clear clears a slice.
func Clear(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	clear(h.Tags) // want `Tags`
	return &quill.Tool{Name: h.Slug}
}

// ClearClone is the harmless counterpart of Clear.
func ClearClone(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	clear(slices.Clone(h.Tags))
	return &quill.Tool{Name: h.Slug}
}

// CopyInto copies.
func CopyInto(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	buf := make([]string, 2)
	copy(h.Tags[1:], buf) // want `Tags`
	return &quill.Tool{Name: h.Slug}
}

// CopyOut is the harmless counterpart of CopyInto.
func CopyOut(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	buf := make([]string, 2)
	copy(buf, h.Tags)
	return &quill.Tool{Name: h.Slug}
}

// Compact compacts.
func Compact(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Tags: slices.Compact(h.Tags)} // want `Tags`
}

// CompactSorted is the harmless counterpart of Compact.
func CompactSorted(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Tags: slices.Compact(slices.Sorted(slices.Values(h.Tags)))}
}

// MapsCopy merges maps.
func MapsCopy(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := map[string]string{"a": "b"}
	maps.Copy(h.Labels, m) // want `Labels`
	return &quill.Tool{Name: h.Slug}
}

// MapsCopyOut is the harmless counterpart of MapsCopy.
func MapsCopyOut(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := map[string]string{"a": "b"}
	maps.Copy(m, h.Labels)
	return &quill.Tool{Name: h.Slug}
}

// Decode decodes into a schema.
func Decode(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	_ = json.NewDecoder(strings.NewReader("{}")).Decode(h.InputSchema) // want `InputSchema`
	return &quill.Tool{Name: h.Slug}
}

// DecodeFresh is the harmless counterpart of Decode.
func DecodeFresh(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	_ = json.NewDecoder(strings.NewReader("{}")).Decode(new(agentproto.Schema))
	return &quill.Tool{Name: h.Slug}
}

// ShallowDeep writes below a shallow copy.
func ShallowDeep(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	c := *h
	c.InputSchema.Title = "x" // want `InputSchema`
	return &quill.Tool{Name: c.Name}
}

// ShallowTop is the harmless counterpart of ShallowDeep.
func ShallowTop(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	c := *h
	c.Name = "x"
	return &quill.Tool{Name: c.Name}
}

// ClonedNested writes below a cloned map.
func ClonedNested(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := maps.Clone(h.Metadata)
	m["ui"].(map[string]any)["k"] = 1 // want `Metadata`
	return &quill.Tool{Name: h.Slug}
}

// ClonedTop is the harmless counterpart of ClonedNested.
func ClonedTop(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := maps.Clone(h.Metadata)
	m["k"] = 1
	return &quill.Tool{Name: h.Slug}
}

// ArtifactAlias writes through the artifact.
func ArtifactAlias(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Labels: h.Labels}

	t.Labels["k"] = "v" // want `Labels`
	return t
}

// ArtifactRepointed is the harmless counterpart of ArtifactAlias.
func ArtifactRepointed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Labels: h.Labels}
	t.Labels = map[string]string{}
	t.Labels["k"] = "v"
	return t
}

// NilGuard replaces only a nil map.
func NilGuard(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := h.Labels
	if m == nil {
		m = map[string]string{}
	}
	m["k"] = "v" // want `Labels`
	return &quill.Tool{Name: h.Slug}
}

// CloneThenGuard is the harmless counterpart of NilGuard.
func CloneThenGuard(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	m := maps.Clone(h.Labels)
	if m == nil {
		m = map[string]string{}
	}
	m["k"] = "v"
	return &quill.Tool{Name: h.Slug}
}

// RangeValue edits range values.
func RangeValue(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	for _, p := range h.InputSchema.Properties {

		p.Title = "x" // want `Properties`
	}
	return &quill.Tool{Name: h.Slug}
}

// RangeValueCopy is the harmless counterpart of RangeValue.
func RangeValueCopy(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	for _, p := range h.InputSchema.Properties {
		p := *p
		p.Title = "x"
	}
	return &quill.Tool{Name: h.Slug}
}

// Later writes at call time.
func Later(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Slug}
	t.Run = func(ctx context.Context, in map[string]any) (any, error) {
		h.Metadata["last"] = in // want `Metadata`
		return nil, nil
	}
	return t
}

// RoundTrip edits a JSON copy.
func RoundTrip(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	b, _ := json.Marshal(h.InputSchema)
	var s agentproto.Schema
	_ = json.Unmarshal(b, &s)
	s.Items.Title = "x"
	sort.Strings(s.Required)
	return &quill.Tool{Name: h.Slug}
}

// ThroughInterface edits what a method returned.
func ThroughInterface(h agentproto.DefinitionHandle, r agentproto.HostResolvers) *quill.Tool {
	h.InputSchema().Title = "x" // want `InputSchema`
	return &quill.Tool{Name: h.Slug()}
}

func clone(s *agentproto.Schema) *agentproto.Schema {
	if s == nil {
		return nil
	}
	c := *s
	c.Required = slices.Clone(s.Required)
	c.Items = clone(s.Items)
	c.Properties = make(map[string]*agentproto.Schema)
	for k, p := range s.Properties {
		c.Properties[k] = clone(p)
	}
	return &c
}
func deepCopy(s *agentproto.Schema) *agentproto.Schema { c := *s; return &c }

// MisnamedCopy edits what is only called a deep copy.
func MisnamedCopy(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := deepCopy(h.InputSchema)
	s.Properties["a"].Items.Title = "x" // want `InputSchema`
	return &quill.Tool{Name: h.Slug}
}

// RecursiveClone is the harmless counterpart of MisnamedCopy.
func RecursiveClone(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := clone(h.InputSchema)
	s.Properties["a"].Items.Title = "x"
	return &quill.Tool{Name: h.Slug}
}

// ForgottenField sorts the one field that the clone shares.
func ForgottenField(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	sort.Strings(clone(h.InputSchema).Enum) // want `Enum`
	return &quill.Tool{Name: h.Slug}
}

type CachedHandle struct {
	Slug  string
	mu    sync.RWMutex
	once  sync.Once
	index map[string]int
	extra map[string]string
	hits  atomic.Int64
	seen  sync.Map
	buf   bytes.Buffer
}

func (c *CachedHandle) Index() map[string]int {
	c.once.Do(func() { c.index = map[string]int{}; c.index[c.Slug] = 1 })
	return c.index
}
func (c *CachedHandle) Extra() map[string]string {
	if c.extra == nil {
		return map[string]string{}
	}
	return c.extra
}

// LocksAndCaches locks and fills a cache.
func LocksAndCaches(h *CachedHandle, r agentproto.HostResolvers) *quill.Tool {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return &quill.Tool{Input: h.Index()}
}

// Getter writes to a getter's map.
func Getter(h *CachedHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Extra()["k"] = "v" // want `extra`
	return &quill.Tool{Name: h.Slug}
}

// Atomic counts on the handle.
func Atomic(h *CachedHandle, r agentproto.HostResolvers) *quill.Tool {
	h.hits.Add(1) // want `hits`
	return &quill.Tool{Name: h.Slug}
}

// AtomicLoad is the harmless counterpart of Atomic.
func AtomicLoad(h *CachedHandle, r agentproto.HostResolvers) *quill.Tool {
	h.hits.Load()
	return &quill.Tool{Name: h.Slug}
}

// SyncMap stores on the handle.
func SyncMap(h *CachedHandle, r agentproto.HostResolvers) *quill.Tool {
	h.seen.Store(1, 1) // want `seen` `seen`
	return &quill.Tool{Name: h.Slug}
}

// SyncMapLoad is the harmless counterpart of SyncMap.
func SyncMapLoad(h *CachedHandle, r agentproto.HostResolvers) *quill.Tool {
	h.seen.Load(1)
	return &quill.Tool{Name: h.Slug}
}

// Buffer prints into the handle.
func Buffer(h *CachedHandle, r agentproto.HostResolvers) *quill.Tool {
	fmt.Fprint(&h.buf, "x") // want `buf`
	return &quill.Tool{Name: h.Slug}
}
