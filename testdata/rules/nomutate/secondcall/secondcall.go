// Package secondcall writes what an earlier call of the adapter has left behind.
package secondcall

import (
	"maps"
	"slices"
	"sync"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Catalog struct {
	Resolvers agentproto.HostResolvers
	labels    map[string]string
	byName    map[string]*agentproto.Schema
	last      agentproto.Schema
}

func (c *Catalog) Adopts(h *agentproto.ToolHandle) *quill.Tool {
	if c.labels == nil {
		c.labels = h.Labels
		return &quill.Tool{}
	}
	c.labels["merged"] = "yes" // want `h.Labels.*an earlier call has left in c.labels`
	return &quill.Tool{}
}

func (c *Catalog) AdoptsCopy(h *agentproto.ToolHandle) *quill.Tool {
	if c.labels == nil {
		c.labels = maps.Clone(h.Labels)
		return &quill.Tool{}
	}
	c.labels["merged"] = "yes"
	return &quill.Tool{}
}

func (c *Catalog) Indexes(h *agentproto.ToolHandle) *quill.Tool {
	if earlier, ok := c.byName[h.Name]; ok {
		earlier.Title = "overloaded" // want `h.InputSchema.Title`
		return &quill.Tool{}
	}
	c.byName[h.Name] = h.InputSchema
	return &quill.Tool{}
}

// KeepsByValue overwrites its own copy of the struct.
func (c *Catalog) KeepsByValue(h *agentproto.ToolHandle) *quill.Tool {
	c.last.Title = "replaced"
	c.last = *h.InputSchema
	return &quill.Tool{}
}

var previous []string

func SortsPrevious(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	slices.Sort(previous) // want `h.Tags`
	previous = h.Tags
	return &quill.Tool{}
}

type OnceHandle struct {
	Slug string
	Tags []string
	once sync.Once
}

// Normalised changes what the caller can see, so this is no cache.
func (h *OnceHandle) Normalised() []string {
	h.once.Do(func() { slices.Sort(h.Tags) }) // want `h.Tags`
	return h.Tags
}

func Normalises(h *OnceHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Tags: h.Normalised()}
}
