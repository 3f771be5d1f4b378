package snapshot_test

import (
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/adaptlint/adaptlint/adaptertest/internal/snapshot"
)

type node struct {
	Name  string
	Tags  []string
	Raw   []byte
	Attrs map[string]any
	Next  *node

	uses   atomic.Int32
	weight float64
	mu     sync.Mutex
	once   sync.Once
	cache  []string
}

func newNode() *node {
	n := &node{
		Name:   "Root",
		Tags:   append(make([]string, 0, 4), "b", "a"),
		Raw:    append(make([]byte, 0, 8), "{}"...),
		Attrs:  map[string]any{"list": []any{1, map[int]bool{7: true}}},
		weight: 1,
	}
	n.Next = &node{Name: "leaf", Next: n}
	n.Attrs["self"] = n.Attrs
	return n
}

func TestChanges(t *testing.T) {
	for _, test := range []struct {
		name       string
		write      func(*node)
		path, what string
	}{
		{"nothing", func(*node) {}, "", ""},
		{"field", func(n *node) { n.Name = "x" }, ".Name", "changed"},
		{"unexported", func(n *node) { n.weight++ }, ".weight", "changed"},
		{"atomic", func(n *node) { n.uses.Add(1) }, ".uses.v", "changed"},
		{"in a cycle", func(n *node) { n.Next.Name = "x" }, ".Next.Name", "changed"},
		{"element", func(n *node) { n.Tags[1] = "x" }, ".Tags[1]", "changed"},
		{"bytes", func(n *node) { n.Raw[0] = '[' }, ".Raw", "changed"},
		{"spare capacity", func(n *node) { _ = append(n.Tags, "x") }, ".Tags", "appended to in its spare capacity"},
		{"spare bytes", func(n *node) { _ = append(n.Raw, 'x') }, ".Raw", "appended to in its spare capacity"},
		{"clipped append", func(n *node) { _ = append(slices.Clip(n.Tags), "x") }, "", ""},
		{"new entry", func(n *node) { n.Attrs["k"] = nil }, `.Attrs["k"]`, "added"},
		{"deep entry", func(n *node) { clear(n.Attrs["list"].([]any)[1].(map[int]bool)) }, `.Attrs["list"][1][7]`, "deleted"},
		{"dynamic type", func(n *node) { n.Attrs["list"].([]any)[0] = "1" }, `.Attrs["list"][0]`, "changed"},
		{"equal copy", func(n *node) { n.Attrs = maps.Clone(n.Attrs) }, ".Attrs", "replaced"},
		{"lock", func(n *node) { n.mu.Lock() }, "", ""},
		{"cache under once", func(n *node) { n.once.Do(func() { n.cache = n.Tags }) }, "", ""},
		{"cache without once", func(n *node) { n.cache = []string{"x"} }, ".cache[0]", "added"},
		{"write under once", func(n *node) { n.once.Do(func() { n.weight++ }) }, ".weight", "changed"},
	} {
		t.Run(test.name, func(t *testing.T) {
			n := newNode()
			before := snapshot.Take(n, nil)
			test.write(n)
			var want []snapshot.Change
			if test.what != "" {
				want = []snapshot.Change{{Path: test.path, What: test.what}}
			}
			if got := snapshot.Changes(before, snapshot.Take(n, nil)); !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

func TestDifferencesIgnoreMemory(t *testing.T) {
	a, b := newNode(), newNode()
	_ = append(b.Tags, "spare")
	b.Next.Name = "other"
	got := snapshot.Differences(snapshot.Take(a, nil), snapshot.Take(b, nil))
	if want := []string{".Next.Name"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFind(t *testing.T) {
	n := newNode()
	n.Raw = []byte("the root")
	n.Attrs["rooted"] = true
	got := snapshot.Take(n, nil).Find("ROOT")
	if want := []string{".Name", ".Raw", `.Attrs["rooted"]`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	isMap := func(t reflect.Type) bool { return t.Kind() == reflect.Map }
	if got := snapshot.Take(n, isMap).Find("rooted"); got != nil {
		t.Errorf("found %q in an omitted type", got)
	}
}
