// Package library hands the handle's memory to the standard library.
package library

import (
	"bytes"
	"container/heap"
	"encoding/gob"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"text/template"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type BlobHandle struct {
	Slug    string
	Raw     []byte
	Weights []int
	Tags    []string
	Rows    [][]string
	Schema  *agentproto.Schema
	Extra   map[string]any
	Hits    int64
	Notes   strings.Builder
	Limit   *big.Int
	Prompt  *template.Template
	Pattern *regexp.Regexp
	Current atomic.Pointer[agentproto.Schema]
	Boxed   atomic.Value
	Index   sync.Map
}

// Fills has library calls write into the handle.
func Fills(h *BlobHandle, r agentproto.HostResolvers, src *bytes.Reader) *quill.Tool {
	_, _ = io.ReadFull(src, h.Raw)             // want `Raw`
	_ = xml.Unmarshal(nil, h.Schema)           // want `Schema`
	_ = gob.NewDecoder(src).Decode(h.Schema)   // want `Schema`
	_ = json.Unmarshal([]byte("{}"), &h.Extra) // want `Extra`
	atomic.AddInt64(&h.Hits, 1)                // want `Hits`
	h.Notes.WriteByte('a')                     // want `Notes`
	h.Limit.Add(h.Limit, big.NewInt(1))        // want `Limit`
	return &quill.Tool{Name: h.Slug}
}

// Extends appends through library calls.
func Extends(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	a := fmt.Appendf(h.Raw, "%d", 1)                  // want `Raw`
	b := strconv.AppendInt(h.Raw, 1, 10)              // want `Raw`
	c := slices.AppendSeq(h.Tags, maps.Keys(h.Extra)) // want `Tags`
	d := slices.Replace(h.Tags, 0, 1, "a")            // want `Tags`
	sort.Ints(h.Weights)                              // want `Weights`
	sort.StringSlice(h.Tags).Sort()                   // want `Tags`
	return &quill.Tool{Input: []any{a, b, c, d}}
}

// Chunks sorts a window of the handle's slice.
func Chunks(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	for chunk := range slices.Chunk(h.Tags, 2) {
		slices.Sort(chunk) // want `Tags`
	}
	return &quill.Tool{Name: h.Slug}
}

// Grown writes to a slice that may not have moved.
func Grown(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	tags := slices.Grow(h.Tags, 1)
	tags[0] = "a" // want `Tags`
	return &quill.Tool{Name: h.Slug}
}

// Rows sorts the rows of a joined copy.
func Rows(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	rows := slices.Concat(h.Rows, nil)
	slices.Sort(rows[0])                                   // want `Rows`
	slices.Reverse(slices.MaxFunc(h.Rows, slices.Compare)) // want `Rows`
	return &quill.Tool{Name: h.Slug}
}

// Loaded writes to what an atomic pointer holds.
func Loaded(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Current.Load().Title = "a" // want `Current`
	return &quill.Tool{Name: h.Slug}
}

// Unboxed writes to what an atomic value and a sync.Map hold.
func Unboxed(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	h.Boxed.Load().(*agentproto.Schema).Title = "a" // want `Boxed`
	if v, ok := h.Index.Load("a"); ok {
		v.(*agentproto.Schema).Title = "a" // want `Index`
	}
	return &quill.Tool{Name: h.Slug}
}

// InSyncMap passes it through a sync.Map of its own.
func InSyncMap(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	var m sync.Map
	v, _ := m.LoadOrStore(h.Slug, h.Schema)
	v.(*agentproto.Schema).Title = "a" // want `Schema`
	return &quill.Tool{Name: h.Slug}
}

// Once passes it through sync.OnceValue.
func Once(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	get := sync.OnceValue(func() *agentproto.Schema { return h.Schema })
	get().Title = "a" // want `Schema`
	return &quill.Tool{Name: h.Slug}
}

// FreshBytes edits bytes that libraries made.
func FreshBytes(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	a := bytes.Clone(h.Raw)
	a[0] = 0
	b, _ := json.MarshalIndent(h.Extra, "", " ")
	b = append(b, '\n')
	c, _ := io.ReadAll(bytes.NewReader(h.Raw))
	c[0] = 0
	var buf bytes.Buffer
	_ = json.Compact(&buf, h.Raw)
	buf.Write(h.Raw)
	d := append(buf.Bytes(), 0)
	return &quill.Tool{Input: [][]byte{a, b, c, d}}
}

// Renders executes the handle's template, and changes a clone of it.
func Renders(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	var b strings.Builder
	_ = h.Prompt.Execute(&b, h.Extra)
	template.Must(h.Prompt.Clone()).Option("missingkey=error")
	return &quill.Tool{Description: b.String()}
}

// Sums computes with the handle's number.
func Sums(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	n := new(big.Int).Set(h.Limit)
	n.Add(n, h.Limit)
	return &quill.Tool{Input: n}
}

type queue []int

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i] < q[j] }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(v any)        { *q = append(*q, v.(int)) }
func (q *queue) Pop() any          { return nil }

// HeapOfCopy builds a heap from a copy.
func HeapOfCopy(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	q := queue(slices.Clone(h.Weights))
	heap.Init(&q)
	heap.Push(&q, 1)
	return &quill.Tool{Name: h.Slug}
}
