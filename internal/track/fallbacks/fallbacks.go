// Package fallbacks tracks the steps that can fail and leave a tool without its
// schema. In
//
//	params := map[string]any{}
//	if m, ok := t.InputSchema.(map[string]any); ok {
//		params = m
//	}
//
// the path on which the assertion fails takes on a risk. That ends when the schema
// is carried over in another way, turns out to be absent, or someone is told. If the
// function instead succeeds, or goes on to the next tool, the fallback is silent.
package fallbacks

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/forms"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/notices"
)

// A Cause is a kind of step that can fail.
type Cause uint8

// The causes.
const (
	Assertion Cause = iota
	Decoding
	Guard // a test of what the schema says, as in if s.Type != "object" { return empty }
)

// A Fallback is one such step.
type Fallback struct {
	Path  site.Path
	Cause Cause
	Of    *origin.Origin // the schema, or the text that it is a wrapper of
	Form  sym.TypeID     // that is asserted
	// IntoStruct is set on a decoding that a valid schema can fail.
	IntoStruct bool

	at *site.Site
	// blind is set on m, _ := x.(T).
	blind bool
	// losses has an entry for each path that ends without the schema: the notice on it, or nil.
	losses []*notices.Notice
	// branches lists the tests that find the step to have failed.
	branches []*site.Site
}

// IsSilent reports whether some path loses the schema without an error or a word. A line
// that is logged whether the step fails or not is no word of it.
func (f *Fallback) IsSilent() bool {
	return slices.ContainsFunc(f.losses, func(n *notices.Notice) bool { return n == nil || n.Unheard || !n.Follows(f.branches...) })
}

// HandlesOnlyMalformed reports whether it is a decoding that takes any valid schema, and whose error is tested.
func (f *Fallback) HandlesOnlyMalformed() bool {
	return f.Cause == Decoding && !f.IntoStruct && len(f.branches) > 0
}

// isWhole reports whether o is a schema, or the bytes in a schema such as struct{ Raw []byte }.
func isWhole(o *origin.Origin) bool {
	schema := schemaOf(o)
	isItsText := o.Parent == schema && o.Kind == sym.Bytes && standard.Keyword(o.Name) == ""
	return o == schema || schema != nil && isItsText
}

// A Result is what the tracker saw.
type Result struct{ All []*Fallback }

type tracker struct {
	*Result
	*interp.Observer
	forms *forms.Result
	index map[key]*Fallback
	risks interp.Slot[[]risk]
	// outcome is on the very value that says whether a step failed: an error, the ok of
	// an assertion or, if that is not used, its value.
	outcome *memory.Family[*Fallback]
	// result is on the value of an assertion.
	result *memory.Family[*Fallback]
	// carried is on a path that has put some of the schema somewhere.
	carried *memory.Family[*origin.Origin]

	branch  branch
	decodes []*Fallback // of the call being run
}

type key struct {
	at *site.Site
	of *origin.Origin
}

// Track returns the result, which the run fills in.
func Track(t *interp.Observer, asserted *forms.Result, told *notices.Result) *Result {
	k := &tracker{
		Result: new(Result), Observer: t, forms: asserted, index: map[key]*Fallback{},
		risks:   interp.NewSlot(t, interp.Lattice[[]risk]{Join: listset.Union[risk], Apart: differ}),
		outcome: memory.NewFamily[*Fallback](t.Mem.Labeler, "outcome of", memory.Transient),
		result:  memory.NewFamily[*Fallback](t.Mem.Labeler, "asserted by", memory.Transient),
		carried: memory.NewFamily[*origin.Origin](t.Mem.Labeler, "carried", 0),
	}
	t.Traverse.Listen(func(e *interp.Traversal) {
		if e.Purpose == interp.Decodes {
			k.decode(e)
		} else if e.Purpose == interp.Encodes && e.Value != nil { // which takes every form
			k.end(&e.State.Env, func(r risk) bool { return r.Cause == Assertion && k.saves(r, e.Value) })
		}
	})
	t.After.Listen(k.after)
	t.Test.Listen(k.test)
	t.Assume.Listen(k.assume)
	t.Take.Listen(k.take)
	told.Told.Listen(k.tell)
	k.listenForEnds(t)
	return k.Result
}

// schemaOf returns the input or output schema that o is or is part of, or nil.
func schemaOf(o *origin.Origin) *origin.Origin {
	if schema := handle.Constraint(o); schema != nil && standard.MemberOf(schema.Name).IsSchema() {
		return schema
	}
	return nil
}

// fallback returns the step at a site, or nil if it is not the user's conversion.
func (k *tracker) fallback(at *site.Site, f Fallback) *Fallback {
	if !at.FirstParty() || at.Phase != site.Construction || at.Logging {
		return nil
	}
	key := key{at, f.Of}
	if k.index[key] == nil {
		f.Path, f.at = at.Path(), at
		k.index[key], k.All = &f, append(k.All, &f)
	}
	return k.index[key]
}

func (k *tracker) assert(s *interp.Step) {
	form := s.Frame.Types.Resolve(s.Instr.Type)
	for _, a := range s.Args[0].AltsOrNil() {
		o := a.Origin
		mayFail := !a.InInterface() && a.NonZero() != memory.False && s.Instr.Flags&code.ToIface == 0
		if !a.IsOriginal() || !mayFail || o != schemaOf(o) {
			continue
		}
		// If another form is being tried, this assertion answers for that.
		if k.end(&s.State.Env, func(r risk) bool { return r.Of == o && (!r.failed || r.Form != form) }); s.Instr.Results < 2 {
			continue
		}
		outcome := 1
		if !s.Frame.Used(s.Instr.Dst + 1) {
			outcome = 0
		}
		f := k.fallback(s.At(), Fallback{Cause: Assertion, Of: o, Form: form, blind: outcome == 0})
		if f != nil && k.begin(s.State, risk{Fallback: f}) {
			s.Label(0, k.result.Label(f))
			s.Label(outcome, k.outcome.Label(f))
		}
	}
}

func (k *tracker) decode(d *interp.Traversal) {
	t := k.Mem.TypeOf(d.Into.Element())
	intoStruct := t != nil && t.Struct
	for _, a := range d.Value.Inputs() {
		if !isWhole(a.Origin) {
			continue
		}
		// Text may be anything, and a struct may refuse a form, such as a list of types.
		// But what was encoded from a struct or a map decodes into a map.
		kind := a.Origin.Kind
		if isFreeForm := kind == sym.Map || kind == sym.Interface; !kind.IsText() && (!isFreeForm || !intoStruct) {
			continue
		}
		if f := k.fallback(d.At, Fallback{Cause: Decoding, Of: a.Origin, IntoStruct: intoStruct}); f != nil {
			k.decodes = append(k.decodes, f)
		}
	}
}

// decoded follows the call in which the schemas of k.decodes were decoded.
func (k *tracker) decoded(s *interp.Step) {
	decodes, last := k.decodes, s.Instr.Results-1
	k.decodes = nil
	for _, f := range decodes {
		if last < 0 || f.at != s.At() {
			continue
		}
		// What is decoded after an assertion has failed may be the placeholder.
		k.end(&s.State.Env, func(r risk) bool { return r.Of == f.Of && (r.Cause != Assertion || !r.failed) })
		k.begin(s.State, risk{Fallback: f})
		// The taint makes a test of the error a guard.
		s.Label(last, k.outcome.Label(f).Union(k.Mem.Taint(k.Mem.Input(f.Of), memory.Mentioned)))
	}
}
