// Package proto holds the types and the fixed helpers of the generated adapters.
package proto

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
)

// Options decides the path. No two branches test the same element.
type Options struct {
	If     [4]bool
	Rounds int
	Each   [3]bool // by round

	Description string // what the host would have instead of the handle's
}

var ErrRefused = errors.New("refused")

type ToolHandle struct {
	Slug, Title string
	Description string
	Raw         []byte
	Query       map[string][]string
	Labels      map[string]string
	Tags        []string
	Extra       map[string]any // holds "labels" and "tags"
	Root        *Node
	Nodes       []*Node
}

func (h *ToolHandle) GetSlug() string              { return h.Slug }
func (h *ToolHandle) GetLabels() map[string]string { return h.Labels }
func (h ToolHandle) GetTags() []string             { return h.Tags }

// Clone is shallow, whatever its name suggests.
func (h *ToolHandle) Clone() *ToolHandle {
	c := *h
	return &c
}

func (h *ToolHandle) Deep() *ToolHandle {
	c := *h
	c.Labels, c.Tags, c.Root, c.Nodes = maps.Clone(h.Labels), slices.Clone(h.Tags), h.Root.Deep(), nil
	for _, n := range h.Nodes {
		c.Nodes = append(c.Nodes, n.Deep())
	}
	c.Extra = map[string]any{
		"labels": maps.Clone(h.Extra["labels"].(map[string]string)),
		"tags":   slices.Clone(h.Extra["tags"].([]string)),
	}
	return &c
}

type Node struct {
	Text   string
	Labels map[string]string
	Tags   []string
	Kids   []*Node
}

func NewNode() *Node { return &Node{Labels: map[string]string{"a": "b"}, Tags: []string{"a"}} }

func (n *Node) SetText(text string) { n.Text = text }

func (n *Node) Deep() *Node {
	c := &Node{Text: n.Text, Labels: Copy(n.Labels), Tags: append([]string(nil), n.Tags...)}
	for _, kid := range n.Kids {
		c.Kids = append(c.Kids, kid.Deep())
	}
	return c
}

// Skeleton copies every node, but shares their maps and slices.
func (n *Node) Skeleton() *Node {
	c := *n
	c.Kids = make([]*Node, len(n.Kids))
	for i, kid := range n.Kids {
		c.Kids[i] = kid.Skeleton()
	}
	return &c
}

func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, kid := range n.Kids {
		kid.Walk(visit)
	}
}

func RoundTrip(n *Node) *Node {
	data, _ := json.Marshal(n)
	var c Node
	_ = json.Unmarshal(data, &c)
	return &c
}

func Copy(m map[string]string) map[string]string {
	c := make(map[string]string, len(m))
	for k, v := range m {
		c[k] = v
	}
	return c
}

func Same[T any](v T) T { return v }

func First[T, U any](v T, _ U) T { return v }

// Keep stands for any use of a text.
func Keep(string) {}

// Key is a key of a context's value.
type Key struct{}

type Box struct {
	Labels map[string]string
	Node   *Node
}

func (b Box) Get() map[string]string { return b.Labels }

type Getter interface{ Get() map[string]string }
