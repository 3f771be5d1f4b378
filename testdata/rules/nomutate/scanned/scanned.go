// Package scanned scans into a field.
package scanned

import (
	"fmt"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// Scanned scans into a field.
func Scanned(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	_, _ = fmt.Sscanf(h.Labels["rev"], "%d", &h.Revision) // want `Revision`
	return &quill.Tool{Name: h.Slug}
}
