// Package credentials tracks the ways to a credential that are no plain effects:
// headers, fields that a library authenticates with, text that is read from
// outside by name, and the team's own secret sources.
package credentials

import (
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/effects"
)

// A Result is what the tracker saw, beside the effects that it recorded.
type Result struct {
	// Reads lists where first-party code reads text that came from outside, by name.
	Reads     []Read
	Forwards  []Forward
	Published []Published

	redacted map[string]bool
}

// Redacts reports whether the header is deleted or blanked anywhere.
func (r *Result) Redacts(header string) bool { return r.redacted[strings.ToLower(header)] }

type tracker struct {
	*Result
	effects   *effects.Result
	seen      map[readKey]bool
	forwarded map[forwardKey]bool
	types     map[*memory.Origin]sym.TypeID
}

type readKey struct {
	at     *site.Site
	origin *memory.Origin
	holder string
}

type forwardKey struct {
	at *site.Site
	candidate
}

// Track returns the result, which running t fills in. isSource, which may be nil,
// picks the team's own secret sources.
func Track(t *trace.Tracer, recorded *effects.Result, isSource func(sym.Name) bool) *Result {
	k := tracker{&Result{redacted: map[string]bool{}}, recorded, map[readKey]bool{}, map[forwardKey]bool{}, map[*memory.Origin]sym.TypeID{}}
	f := newForwarding(k, t.Mem)
	t.Mem.Origins.Typed.Listen(f.typed)
	t.Events.After.Listen(f.step)
	t.Events.Assume.Listen(f.assume)
	t.Events.Escape.Listen(func(e interp.Escape) { f.uses(e.Point, e.Values...) })
	t.Library.Events.Call.Listen(f.call)

	t.Mem.Origins.Typed.Listen(k.typed)
	t.Events.Artifact.Listen(func(a interp.Artifact) { k.published(t.Mem, a) })
	t.Events.Reach.Listen(func(r interp.Reach) { k.used(r.Value) })
	t.Mem.Selected.Listen(k.selected)
	t.Events.After.Listen(k.step)
	t.Events.Assign.Listen(func(a *interp.Assign) {
		if a.Pointer.IsFieldAddress() {
			field := a.Pointer.Alts[0].Path
			k.field(a.At, field.Owner, field.Name, a.Value)
		}
	})
	t.Events.Delete.Listen(func(d interp.Delete) {
		names, _ := d.Key.Constants()
		k.redact(names...)
	})
	t.Library.Events.Call.Listen(k.headerCall)
	t.Library.Events.Foreign.Listen(k.headerOption)
	if isSource != nil {
		t.Policy.StandIns = append(t.Policy.StandIns, interp.StandIn{For: isSource, Call: k.source})
	}
	return k.Result
}

func (k tracker) step(s *interp.Step) {
	switch in := s.Instr; in.Op {
	case code.OpLookup:
		*s.Result(0) = (*s.Result(0)).Labelled(k.headerAccess(s, nil))
	case code.OpEqual, code.OpLen:
		k.tested(s)
	case code.OpLoad, code.OpField:
		k.loaded(s)
	case code.OpUpdate:
		k.headerAccess(s, s.Args[2])
	case code.OpStruct:
		for i, name := range in.Names {
			k.field(s.Point().At, in.Type, name, s.Args[i])
		}
	}
}

// field records a store to a field through which a library authenticates.
func (k tracker) field(at *site.Site, owner sym.TypeID, name string, v *memory.Value) {
	if v == nil || !known.IsCredentialField(owner.Named(), name) {
		return
	}
	if v.NonZero() != memory.False {
		k.effects.Record(at, known.Effect{Class: known.Authentication, API: owner.Named().Method(name)})
	}
}

func (k tracker) source(c interp.Call, name sym.Name) []interp.Outcome {
	k.effects.Record(c.At, known.Effect{Class: known.SecretStore, API: name})
	return c.ResultsFrom(name.Short()+"()", memory.Library, c.Args...)
}
