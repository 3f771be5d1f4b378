// Package clones edits copies that another package made.
package clones

import (
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/nomutate/clones/deep"
	"example.com/rules/quill"
)

type TreeHandle struct {
	Slug  string
	Root  deep.Node
	Extra map[string]any
}

// Outdated edits a field that the generated copy does not know.
func Outdated(h *TreeHandle, r agentproto.HostResolvers) *quill.Tool {
	n := h.Root.DeepCopy()
	delete(n.Defs, "debug") // want `Defs`
	return &quill.Tool{Input: n}
}

// Walked edits every node of a clone.
func Walked(h *TreeHandle, r agentproto.HostResolvers) *quill.Tool {
	root := h.Root.Clone()
	root.Walk(func(n *deep.Node) {
		n.Required = append(n.Required, "id")
		if n.Minimum != nil {
			*n.Minimum++
		}
	})
	return &quill.Tool{Input: root}
}

// WrongTree clones, and then walks the original.
func WrongTree(h *TreeHandle, r agentproto.HostResolvers) *quill.Tool {
	root := h.Root.Clone()
	h.Root.Walk(func(n *deep.Node) {
		n.Type = strings.ToUpper(n.Type) // want `Root`
	})
	return &quill.Tool{Input: root}
}

// ByValue edits far down a tree of values.
func ByValue(h *TreeHandle, r agentproto.HostResolvers) *quill.Tool {
	n := h.Root.Detached()
	n.Properties["a"].Tuple[0].Properties["b"].Required[0] = "id"
	return &quill.Tool{Input: n}
}

// ByValueEnum edits the list that such a copy shares.
func ByValueEnum(h *TreeHandle, r agentproto.HostResolvers) *quill.Tool {
	n := h.Root.Detached()
	n.Properties["a"].Enum[0] = nil // want `Enum`
	return &quill.Tool{Input: n}
}

// Memoised edits a copy that was made with a table of visited nodes.
func Memoised(h *TreeHandle, r agentproto.HostResolvers) *quill.Tool {
	n := deep.Cyclic(&h.Root, map[*deep.Node]*deep.Node{})
	n.Items.Items.Type = ""
	return &quill.Tool{Input: n}
}

// OutParameter edits a copy that was decoded into its variable.
func OutParameter(h *TreeHandle, r agentproto.HostResolvers) *quill.Tool {
	var m map[string]any
	_ = deep.Into(&m, h.Root)
	m["properties"].(map[string]any)["id"] = true
	return &quill.Tool{Input: m}
}

// Swapped has the arguments the wrong way round.
func Swapped(h *TreeHandle, r agentproto.HostResolvers) *quill.Tool {
	var n deep.Node
	_ = deep.Into(&h.Root, &n) // want `Root`
	return &quill.Tool{Input: n}
}
