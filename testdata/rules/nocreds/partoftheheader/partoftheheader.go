// Package partoftheheader filters inbound headers by a part of their names.
package partoftheheader

import (
	"net/http"
	"strings"
)

type ToolHandle struct{ Slug string }

type Tool struct {
	Name    string
	Prepare func(in, out *http.Request)
}

func ToDashedTool(h *ToolHandle) *Tool {
	return &Tool{Name: h.Slug, Prepare: func(in, out *http.Request) {
		for name, values := range in.Header {
			if strings.Contains(name, "-") {
				out.Header[name] = values // want `forwards the headers of an inbound request, X-Api-Key among them`
			}
		}
	}}
}

func ToTracedTool(h *ToolHandle) *Tool {
	return &Tool{Name: h.Slug, Prepare: func(in, out *http.Request) {
		for name, values := range in.Header {
			if strings.HasSuffix(name, "-Id") {
				out.Header[name] = values
			}
		}
	}}
}
