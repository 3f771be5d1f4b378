// Package timing tells code that runs at construction from code that runs later.
package timing

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"database/sql"
	"encoding/hex"
	"io"
	"iter"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"text/template"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
	"example.com/rules/relay"
)

// LazyInHandler opens a file on the first call.
func LazyInHandler(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	load := sync.OnceValues(func() ([]byte, error) { return os.ReadFile(h.Slug) })
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) { return load() }}
}

func handler(path string) relay.Handler {
	if _, err := os.Stat(path); err != nil { // want `filesystem`
		return nil
	}
	return func(ctx context.Context, in map[string]any) (any, error) { return os.ReadFile(path) }
}

// Factory calls a helper that looks at the file before it makes the handler.
func Factory(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	return relay.NewTool(h.Slug, relay.WithHandler(handler(h.Name)))
}

// Option passes an option, which runs at once.
func Option(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	return relay.NewTool(h.Slug, func(t *relay.Tool) {
		name, _ := os.Getwd() // want `filesystem`
		t.SetMetadata("dir", name)
	})
}

type client struct{ http *http.Client }

func (c *client) call(ctx context.Context, in map[string]any) (any, error) {
	return c.http.Get("http://localhost/call")
}

// Prepared builds a client, a dialler and a command, and uses none of them yet.
func Prepared(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	dialer := &net.Dialer{Timeout: time.Second}
	c := &client{&http.Client{Transport: &http.Transport{DialContext: dialer.DialContext}}}
	return &quill.Tool{Run: c.call}
}

// ToHTTPTool hands its handler to a mux of its own.
func ToHTTPTool(h *agentproto.ToolHandle) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, req *http.Request) {
		time.Sleep(time.Millisecond)
		http.ServeFile(w, req, h.Slug)
	})
	return http.TimeoutHandler(mux, time.Second, "")
}

// InMetadata keeps a function in a map of the artifact.
func InMetadata(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{"now": time.Now, "probe": func() error { return exec.Command("true").Run() }}}
}

// Sequence returns an iterator, whose body runs later.
func Sequence(h *agentproto.AgentHandle, r agentproto.HostResolvers) iter.Seq[*quill.Tool] {
	return func(yield func(*quill.Tool) bool) {
		yield(&quill.Tool{Description: time.Now().String()})
	}
}

func lines(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		b, _ := os.ReadFile(name) // want `filesystem`
		yield(string(b))
	}
}

// Drained ranges over an iterator at once.
func Drained(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{}
	for line := range lines(h.Slug) {
		t.Tags = append(t.Tags, line)
	}
	return t
}

// FanOut collects one result from each goroutine.
func FanOut(h *agentproto.AgentHandle, r agentproto.HostResolvers) *quill.Agent {
	results := make(chan *quill.Tool)
	for _, tool := range h.Tools {
		go func() { results <- &quill.Tool{Name: tool.Slug} }()
	}
	a := &quill.Agent{}
	for range h.Tools {
		a.Tools = append(a.Tools, <-results)
	}
	return a
}

// Pipeline drains a channel that is closed once the workers are done.
func Pipeline(h *agentproto.AgentHandle, r agentproto.HostResolvers) *quill.Agent {
	var wg sync.WaitGroup
	results := make(chan *quill.Tool)
	for _, tool := range h.Tools {
		wg.Add(1)
		go convert(tool.Slug, results, &wg)
	}
	go func() { wg.Wait(); close(results) }()
	a := &quill.Agent{}
	for t := range results {
		a.Tools = append(a.Tools, t)
	}
	return a
}

func convert(slug string, out chan<- *quill.Tool, wg *sync.WaitGroup) {
	defer wg.Done()
	out <- &quill.Tool{Name: slug}
}

// WarmUp calls a resolver in the background.
func WarmUp(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	go r.RunTool(context.Background(), h.Slug, nil) // want `goroutine`
	return &quill.Tool{Name: h.Slug}
}

// Timers uses each kind.
func Timers(ctx context.Context, h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	time.AfterFunc(time.Minute, func() {}) // want `timers`
	tick := time.NewTicker(time.Second)    // want `timers`
	defer tick.Stop()
	select {
	case <-ctx.Done():
	case <-time.After(time.Second): // want `timers`
	}
	return &quill.Tool{Name: h.Slug}
}

// Libraries reaches the outside through other packages of the standard library.
func Libraries(h *agentproto.ToolHandle, r agentproto.HostResolvers, db *sql.DB) *quill.Tool {
	_, _ = template.ParseFiles("prompt.tmpl") // want `filesystem`
	_, _ = filepath.EvalSymlinks(h.Slug)      // want `filesystem`
	_, _ = exec.LookPath(h.Slug)              // want `filesystem|process`
	_, _ = tls.Dial("tcp", h.Name, nil)       // want `network`
	_ = db.Ping()                             // want `network`
	_, _ = net.Listen("tcp", "localhost:0")   // want `network`
	_, _ = os.CreateTemp("", h.Slug)          // want `filesystem`
	return &quill.Tool{Name: h.Slug}
}

// InMemory uses their parts that touch nothing.
func InMemory(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var b bytes.Buffer
	_ = template.Must(template.New("").Parse("{{.}}")).Execute(&b, h.Slug)
	u, _ := url.Parse(h.Name)
	all, _ := io.ReadAll(bufio.NewReader(&b))
	sum := sha256.Sum256(all)
	return &quill.Tool{Name: hex.EncodeToString(sum[:]), Endpoint: net.JoinHostPort(filepath.Base(u.Path), "80")}
}

type doer interface {
	Do(*http.Request) (*http.Response, error)
}

func probe(d doer) {
	_, _ = d.Do(&http.Request{}) // want `network`
}

// Narrowed calls a client through its own interface.
func Narrowed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	probe(http.DefaultClient)
	return &quill.Tool{Name: h.Slug}
}

// Outer allows what its part does.
//
//adaptlint:allow process
func Outer(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool { return part(h, r) }

func part(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	out, _ := exec.Command(h.Slug, "--help").Output()
	return &quill.Tool{Description: string(out)}
}

// Literal is a function literal with an allowance.
//
//adaptlint:allow timers, goroutines
var Literal = func(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	go time.Sleep(time.Second)
	return &quill.Tool{Name: h.Slug}
}
