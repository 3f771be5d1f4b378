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
	Reads []Read

	redacted map[string]bool
}

// A Read is the reading of a field, a key or a parameter.
type Read struct {
	Path   site.Path
	Origin *memory.Origin
}

// Redacts reports whether the header is deleted or blanked anywhere.
func (r *Result) Redacts(header string) bool { return r.redacted[strings.ToLower(header)] }

type tracker struct {
	*Result
	effects *effects.Result
	seen    map[key]bool
}

type key struct {
	at     *site.Site
	origin *memory.Origin
}

// Track returns the result, which running t fills in. isSource, which may be nil,
// picks the team's own secret sources.
func Track(t *trace.Tracer, recorded *effects.Result, isSource func(sym.Name) bool) *Result {
	k := tracker{&Result{redacted: map[string]bool{}}, recorded, map[key]bool{}}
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

func (k tracker) selected(s memory.Selection) {
	isText := s.Selector.Flags&code.Textual != 0 && s.Origin.Source != memory.Handle
	if isText && s.At.FirstParty() && !k.seen[key{s.At, s.Origin}] {
		k.seen[key{s.At, s.Origin}] = true
		k.Reads = append(k.Reads, Read{s.At.Path(), s.Origin})
	}
}

func (k tracker) step(s *interp.Step) {
	switch in := s.Instr; in.Op {
	case code.OpLookup:
		labels := k.headerAccess(s, nil)
		for n := range in.Results {
			*s.Result(n) = (*s.Result(n)).Labelled(labels)
		}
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
