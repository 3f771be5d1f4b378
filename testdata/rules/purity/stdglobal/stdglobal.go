// Package stdglobal writes a variable of the standard library.
package stdglobal

import (
	"net/http"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// DefaultClient changes the client that the whole program shares.
func DefaultClient(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	http.DefaultClient.Timeout = time.Second // want `DefaultClient`
	return &quill.Tool{Name: h.Slug}
}
