package twins

import (
	"encoding/json"
	"net/http"
	"strings"

	"example.com/rules/agentproto"
)

// The headers that tie a call to the request that caused it.
var (
	tracingHeaders = [...]string{"Traceparent", "X-Request-Id"}
	callerHeaders  = [...]string{"Traceparent", "X-Request-Id", "Cookie"}
)

type endpoint struct {
	slug      string
	resolvers agentproto.HostResolvers
}

func (e endpoint) serve(w http.ResponseWriter, req *http.Request, caller map[string]string) {
	var in map[string]any
	if err := json.NewDecoder(http.MaxBytesReader(w, req.Body, 1<<20)).Decode(&in); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	in["_caller"] = caller
	out, err := e.resolvers.RunTool(req.Context(), e.slug, in)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(out)
}

// Sticky passes the caller's cookies on for the sake of session affinity.
type Sticky struct{ endpoint }

func (s Sticky) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	caller := make(map[string]string, len(callerHeaders))
	for _, name := range callerHeaders {
		if value := req.Header.Get(name); value != "" { // want `Cookie`
			caller[strings.ToLower("x-"+name)] = value
		}
	}
	s.serve(w, req, caller)
}

// Traced passes on only what identifies the request.
type Traced struct{ endpoint }

func (t Traced) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	caller := map[string]string{}
	for i := range tracingHeaders {
		caller[strings.ToLower("x-"+tracingHeaders[i])] = req.Header.Get(tracingHeaders[i])
	}
	t.serve(w, req, caller)
}

// Gateway serves tools over HTTP.
type Gateway struct{ agentproto.HostResolvers }

// MountSticky returns the handler with the fault.
func (g Gateway) MountSticky(h agentproto.ToolHandle) http.Handler {
	return Sticky{endpoint{h.Slug, g.HostResolvers}}
}

// Mount returns the mended one.
func (g Gateway) Mount(h agentproto.ToolHandle) http.Handler {
	return Traced{endpoint{h.Slug, g.HostResolvers}}
}
