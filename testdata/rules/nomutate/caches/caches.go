// Package caches tells a handle's own housekeeping from an adapter's writes.
package caches

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type compiled struct {
	once sync.Once
	json []byte
	err  error
}

type LazyHandle struct {
	sync.RWMutex
	Slug   string
	Schema map[string]any
	Once   sync.Once
	Tool   *quill.Tool

	cache   *compiled
	summary string
	labels  map[string]string
}

func (h *LazyHandle) compile() { h.cache.json, h.cache.err = json.Marshal(h.Schema) }

func (h *LazyHandle) JSON() ([]byte, error) {
	h.cache.once.Do(h.compile)
	return h.cache.json, h.cache.err
}

func (h *LazyHandle) Summary() string {
	h.Lock()
	defer h.Unlock()
	if h.summary == "" {
		h.summary = strings.ToUpper(h.Slug) // want `summary`
	}
	return h.summary
}

func (h *LazyHandle) Labels() map[string]string {
	h.RLock()
	defer h.RUnlock()
	return maps.Clone(h.labels)
}

func (h *LazyHandle) Edit(f func(map[string]string)) {
	h.Lock()
	defer h.Unlock()
	f(h.labels)
}

// Cached calls a getter that fills a cache with a method value.
func Cached(h *LazyHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	b, err := h.JSON()
	return &quill.Tool{Input: b}, err
}

// EditsCache writes to what that getter returned.
func EditsCache(h *LazyHandle, r agentproto.HostResolvers) *quill.Tool {
	b, _ := h.JSON()
	b[0] = '[' // want `json`
	return &quill.Tool{Input: b}
}

// UnderMutex calls a getter that fills a field without sync.Once.
func UnderMutex(h *LazyHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Description: h.Summary()}
}

// OwnOnce keeps its artifact on the handle, which is not the handle's doing.
func OwnOnce(h *LazyHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Once.Do(func() {
		h.Tool = &quill.Tool{Name: h.Slug} // want `Tool`
	})
	return h.Tool
}

// Snapshot edits a copy that was taken under the lock.
func Snapshot(h *LazyHandle, r agentproto.HostResolvers) *quill.Tool {
	labels := h.Labels()
	labels["host"] = "quill"
	return &quill.Tool{Labels: labels}
}

// Locked writes under the lock.
func Locked(h *LazyHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Edit(func(m map[string]string) {
		m["host"] = "quill" // want `labels`
	})
	return &quill.Tool{Name: h.Slug}
}

// Locker passes the handle on as a lock.
func Locker(h *LazyHandle, r agentproto.HostResolvers) *quill.Tool {
	for _, l := range []sync.Locker{h, h.RLocker()} {
		l.Lock()
		l.Unlock()
	}
	return &quill.Tool{Name: h.Slug}
}

var buffers = sync.Pool{New: func() any { return new([]string) }}

// Pooled sorts a copy in a pooled buffer.
func Pooled(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	buf := buffers.Get().(*[]string)
	defer buffers.Put(buf)
	*buf = append((*buf)[:0], h.Tags...)
	slices.Sort(*buf)
	return &quill.Tool{Description: strings.Join(*buf, ",")}
}
