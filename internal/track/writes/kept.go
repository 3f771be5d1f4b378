package writes

import (
	"regexp"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file finds the writes that land in the handle of an earlier call:
//
//	if c.labels == nil {
//		c.labels = h.Labels           // the first call keeps the handle's map
//	} else {
//		maps.Copy(c.labels, h.Labels) // and the second writes to it
//	}
//
// The function is traced once, so the two are matched by the name of the place.

// A kept is memory of the handle that is left in a place which outlives the call.
type kept struct {
	place  string
	origin *origin.Origin
}

// A lastingWrite is a write through such a place.
type lastingWrite struct {
	at      *site.Site
	through string
	rest    string // the part that is written, of what the place refers to
	op      Op
}

type keptTracker struct {
	*Result
	kept   []kept
	writes []lastingWrite
}

func trackKept(t *interp.Observer, r *Result) {
	k := &keptTracker{Result: r}
	t.Store.Listen(func(s *interp.Store) { k.store(s.Moment, s.Pointer, s.Value) })
	t.Write.Listen(func(w interp.Write) {
		if o := w.Target.Object.Origin; o != nil && outlivesCall(o) {
			k.writes = listset.Add(k.writes, lastingWrite{w.At, placeOf(o), w.Target.Path.String(), Op(w.Op)})
		}
	})
	t.End.Listen(func(*interp.Final) { k.match() })
}

func outlivesCall(o *origin.Origin) bool {
	return o.Source == origin.Receiver || o.Source == origin.Global
}

// anyKey makes all the entries of a map one place, since a later call may use any key.
var anyKey = regexp.MustCompile(`\["(\\.|[^"\\])*"\]`)

func placeOf(o *origin.Origin) string { return anyKey.ReplaceAllString(o.String(), "[*]") }

func (k *keptTracker) store(p interp.Moment, pointer, v *memory.Value) {
	for _, t := range p.Mem.Targets(pointer) {
		switch obj := t.Object; {
		case obj.Origin != nil && obj.Copied == nil && outlivesCall(obj.Origin):
			k.keep(p, obj.Origin.String()+t.Path.String(), v, maxKeptDepth)
		case obj.Origin == nil && obj.Global && obj.Site.Link == site.ReadsVar:
			k.keep(p, obj.Site.Variable().Short()+t.Path.String(), v, maxKeptDepth)
		}
	}
}

// maxKeptDepth is how far down the handle's memory is looked for in what is stored.
const maxKeptDepth = 6

// keep notes the handle's memory in v, which is stored in place, and in its parts down to depth.
func (k *keptTracker) keep(p interp.Moment, place string, v *memory.Value, depth int) {
	if depth == 0 && p.Exposure(v)&gaps.OfMemory != 0 {
		p.Gap(gaps.OfMemory, "it keeps a part of the handle deep within "+place+", where a later call may write it")
	}
	if v == nil || depth == 0 {
		return
	}
	content := p.Mem.Join(v, p.Mem.Load(p.State.Heap, v.Filter(func(a memory.Alt) bool { return a.IsRef() && a.Object.Origin == nil })))
	for _, a := range v.Alts {
		if a.IsInput() && a.IsHandleMemory() && a.Origin.Kind.Shares() {
			k.kept = listset.Add(k.kept, kept{anyKey.ReplaceAllString(place, "[*]"), a.Origin})
		}
	}
	if r := content.RecordOrNil(); r != nil {
		for _, c := range r.Cells {
			k.keep(p, place+c.String(), c.Value, depth-1)
		}
		for _, item := range r.Items {
			k.keep(p, place+"[*]", item.Value, depth-1)
		}
		k.keep(p, place+"[*]", r.Rest, depth-1)
	}
}

func (k *keptTracker) match() {
	for _, w := range k.writes {
		for _, left := range k.kept {
			within, ok := strings.CutPrefix(w.through, left.place)
			// A struct that is kept by value is a copy, which shares only what its fields refer to.
			isCopy := within == "" && left.origin.Kind == sym.Struct
			isPart := within == "" || strings.ContainsAny(within[:1], ".[")
			if ok && isPart && !isCopy {
				k.All = append(k.All, Write{Path: w.at.Path(), Target: left.origin.String() + within + w.rest, Origin: left.origin, Op: w.op, Kept: left.place})
			}
		}
	}
}
