package snapshot

import (
	"reflect"
	"slices"
)

// A Change is one place where two records disagree.
type Change struct {
	Path string
	What string // a past participle, such as "deleted"
}

// Changes returns the writes that show between two records of the same value.
// Filling an unexported cache under the struct's own sync.Once is not one.
func Changes(before, after *Value) []Change {
	c := comparer{sameMemory: true, seen: make(map[[2]*Value]bool)}
	c.compare("", before, after)
	return c.changes
}

// Differences returns the paths at which two values differ in content.
func Differences(a, b *Value) []string {
	c := comparer{seen: make(map[[2]*Value]bool)}
	c.compare("", a, b)
	var paths []string
	for _, change := range c.changes {
		paths = append(paths, change.Path)
	}
	return paths
}

type comparer struct {
	sameMemory bool // addresses and spare capacity count too
	seen       map[[2]*Value]bool
	changes    []Change
}

func (c *comparer) add(path, what string) {
	c.changes = append(c.changes, Change{path, what})
}

func (c *comparer) compare(path string, a, b *Value) {
	if c.seen[[2]*Value{a, b}] {
		return
	}
	c.seen[[2]*Value{a, b}] = true

	if a.Type != b.Type || a.Text != b.Text {
		c.add(path, "changed")
		return
	}
	found := len(c.changes)
	c.compareParts(path, a, b)
	if !c.sameMemory || len(c.changes) > found {
		return
	}
	if a.addr != b.addr {
		c.add(path, "replaced")
	} else if a.spare != nil && b.spare != nil && len(Differences(a.spare, b.spare)) > 0 {
		c.add(path, "appended to in its spare capacity")
	}
}

func (c *comparer) compareParts(path string, a, b *Value) {
	rest := make(map[string]*Value, len(b.Parts))
	for _, p := range b.Parts {
		rest[p.Step] = p.Value
	}
	filled := c.sameMemory && ranOnce(a, b)
	for _, p := range a.Parts {
		other, ok := rest[p.Step]
		delete(rest, p.Step)
		switch {
		case !ok:
			c.add(path+p.Step, "deleted")
		case filled && p.Unexported && p.zero:
		default:
			c.compare(path+p.Step, p.Value, other)
		}
	}
	for _, p := range b.Parts {
		if rest[p.Step] != nil {
			c.add(path+p.Step, "added")
		}
	}
}

// ranOnce reports whether a sync.Once field of a struct ran between two records.
func ranOnce(before, after *Value) bool {
	return before.Kind() == reflect.Struct && !slices.EqualFunc(before.Parts, after.Parts, func(a, b Part) bool {
		return a.Type != onceType || a.zero == b.zero
	})
}
