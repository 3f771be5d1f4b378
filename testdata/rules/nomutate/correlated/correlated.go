// Package correlated clones and writes under related tests.
package correlated

import (
	"log"
	"maps"
	"slices"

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

// CopyOnFirstWrite uses a wrapper that detaches itself.
func CopyOnFirstWrite(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	d := &draft{labels: h.Labels}
	if h.Mutates {
		d.set("writes", "yes")
	}
	d.set("host", "quill")
	return &quill.Tool{Labels: d.labels}
}

// SameCondition clones and writes under the same test.
func SameCondition(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	tags := h.Tags
	if h.Mutates {
		tags = slices.Clone(tags)
	}
	log.Print(tags)
	if h.Mutates {
		tags[0] = "writes"
	}
	return &quill.Tool{Tags: tags}
}
