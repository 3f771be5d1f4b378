// Package deep copies values for adapters elsewhere.
package deep

import (
	"encoding/json"
	"slices"
)

type Node struct {
	Type       string
	Enum       []any
	Required   []string
	Properties map[string]Node
	Defs       map[string]*Node
	AnyOf      []*Node
	Tuple      []Node
	Items      *Node
	Minimum    *float64
}

// DeepCopyInto is written as code generators write it.
func (in *Node) DeepCopyInto(out *Node) {
	*out = *in
	if in.Required != nil {
		in, out := &in.Required, &out.Required
		*out = make([]string, len(*in))
		copy(*out, *in)
	}
	if in.Properties != nil {
		in, out := &in.Properties, &out.Properties
		*out = make(map[string]Node, len(*in))
		for key, val := range *in {
			(*out)[key] = *val.DeepCopy()
		}
	}
	if in.Items != nil {
		in, out := &in.Items, &out.Items
		*out = new(Node)
		(*in).DeepCopyInto(*out)
	}
}

func (in *Node) DeepCopy() *Node {
	if in == nil {
		return nil
	}
	out := new(Node)
	in.DeepCopyInto(out)
	return out
}

func pointer[T any](p *T) *T {
	if p == nil {
		return p
	}
	v := *p
	return &v
}

func each[S ~[]E, E any](s S, f func(E) E) S {
	if len(s) == 0 {
		return nil
	}
	out := make(S, 0, len(s))
	for _, e := range s {
		out = append(out, f(e))
	}
	return out
}

func values[K comparable, V any](m map[K]V, f func(V) V) map[K]V {
	out := make(map[K]V, len(m))
	for k, v := range m {
		out[k] = f(v)
	}
	return out
}

// Clone builds a literal with generic helpers.
func (n *Node) Clone() *Node {
	if n == nil {
		return nil
	}
	return &Node{
		Type:     n.Type,
		Required: append([]string{}, n.Required...),
		Defs:     values(n.Defs, (*Node).Clone),
		AnyOf:    each(n.AnyOf, (*Node).Clone),
		Items:    n.Items.Clone(),
		Minimum:  pointer(n.Minimum),
	}
}

// Detached copies by value.
func (n Node) Detached() Node {
	n.Required = slices.Clone(n.Required)
	n.Properties = values(n.Properties, Node.Detached)
	n.Tuple = each(n.Tuple, Node.Detached)
	return n
}

// Walk visits the nodes that Clone copies.
func (n *Node) Walk(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, d := range n.Defs {
		d.Walk(visit)
	}
	for _, a := range n.AnyOf {
		a.Walk(visit)
	}
	n.Items.Walk(visit)
}

// Cyclic copies each node once.
func Cyclic(n *Node, seen map[*Node]*Node) *Node {
	if n == nil {
		return nil
	}
	if c, ok := seen[n]; ok {
		return c
	}
	c := &Node{Type: n.Type}
	seen[n] = c
	c.Items = Cyclic(n.Items, seen)
	return c
}

// Into copies through JSON.
func Into(dst, src any) error {
	b, err := json.Marshal(src)
	if err != nil {
		return err
	}
	return json.Unmarshal(b, dst)
}

// Merge merges src into dst at every level, and adopts the maps that dst lacks.
func Merge(dst, src map[string]any) map[string]any {
	for k, v := range src {
		from, isMap := v.(map[string]any)
		if to, ok := dst[k].(map[string]any); ok && isMap {
			Merge(to, from)
			continue
		}
		dst[k] = v
	}
	return dst
}
