// Package ownmetric counts with a metric of its own.
package ownmetric

import (
	"sync/atomic"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// A Counter is a metric of the program's own.
type Counter struct{ n atomic.Int64 }

func (c *Counter) Inc() { c.n.Add(1) }

var toolsBuiltTotal = new(Counter)

// OwnMetric counts with it.
func OwnMetric(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	toolsBuiltTotal.Inc()
	return &quill.Tool{Name: h.Slug}
}
