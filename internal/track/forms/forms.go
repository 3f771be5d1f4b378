// Package forms tracks the Go types that the parts of a schema are asserted to
// have. A schema that is held in interfaces can come in several forms: required is
// a []string if Go code wrote it, and a []any if it was decoded.
package forms

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/library"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// A Result is what the tracker saw.
type Result struct {
	asserted map[*memory.Origin][]sym.TypeID
	decoded  map[*memory.Origin]bool
	facts    interp.Slot[[]fact]
}

// A fact holds on every path to a place: the origin is not of the type or, without
// one, it is absent or malformed.
type fact struct {
	origin *memory.Origin
	isNot  sym.TypeID
}

// A path remembers so many facts, and learns none from the test of a value that may
// be more inputs than maxTested, as in a walk over any JSON.
const (
	maxFacts  = 16
	maxTested = 8
)

// GoStrings is the form of a list of strings that was not decoded.
const GoStrings sym.TypeID = "[]string"

// Of returns the forms that o has in decoded JSON, if it is the value of a keyword
// or a member of one.
func Of(o *memory.Origin) []sym.TypeID {
	switch {
	case o.Step == memory.Element:
		return standard.ElementForms(standard.Keyword(o.Parent.Name))
	case handle.IsKeywordEntry(o):
		return standard.Forms(standard.Keyword(o.Name))
	}
	return nil
}

// Takes reports whether o is somewhere asserted to have each of the forms, of which
// there are some.
func (r *Result) Takes(o *memory.Origin, forms ...sym.TypeID) bool {
	return len(forms) > 0 && len(memory.Intersect(forms, r.asserted[o])) == len(forms)
}

// IsVoid reports whether the path has found o to be absent or malformed, so that
// nothing is lost with it.
func (r *Result) IsVoid(st *interp.State, o *memory.Origin) bool {
	return st.Conditions.SaysEmpty(o) || slices.Contains(r.facts.Get(&st.Env), fact{origin: o})
}

// IsReply reports whether o is part of what a call returned that was not followed, or
// of data that the traced code decoded. It is then taken to be decoded JSON.
func (r *Result) IsReply(o *memory.Origin) bool {
	for ; o != nil; o = o.Parent {
		if o.Step == memory.Getter {
			return false // nothing that has methods was decoded
		}
		if r.decoded[o] || o.Parent == nil && o.FromCall {
			return true
		}
	}
	return false
}

// AssumeReply makes o a reply, on evidence from outside the trace.
func (r *Result) AssumeReply(o *memory.Origin) { r.decoded[o] = true }

type tracker struct {
	*Result
	mem *memory.Space
	// copies holds the origins that were asserted in a copy that a decoder made.
	copies map[*memory.Origin]bool
}

// Track returns the result, which running t fills in.
func Track(t *trace.Tracer) *Result {
	k := tracker{mem: t.Mem, copies: map[*memory.Origin]bool{}, Result: &Result{
		asserted: map[*memory.Origin][]sym.TypeID{}, decoded: map[*memory.Origin]bool{},
		facts: interp.NewSlot(t.Interpreter, interp.Lattice[[]fact]{
			Join: func(a, b []fact) ([]fact, bool) {
				both := memory.Intersect(a, b)
				return both, len(both) < len(a)
			},
			Resume: func(caller, _ []fact, _ *site.Site) []fact { return caller },
		}),
	}}
	t.Events.Before.Listen(k.assert)
	t.Events.Assume.Listen(k.assume)
	t.Library.Events.Decode.Listen(func(d *library.Decode) {
		for _, a := range d.Value.Alts {
			if a.IsInput() && a.Origin.Handle == nil {
				k.decoded[a.Origin] = true
			}
		}
	})
	return k.Result
}

func (k tracker) assert(s *interp.Step) {
	if s.Instr.Op != code.OpAssert {
		return
	}
	for _, a := range s.Args[0].AltsOrNil() {
		if a.IsInput() && handle.Constraint(a.Origin) != nil {
			k.asserted[a.Origin] = memory.AppendNew(k.asserted[a.Origin], s.Frame.Types.Resolve(s.Instr.Type))
			k.copies[a.Origin] = a.Copied != nil
		}
	}
}

func (k tracker) assume(a interp.Assumption) {
	holds := a.Kind == interp.IsTrue
	if !holds && (a.Kind != interp.IsConstant || a.Y.NonZero() != memory.False) {
		return
	}
	taints := slices.Collect(k.mem.Taints.In(k.mem.Taint(a.X, memory.Verbatim)))
	if len(taints) > maxTested {
		return
	}
	for _, t := range taints {
		switch o := t.Origin; {
		case !handle.IsKeywordEntry(o):
		case !holds && t.How == memory.Verbatim:
			k.learn(a.State, fact{origin: o})
		case a.Def == nil:
		case a.Def.Op == code.OpLookup && !holds && t.How == memory.Mentioned:
			k.learn(a.State, fact{origin: o})
		case a.Def.Op == code.OpAssert && t.How == memory.Compared:
			k.learnForm(a.State, o, a.Def.Type, holds)
		}
	}
}

// learnForm notes that o has, or does not have, the form.
func (k tracker) learnForm(st *interp.State, o *memory.Origin, form sym.TypeID, has bool) {
	valid := Of(o)
	if has {
		if len(valid) > 0 && standard.IsJSONForm(form) && !slices.Contains(valid, form) {
			k.learn(st, fact{origin: o})
		}
		return
	}
	k.learn(st, fact{o, form})
	if keyword := standard.Keyword(o.Name); !k.copies[o] && !k.IsReply(o) && (keyword == "required" || keyword == "enum") {
		valid = append(valid, GoStrings)
	}
	remains := func(form sym.TypeID) bool { return !slices.Contains(k.facts.Get(&st.Env), fact{o, form}) }
	if len(valid) > 0 && !slices.ContainsFunc(valid, remains) {
		k.learn(st, fact{origin: o})
	}
}

func (k tracker) learn(st *interp.State, f fact) {
	if facts := k.facts.Get(&st.Env); !slices.Contains(facts, f) {
		k.facts.Set(&st.Env, append(slices.Clip(facts[max(0, len(facts)-maxFacts+1):]), f))
	}
}
