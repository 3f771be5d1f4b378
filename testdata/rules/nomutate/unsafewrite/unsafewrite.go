// Package unsafewrite writes through unsafe.
package unsafewrite

import (
	"unsafe"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// unproven: Unsafe

// Unsafe writes through a cast.
func Unsafe(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	unsafe.Slice(unsafe.StringData(h.Name), 1)[0] = 'x'
	return &quill.Tool{Name: h.Slug}
}
