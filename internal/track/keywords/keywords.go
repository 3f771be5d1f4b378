// Package keywords tracks the steps that take keywords out of a copy of a schema:
// deleting or overwriting one, leaving some out in a loop, and decoding into a
// narrower struct.
package keywords

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/forms"
	"github.com/adaptlint/adaptlint/internal/track/notices"
	"github.com/adaptlint/adaptlint/internal/track/usage"
)

// A Way is a kind of such step.
type Way uint8

// The ways.
const (
	Deleted     Way = iota
	Overwritten     // by something that is not made from it
	Skipped         // in a loop that copies the others
	Unlisted        // a loop keeps only those in a list
	Decoded
	Filtered // what is deleted or changed is not evident
)

// A Drop is a step that takes keywords out of a copy of Schema. Its Way says which of Keyword,
// Listed and Into is set.
type Drop struct {
	Path    site.Path
	Way     Way
	Schema  *origin.Origin
	Keyword string         // the one that is deleted, overwritten or skipped
	Entry   *origin.Origin // its value, if that has an origin of its own
	Listed  []string       // or else the keywords that are not unlisted
	Into    *code.Type     // or else the struct that is decoded into
	// Table is set if what is decoded is a table of schemas, each into that struct.
	// OfCopy is set if it is a map that the code has filled from the schema.
	Table, OfCopy bool
	// IsComputed is set on a deletion whose key is no constant in the source.
	IsComputed bool
	// WasRead is set if the code has read Entry before the step.
	WasRead bool
	// WasTranslated is set if the value of Entry has decided that another keyword is set, as in
	//
	//	if m["nullable"] == true { m["type"] = []any{m["type"], "null"} }
	WasTranslated bool
	// Kept is set if the copy goes on to the outside, and Logged if to a log.
	Kept, Logged bool

	At   *site.Site
	scan *Scan // the loop that it is in
}

// IsInCopy reports whether the step is in a loop that copies entries.
func (d *Drop) IsInCopy() bool { return d.scan != nil && d.scan.Copies }

func (d *Drop) String() string {
	switch d.Way {
	case Decoded:
		return d.Schema.String() + " into " + d.Into.Name.Short()
	case Unlisted:
		return "all but " + strings.Join(d.Listed, ", ") + " from " + d.Schema.String()
	}
	return d.Keyword + " from " + d.Schema.String()
}

// A Result is what the tracker saw.
type Result struct {
	Drops []*Drop
	Scans []*Scan
	// WritesObject is set if the code, or the host's type, gives a schema the type "object".
	WritesObject bool

	// Compared holds the inputs on which a branch depends, beyond that they are there.
	Compared map[*origin.Origin]bool
	// Placed holds the keywords that are stored under their own names, as in out.Format = s.Format,
	// and not only for some of their values. Removed holds those that are deleted from a copy.
	Placed, Removed map[*origin.Origin]bool
	// RecursedOn holds the inputs with which a function calls itself, and Recursive those functions.
	RecursedOn map[*origin.Origin]bool
	Recursive  map[sym.Name]bool

	mem *memory.Space
}

// TypeOf returns the struct type of a schema, if that was put in an interface and
// has a place for only some keywords. Otherwise it returns nil.
func (r *Result) TypeOf(schema *origin.Origin) *code.Type {
	for _, id := range slices.Backward(schema.Boxed) {
		if t := r.mem.TypeOf(id); t != nil && len(t.Keywords) > 1 && len(t.Spare) == 0 {
			return t
		}
	}
	return nil
}

type tracker struct {
	*Result
	usage  *usage.Result
	forms  *forms.Result
	labels *memory.Family[*Drop] // on the copy
	index  map[key]*Drop
	scans  map[key]*Scan
	// findsVoid holds the tests after which some path has known their input to be absent.
	findsVoid map[interp.Guard]bool
	// translated holds the inputs whose value has decided that another keyword is set.
	translated map[*origin.Origin]bool
}

type key struct {
	at      *site.Site
	schema  *origin.Origin
	keyword string
	way     Way
}

