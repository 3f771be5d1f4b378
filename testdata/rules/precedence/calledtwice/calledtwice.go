// Package calledtwice covers one way to write an adapter or a bridge.
package calledtwice

import (
	"cmp"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type HostResolvers interface {
	ToolName() string
	Warnf(format string, args ...any)
}

func InterfaceWarned(h *agentproto.ToolHandle, r HostResolvers) quill.Tool {
	if r.ToolName() != h.Name {
		r.Warnf("%s is ignored", "name")
	}
	return quill.Tool{Name: cmp.Or(h.Name, r.ToolName())}
}
