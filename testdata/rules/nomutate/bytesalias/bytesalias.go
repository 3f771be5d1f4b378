// Package bytesalias writes to results of package bytes.
package bytesalias

import (
	"bytes"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type FormHandle struct {
	Slug string
	Raw  []byte
}

// Replaced writes to a library's copy.
func Replaced(h *FormHandle, r agentproto.HostResolvers) *quill.Tool {
	raw := bytes.ReplaceAll(h.Raw, []byte("a"), []byte("b"))
	raw[0] = '['
	again := []byte(string(h.Raw))
	again[0] = '['
	return &quill.Tool{Input: append(raw, again...)}
}

// Recompacted reuses the handle's bytes as a buffer.
func Recompacted(h *FormHandle, r agentproto.HostResolvers) *quill.Tool {
	buf := bytes.NewBuffer(h.Raw[:0])
	buf.WriteString("{}") // want `Raw`
	return &quill.Tool{Input: buf.Bytes()}
}
