// Package writes tracks the stores into memory that the caller can see through a handle.
package writes

import (
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/library"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
	"go/token"
)

// A Write is one such store.
type Write struct {
	Path   site.Path
	Target string // as source, such as h.Labels["host"]
	Origin *memory.Origin
	Op     interp.WriteOp
	Copy   site.Path // the shallow copy that shares the memory, if one is involved
	// Kept spells the field or variable through which it is written, if an earlier call has
	// left the memory there.
	Kept string
	// OwnCache is set for a method of the handle that writes an unexported field under its sync.Once.
	OwnCache bool
}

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
	origin *memory.Origin
}

// Track returns the result, which running t fills in.
func Track(t *trace.Tracer) *Result {
	k := tracker{new(Result), memory.NewFamily[shallowCopy](t.Mem.Labeler, "shallow copy", memory.Aliasing), map[*site.Site]bool{}, map[key]bool{}}
	t.Events.Write.Listen(k.write)
	trackKept(t, k.Result)
	t.Events.After.Listen(func(s *interp.Step) {
		copiesStruct := s.Instr.Op == code.OpLoad && s.Frame.Kind(s.Instr.Dst) == sym.Struct
		if copiesStruct && s.Args[0].Filter(memory.Alt.IsInput).Has(memory.Alt.IsHandleMemory) {
			*s.Result(0) = (*s.Result(0)).Labelled(k.copies.Label(shallowCopy{s.Point().At}))
		}
	})
	t.Library.Events.Clone.Listen(func(c *library.Copy) {
		if c.Of.Has(memory.Alt.IsHandleMemory) {
			c.Labels = c.Labels.Union(k.copies.Label(shallowCopy{c.At}))
		}
	})
	t.Events.Enter.Listen(func(e interp.Entry) {
		if e.RunsOnce() && e.Depth() > 1 && e.Args[0].Has(memory.Alt.IsHandleMemory) {
			k.caches[e.Frame] = true
		}
	})
	return k.Result
}

func (k tracker) write(w interp.Write) {
	o := w.Target.Object.Origin
	switch {
	case w.Variable != "":
	case o.Source == memory.Alias:
		w.Gap(interp.OfMemory, "it writes to the result of "+o.Root().Name+", which may be the handle's own memory")
	case o.Source != memory.Handle:
	case w.Target.Via.Has(memory.Stale) && !w.Target.Via.Has(memory.OtherKey):
		w.Gap(interp.OfMemory, "it writes to what may still be "+o.String())
	case !k.seen[key{w.At, o}]:
		k.seen[key{w.At, o}] = true
		write := Write{Path: w.At.Path(), Target: o.String() + w.Target.Path.String(), Origin: o, Op: w.Op, OwnCache: k.inCache(w.At) && isUnexported(w.Target)}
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
		if p.Step == memory.Field && !token.IsExported(p.Name) {
			return true
		}
	}
	for o := t.Object.Origin; o != o.Handle && o != nil; o = o.Parent {
		if o.Step == memory.Field && !o.Embedded && !token.IsExported(o.Name) {
			return true
		}
	}
	return false
}
