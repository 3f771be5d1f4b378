// Package twiceonline forwards a header.
package twiceonline

import (
	"net/http"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// Forwards copies listed headers into a map.
func Forwards(h *agentproto.ToolHandle, r agentproto.HostResolvers, req *http.Request) *quill.Tool {
	caller := map[string]string{}
	for _, name := range []string{"Traceparent", "Cookie"} {
		caller[name] = req.Header.Get(name) // want `Cookie`
	}
	return &quill.Tool{Labels: caller}
}
