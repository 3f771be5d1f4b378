// Package dstbuffers uses the handle as a buffer.
package dstbuffers

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"regexp"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type BlobHandle struct {
	Slug    string
	Raw     []byte
	Pattern *regexp.Regexp
}

// Buffers uses the handle's bytes as a buffer.
func Buffers(h *BlobHandle, r agentproto.HostResolvers, src *bytes.Reader) *quill.Tool {
	_, _ = src.Read(h.Raw)                         // want `Raw`
	hex.Encode(h.Raw, []byte("a"))                 // want `Raw`
	_, _ = base64.StdEncoding.Decode(h.Raw, h.Raw) // want `Raw`
	binary.BigEndian.PutUint16(h.Raw, 1)           // want `Raw`
	return &quill.Tool{Name: h.Slug}
}

// Configures calls setters of library types.
func Configures(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Pattern.Longest() // want `Pattern`
	return &quill.Tool{Name: h.Slug}
}
