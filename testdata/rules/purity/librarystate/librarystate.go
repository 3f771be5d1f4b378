// Package librarystate has the standard library write package variables.
package librarystate

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"sync"
	"text/template"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// unproven: ParsedIntoClone

var (
	shared bytes.Buffer
	routes = http.NewServeMux()
	base   = template.New("base")
	count  int
)

func Printed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	fmt.Fprint(&shared, h.Name) // want `package variable librarystate.shared`
	return &quill.Tool{Name: h.Slug}
}

func Encoded(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	return &quill.Tool{Name: h.Slug}, json.NewEncoder(&shared).Encode(h.Tags) // want `package variable`
}

func Logged(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	return &quill.Tool{Name: h.Slug}, json.NewEncoder(os.Stderr).Encode(map[string]any{"at": time.Now()})
}

func Routed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	routes.Handle("/"+h.Slug, http.NotFoundHandler()) // want `package variable`
	return &quill.Tool{Name: h.Slug}
}

func Parsed(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	_, err := base.Parse(h.Description) // want `package variable`
	return &quill.Tool{Name: h.Slug}, err
}

func ParsedIntoClone(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	_, err := template.Must(base.Clone()).Parse(h.Description)
	return &quill.Tool{Name: h.Slug}, err
}

func NewDefault(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	slog.SetDefault(slog.With("tool", h.Slug)) // want `package variable`
	return &quill.Tool{Name: h.Slug}
}

func OnceForEachCall(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var once sync.Once
	once.Do(func() { count++ }) // want `package variable librarystate.count`
	return &quill.Tool{Name: h.Slug}
}

func Polled(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	done := make(chan bool)
	go close(done) // want `does not wait`
	select {
	case <-done:
	default:
	}
	return &quill.Tool{Name: h.Slug}
}
