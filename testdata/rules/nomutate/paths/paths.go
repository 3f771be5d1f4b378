// Package paths writes to memory that is the handle's on some paths or at some times only.
package paths

import (
	"iter"
	"maps"
	"slices"
	"sort"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type draft struct {
	labels map[string]string
	owned  bool
}

func (d *draft) detach() { d.labels = maps.Clone(d.labels) }

func (d *draft) set(k, v string) {
	if !d.owned {
		d.detach()
		d.owned = true
	}
	d.labels[k] = v
}

// DetachedByMethod has a method re-point the field.
func DetachedByMethod(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	d := draft{labels: h.Labels}
	d.detach()
	d.labels["host"] = "quill"
	return &quill.Tool{Labels: d.labels}
}

func (d draft) detachCopy() { d.labels = maps.Clone(d.labels) }

// DetachedByValue has a method re-point its own copy of the field.
func DetachedByValue(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	d := draft{labels: h.Labels}
	d.detachCopy()
	d.labels["host"] = "quill" // want `Labels`
	return &quill.Tool{Labels: d.labels}
}

// Shadowed clones into a variable that ends with its block.
func Shadowed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	labels := h.Labels
	if len(labels) > 0 {
		labels := maps.Clone(labels)
		delete(labels, "internal")
	}
	labels["host"] = "quill" // want `Labels`
	return &quill.Tool{Labels: labels}
}

// DefaultWhenNil writes only to the schema that it made.
func DefaultWhenNil(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	s := h.InputSchema
	if s == nil {
		s = &agentproto.Schema{}
		s.Type = agentproto.KindObject
	}
	return &quill.Tool{Input: s}
}

// FillsNil initialises the handle's own map.
func FillsNil(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	if h.Labels == nil {
		h.Labels = map[string]string{} // want `Labels`
	}
	return &quill.Tool{Labels: h.Labels}
}

// PerIteration re-points a field of an artifact that is made in a loop.
func PerIteration(h *agentproto.AgentHandle, r agentproto.HostResolvers) *quill.Agent {
	a := &quill.Agent{}
	for _, tool := range h.Tools {
		t := &quill.Tool{Labels: tool.Labels}
		t.Labels = maps.Clone(t.Labels)
		t.Labels["agent"] = h.Slug
		a.Tools = append(a.Tools, t)
	}
	return a
}

// SecondPass edits the artifacts after the loop that made them.
func SecondPass(h *agentproto.AgentHandle, r agentproto.HostResolvers) *quill.Agent {
	a := &quill.Agent{}
	for _, tool := range h.Tools {
		a.Tools = append(a.Tools, &quill.Tool{Labels: tool.Labels})
	}
	for _, t := range a.Tools {
		t.Name = h.Slug
		t.Labels["agent"] = h.Slug // want `Labels`
	}
	return a
}

func ensure(m map[string]any, key string) map[string]any {
	child, ok := m[key].(map[string]any)
	if !ok {
		child = map[string]any{}
		m[key] = child
	}
	return child
}

// BeforeMerge fills its namespace before the handle's entries arrive.
func BeforeMerge(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	meta := map[string]any{}
	ensure(meta, "quill")["agentprotoSlug"] = h.Slug
	maps.Copy(meta, h.Metadata)
	return &quill.Tool{Metadata: meta}
}

func without(v any, key string) any {
	switch v := v.(type) {
	case map[string]any:
		out := maps.Clone(v)
		delete(out, key)
		for k, e := range out {
			out[k] = without(e, key)
		}
		return out
	case []any:
		out := slices.Clone(v)
		for i := range out {
			out[i] = without(out[i], key)
		}
		return out
	}
	return v
}

// CopiesAsItGoes edits each level after cloning it.
func CopiesAsItGoes(h *agentproto.RawToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: without(h.InputSchema, "title")}
}

func translate(s *agentproto.Schema) *quill.Param {
	p := &quill.Param{Choices: s.Enum, Fields: map[string]*quill.Param{}}
	for name, child := range s.Properties {
		field := translate(child)
		field.Doc = name
		p.Fields[name] = field
		p.Required = append(p.Required, name)
	}
	sort.Strings(p.Required)
	return p
}

// Translated edits the tree that it built.
func Translated(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := translate(h.InputSchema)
	delete(p.Fields, "debug")
	return &quill.Tool{Input: p}
}

// TranslatedChoices edits the slice that its tree borrowed.
func TranslatedChoices(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	p := translate(h.InputSchema)
	for _, field := range p.Fields {
		slices.Sort(field.Choices) // want `Enum`
	}
	return &quill.Tool{Input: p}
}

func properties(s *agentproto.Schema) iter.Seq2[string, *agentproto.Schema] {
	return func(yield func(string, *agentproto.Schema) bool) {
		for name, p := range s.Properties {
			if !yield(name, p) {
				return
			}
			for inner, q := range properties(p) {
				if !yield(name+"."+inner, q) {
					return
				}
			}
		}
	}
}

// RecursiveIterator edits what an iterator yields.
func RecursiveIterator(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	for name, p := range properties(h.InputSchema) {
		p.Title = name // want `Properties`
	}
	return &quill.Tool{Name: h.Slug}
}

// RecursiveClosure edits in a closure that calls itself.
func RecursiveClosure(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var visit func(s *agentproto.Schema, depth int)
	visit = func(s *agentproto.Schema, depth int) {
		if depth > 3 {
			s.Properties = nil // want `Properties`
		}
		for _, p := range s.Properties {
			visit(p, depth+1)
		}
	}
	visit(h.InputSchema, 0)
	return &quill.Tool{Name: h.Slug}
}

// OnError writes on the way out, and only after a panic.
func OnError(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	defer func() {
		if v := recover(); v != nil {
			h.Metadata["error"] = v // want `Metadata`
		}
	}()
	return &quill.Tool{Name: h.Slug}
}

// WholeValue replaces the schema that the handle points to.
func WholeValue(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	c := *h.InputSchema
	c.Title = h.Name
	*h.InputSchema = c // want `InputSchema`
	return &quill.Tool{Name: h.Slug}
}

var shared = map[string]map[string]string{}

// ThroughVariable parks the map in a package variable.
func ThroughVariable(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	shared[h.Slug] = h.Labels
	shared[h.Slug]["host"] = "quill" // want `Labels`
	return &quill.Tool{Name: h.Slug}
}

type Projector struct {
	resolvers agentproto.HostResolvers
	current   *agentproto.ToolHandle
}

func (p *Projector) rename() {
	p.current.Name = "x" // want `Name`
}

// Project parks the handle on its receiver.
func (p *Projector) Project(h *agentproto.ToolHandle) *quill.Tool {
	p.current = h
	p.rename()
	return &quill.Tool{Name: h.Slug}
}

// OptionsOwnMap writes to its options, which are not the handle.
func OptionsOwnMap(h *agentproto.ToolHandle, r agentproto.HostResolvers, extra map[string]string) *quill.Tool {
	maps.Copy(extra, h.Labels)
	return &quill.Tool{Labels: extra}
}

// unproven: Hooked

// Hooked gives an unknown function an artifact that shares the handle's map.
func Hooked(h *agentproto.ToolHandle, r agentproto.HostResolvers, opts ...func(*quill.Tool)) *quill.Tool {
	t := &quill.Tool{Labels: h.Labels}
	for _, opt := range opts {
		opt(t)
	}
	return t
}
