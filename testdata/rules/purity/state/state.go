// Package state writes package variables by indirect routes, and only reads others.
package state

import (
	"context"
	"errors"
	"expvar"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"os"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type memo[K comparable, V any] struct {
	mu sync.Mutex
	m  map[K]V
}

func (c *memo[K, V]) get(k K, fill func() V) V {
	c.mu.Lock()
	defer c.mu.Unlock()
	v, ok := c.m[k]
	if !ok {
		v = fill()
		c.m[k] = v // want `schemas`
	}
	return v
}

var schemas = &memo[string, *quill.Param]{m: map[string]*quill.Param{}}

// Memoised fills a generic cache.
func Memoised(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: schemas.get(h.Slug, func() *quill.Param { return &quill.Param{} })}
}

type Factory struct {
	resolvers agentproto.HostResolvers
	built     map[string]int
}

// Build keeps its state on the receiver.
func (f *Factory) Build(h *agentproto.ToolHandle) *quill.Tool {
	f.built[h.Slug]++
	return &quill.Tool{Name: h.Slug}
}

var (
	order    = []string{"b", "a"}
	baseTags = []string{"quill"}
	last     atomic.Pointer[quill.Tool]
	hits     int64
	scratch  strings.Builder
	template = &quill.Tool{Timeout: time.Minute}
)

// Sorts sorts a package variable in place.
func Sorts(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	sort.Strings(order) // want `order`
	return &quill.Tool{Name: h.Slug}
}

// SortsCopy sorts a copy of it.
func SortsCopy(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	tags := append(slices.Clone(baseTags), h.Tags...)
	sort.Strings(tags)
	return &quill.Tool{Tags: tags}
}

// Atomics stores and adds.
func Atomics(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Slug}
	last.Store(t)                       // want `last`
	t.Input = atomic.AddInt64(&hits, 1) // want `hits`
	return t
}

// Scratch reuses a builder.
func Scratch(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	scratch.WriteString(h.Slug) // want `scratch`
	return &quill.Tool{Name: scratch.String()}
}

// Prototype forgets to copy the prototype.
func Prototype(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := template
	t.Name = h.Slug // want `template`
	return t
}

// Libraries changes the standard library's state.
func Libraries(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	http.HandleFunc("/"+h.Slug, http.NotFound) // want `globals|package variable`
	return &quill.Tool{Name: h.Slug}
}

// SetsVariable changes the process's environment.
func SetsVariable(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	_ = os.Setenv("TOOL", h.Slug) // want `Setenv`
	return &quill.Tool{Name: h.Slug}
}

var (
	word      = regexp.MustCompile(`\w+`)
	replacer  = strings.NewReplacer("-", "_")
	kinds     = sync.OnceValue(func() map[string]string { return map[string]string{"number": "float"} })
	logger    = slog.Default().With("host", "quill")
	errEmpty  = errors.New("empty slug")
	banner, _ = os.ReadFile("banner.txt")
)

// Reads uses shared values that change nothing that matters.
func Reads(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	if h.Slug == "" {
		return nil, fmt.Errorf("projecting: %w", errEmpty)
	}
	logger.Info("projecting", "slug", h.Slug)
	return &quill.Tool{Name: replacer.Replace(word.FindString(h.Slug)), Input: kinds()["number"], Output: banner}, nil
}

var lazyFile = sync.OnceValues(func() ([]byte, error) {
	return os.ReadFile("schema.json") // want `filesystem`
})

// LazyFile reads a file on first use.
func LazyFile(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	b, _ := lazyFile()
	return &quill.Tool{Input: b}
}

var table struct {
	once sync.Once
	m    map[string]string
}

func fillTable() { table.m = map[string]string{}; table.m["a"] = "b" }

// OnceByName fills a variable with a named function.
func OnceByName(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	table.once.Do(fillTable)
	return &quill.Tool{Name: table.m[h.Slug]}
}

var aliases map[string]string

// NilCheck fills a variable without sync.Once.
func NilCheck(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	if aliases == nil {
		aliases = map[string]string{"a": "b"} // want `aliases`
	}
	return &quill.Tool{Name: aliases[h.Slug]}
}

var (
	buildSeconds = expvar.NewFloat("seconds")
	byHost       = expvar.NewMap("hosts")
)

func timed(name string) func() {
	start := time.Now()
	return func() {
		elapsed := time.Since(start)
		buildSeconds.Add(elapsed.Seconds())
		if elapsed > time.Second {
			log.Printf("%s was slow: %dms", name, elapsed.Milliseconds())
		}
	}
}

// Measured reads the clock for a metric and a log line.
func Measured(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	defer timed(h.Slug)()
	byHost.Add("quill", 1)
	return &quill.Tool{Name: h.Slug}
}

// Weekday lets the clock decide what the artifact holds.
func Weekday(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Slug}
	if time.Now().Weekday() == time.Sunday { // want `timers`
		t.Confirm = true
	}
	return t
}

// Remaining turns a deadline into a timeout.
func Remaining(ctx context.Context, h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	deadline, _ := ctx.Deadline()
	return &quill.Tool{Timeout: time.Until(deadline)} // want `timers`
}

// Deadline reads the clock only to bound a resolver's call.
func Deadline(ctx context.Context, h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	ctx, cancel := context.WithDeadline(ctx, time.Now().Add(time.Second))
	defer cancel()
	text, _ := r.Generate(ctx, "", h.Description)
	return &quill.Tool{Description: text}
}

// Arithmetic works with times without a clock.
func Arithmetic(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	d, _ := time.ParseDuration(h.Labels["timeout"])
	at, _ := time.Parse(time.RFC3339, h.Labels["since"])
	return &quill.Tool{Timeout: d, Description: at.Add(d).UTC().Format(time.DateOnly)}
}
