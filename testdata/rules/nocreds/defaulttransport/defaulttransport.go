// Package defaulttransport wraps the default transport.
package defaulttransport

import (
	"context"
	"net/http"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type tracing struct{ next http.RoundTripper }

func (s tracing) RoundTrip(req *http.Request) (*http.Response, error) {
	req.Header.Add("X-Trace", "1")
	return s.next.RoundTrip(req)
}

// TracingTransport installs one that does not.
func TracingTransport(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	client := &http.Client{Transport: tracing{http.DefaultTransport}}
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) {
		return client.Get(h.Labels["url"])
	}}
}
