// Package keywords tracks the steps that take keywords out of a copy of a schema:
// deleting one, skipping one in a loop, and decoding into a narrower struct.
package keywords

import (
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/library"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/usage"
)

// A Drop is such a step.
type Drop struct {
	Path    site.Path
	Schema  *memory.Origin
	Keyword string         // the one that is deleted or skipped
	Entry   *memory.Origin // its value, if that has an origin of its own
	Into    *code.Type     // or else the struct that the schema is decoded into
	// Kept is set if the copy goes on to the outside.
	Kept bool
}

func (d *Drop) String() string {
	if d.Into != nil {
		return d.Schema.String() + " into " + d.Into.Name.Short()
	}
	return d.Keyword + " from " + d.Schema.String()
}

// A Result is what the tracker saw.
type Result struct {
	Drops []*Drop

	types map[*memory.Origin]*code.Type
}

// TypeOf returns the struct type of a schema, if that was put in an interface and
// has a place for only some keywords. Otherwise it returns nil.
func (r *Result) TypeOf(schema *memory.Origin) *code.Type { return r.types[schema] }

type tracker struct {
	*Result
	mem    *memory.Space
	usage  *usage.Result
	labels *memory.Family[*Drop] // on the copy
	index  map[key]*Drop
}

type key struct {
	at      *site.Site
	schema  *memory.Origin
	keyword string
}

// Track returns the result, which running t fills in.
func Track(t *trace.Tracer, uses *usage.Result) *Result {
	k := tracker{
		Result: &Result{types: map[*memory.Origin]*code.Type{}}, mem: t.Mem, usage: uses,
		labels: memory.NewFamily[*Drop](t.Mem.Labeler, "drops", memory.Content), index: map[key]*Drop{},
	}
	t.Mem.Origins.Typed.Listen(k.typed)
	t.Events.Delete.Listen(k.delete)
	t.Events.Assign.Listen(func(a *interp.Assign) {
		if a.Pointer.IsFieldAddress() && a.Value.NonZero() == memory.False {
			whole, field := k.mem.Enclosing(a.Pointer)
			k.remove(a.Point, whole, field)
		}
	})
	t.Events.Jump.Listen(func(j interp.Jump) {
		if j.To.Each {
			k.skip(j.Frame.Point(j.State, j.From))
		}
	})
	t.Library.Events.Decode.Listen(k.decode)
	t.Library.Events.Copy.Listen(func(c *library.Copy) { c.Labels = c.Labels.Union(k.skippedIn(c.Of.Record)) })
	t.Events.Reach.Listen(func(e interp.Reach) {
		for d := range k.labels.In(e.Value.Labels.Union(k.skippedIn(e.Value.Record))) {
			d.Kept = d.Kept || e.Sink != interp.ToLog
		}
	})
	return k.Result
}

func (k tracker) typed(e memory.Typing) {
	if !e.Boxed {
		return
	}
	if t := k.mem.TypeOf(e.Type); t != nil && len(t.Keywords) > 1 && !t.CatchAll {
		k.types[e.Origin] = t
	}
}

// drop records d, and returns the label for the copy that it is made in.
func (k tracker) drop(at *site.Site, d Drop) memory.Labels {
	key := key{at, d.Schema, d.Keyword}
	if k.index[key] == nil {
		d.Path = at.Path()
		k.index[key], k.Drops = &d, append(k.Drops, &d)
	}
	return k.labels.Label(k.index[key])
}

// decode records that a schema is decoded into a struct that may have no place
// for some of its keywords.
func (k tracker) decode(d *library.Decode) {
	t := k.mem.TypeOf(sym.TypeID(strings.TrimLeft(string(d.Into), "*")))
	if t == nil || len(t.Keywords) == 0 || t.CatchAll {
		return
	}
	for _, a := range d.Value.Alts {
		if a.IsInput() && handle.Constraint(a.Origin) != nil {
			d.Value = d.Value.Labelled(k.drop(d.At, Drop{Schema: a.Origin, Into: t}).Union(k.usage.Narrowed.Label(a.Origin)))
		}
	}
}
