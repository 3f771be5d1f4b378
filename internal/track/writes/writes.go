// Package writes tracks the stores into memory that the caller can see through a handle.
package writes

import (
	"go/token"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Write is one such store.
type Write struct {
	Path   site.Path
	Target string // as source, such as h.Labels["host"]
	Origin *origin.Origin
	Op     Op
	Copy   site.Path // the shallow copy that shares the memory, if one is involved
	// Kept spells the field or variable through which it is written, if an earlier call has
	// left the memory there.
	Kept string
	// OwnCache is set for a method of the handle that writes an unexported field under its sync.Once.
	OwnCache bool
}

// An Op is a kind of write, or else the name of the library function that writes.
type Op string

// The kinds of writes that are part of the language.
const (
	Assigns = Op(interp.Assigns)
	Appends = Op(interp.Appends)
	Deletes = Op(interp.Deletes)
)

// A Result is what the tracker saw.
type Result struct{ All []Write }

// A shallowCopy is the place where the top level of some of the handle is copied.
type shallowCopy struct{ at *site.Site }

func (c shallowCopy) String() string { return c.at.Path().Last().String() }

type tracker struct {
	*Result
	copies *memory.Family[shallowCopy]
	caches map[*site.Site]bool // the frames in which a handle fills its own cache
	seen   map[key]bool
}

type key struct {
	at     *site.Site
	origin *origin.Origin
}

// Track returns the result, which the run fills in.
func Track(t *interp.Observer) *Result {
	k := tracker{new(Result), memory.NewFamily[shallowCopy](t.Mem.Labeler, "shallow copy", memory.Aliasing), map[*site.Site]bool{}, map[key]bool{}}
	t.Write.Listen(k.write)
	trackKept(t, k.Result)
	t.After.Listen(func(s *interp.Step) {
		copiesStruct := s.Instr.Op == code.OpLoad && s.Frame.Kind(s.Instr.Dst) == sym.Struct
		if copiesStruct && s.Args[0].Filter(memory.Alt.IsInput).Has(memory.Alt.IsHandleMemory) {
			s.Label(0, k.copies.Label(shallowCopy{s.At()}))
		}
	})
	t.Traverse.Listen(func(c *interp.Traversal) {
		if c.Purpose == interp.Clones && c.Value.Has(memory.Alt.IsHandleMemory) {
			c.Label(k.copies.Label(shallowCopy{c.At}))
		}
	})
	t.Call.Listen(func(e *interp.Invocation) {
		isInHelper := e.How == interp.Entered && e.Depth() > 1
		if isInHelper && e.RunsOnce() && e.Args[0].Has(memory.Alt.IsHandleMemory) {
			k.caches[e.Frame] = true
		}
	})
	return k.Result
}

func (k tracker) write(w interp.Write) {
	o := w.Target.Object.Origin
	switch {
	case w.Variable != "":
	case o.Source == origin.Alias:
		w.Gap(gaps.OfMemory, "it writes to the result of "+o.Root().Name+", which may be the handle's own memory")
	case o.Source != origin.Handle:
	case w.Target.Via.Has(memory.Stale) && !w.Target.Via.Has(memory.OtherKey):
		w.Gap(gaps.OfMemory, "it writes to what may still be "+o.String())
	case !k.seen[key{w.At, o}]:
		k.seen[key{w.At, o}] = true
		write := Write{Path: w.At.Path(), Target: o.String() + w.Target.Path.String(), Origin: o, Op: Op(w.Op), OwnCache: k.inCache(w.At) && isUnexported(w.Target)}
		for c := range k.copies.In(w.Labels) {
			write.Copy = c.at.Path()
		}
		k.All = append(k.All, write)
	}
}

func (k tracker) inCache(at *site.Site) bool {
	for ; at != nil && at.Once; at = at.Parent {
		if k.caches[at] {
			return true
		}
	}
	return false
}

// isUnexported reports whether the target is, or is reached through, an unexported field.
func isUnexported(t memory.Target) bool {
	for p := t.Path; p != nil; p = p.Outer {
		if p.Step == origin.Field && !token.IsExported(p.Name) {
			return true
		}
	}
	for o := t.Object.Origin; o != o.Handle && o != nil; o = o.Parent {
		if o.Step == origin.Field && !o.Embedded && !token.IsExported(o.Name) {
			return true
		}
	}
	return false
}