// Track returns the result, which the run fills in.
func Track(t *interp.Observer, uses *usage.Result, asserted *forms.Result, told *notices.Result) *Result {
	k := tracker{
		Result: &Result{mem: t.Mem, Compared: map[*origin.Origin]bool{}, Placed: map[*origin.Origin]bool{}, Removed: map[*origin.Origin]bool{}, RecursedOn: map[*origin.Origin]bool{}, Recursive: map[sym.Name]bool{}},
		usage:  uses, forms: asserted,
		labels: memory.NewFamily[*Drop](t.Mem.Labeler, "drops", memory.Content), index: map[key]*Drop{}, scans: map[key]*Scan{},
		findsVoid: map[interp.Guard]bool{}, translated: map[*origin.Origin]bool{},
	}
	trackScans(t, k, told)
	t.Store.Listen(k.store)
	t.After.Listen(k.literal)
	t.Call.Listen(func(c *interp.Invocation) {
		if !c.Recursive {
			return
		}
		k.Recursive[c.Name] = true
		for _, arg := range c.Args {
			for o := range k.mem.Tainting(k.mem.Taint(arg, memory.Verbatim), memory.Verbatim) {
				k.RecursedOn[o] = true
			}
		}
	})
	t.Test.Listen(func(e interp.Test) {
		for o := range k.mem.Tainting(k.mem.Taint(e.Cond, memory.Compared), memory.Compared) {
			k.Compared[o] = true
		}
	})
	t.Take.Listen(func(e interp.Take) {
		if guards := e.State.Guards; len(guards) > 0 && asserted.IsVoid(e.State, guards[len(guards)-1].Origin) {
			k.findsVoid[guards[len(guards)-1]] = true
		}
	})
	t.Traverse.Listen(k.decode)
	t.Escape.Listen(func(e *interp.Escape) {
		for _, v := range e.Reached {
			k.escape(v.Value, e.Sink)
		}
	})
	return k.Result
}

// escape notes where the copies go from which something has been taken out.
func (k tracker) escape(v *memory.Value, to interp.Sink) {
	for marked := range k.labels.In(v.Labels) {
		for _, d := range k.Drops {
			// The copy that a loop fills lacks what the loop skips.
			isSkipped := d.Way == Skipped && d.scan == marked.scan && d.IsInCopy()
			if d == marked || isSkipped {
				d.Kept, d.Logged = d.Kept || to != interp.ToLog, d.Logged || to == interp.ToLog
			}
		}
	}
	k.WritesObject = k.WritesObject || k.isObject(v.Record)
}

// isObject reports whether r is a schema whose type is "object", or is of a struct
// that encodes itself and so is free to write that.
func (k tracker) isObject(r *memory.Record) bool {
	if r == nil {
		return false
	}
	if t := k.mem.TypeOf(r.Type); t != nil && len(t.Keywords) > 0 {
		if _, encodes := t.Method("MarshalJSON"); encodes {
			return true
		}
	}
	return slices.ContainsFunc(r.Cells, func(c memory.Cell) bool {
		text := c.Value.Constant()
		return text != nil && strings.EqualFold(text.Text, "object") && standard.Keyword(c.Name) == "type"
	})
}

// drop records d, and returns the drop that stands for it.
func (k tracker) drop(at *site.Site, d Drop) *Drop {
	key := key{at, d.Schema, d.Keyword, d.Way}
	if k.index[key] == nil {
		d.Path, d.At = at.Path(), at
		k.index[key], k.Drops = &d, append(k.Drops, &d)
	}
	return k.index[key]
}

// mark records d, and labels the copy that it edits, so as to see whether that copy gets out. An
// edit of the handle itself is for the rule of mutation, and only makes the outcome unclear.
func (k tracker) mark(p interp.Moment, container *memory.Value, d Drop) {
	if container.Has(isOriginal) {
		k.drop(p.At, Drop{Way: Filtered, Schema: d.Schema, Keyword: d.Keyword, Kept: true})
		return
	}
	p.LabelContent(container, k.labels.Label(k.drop(p.At, d)))
}
