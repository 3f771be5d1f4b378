package credentials

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file tracks a loop that copies headers one by one, and the tests by which it leaves
// some out:
//
//	for name, values := range in.Header {
//		if name != "Authorization" { out.Header[name] = values }
//	}

// A candidate labels a path on which a loop's key may be a certain header. Each round starts
// with all the credentials as candidates. In the body of if name != "Cookie" that one is
// gone, and it is back where the two branches meet.
type candidate struct {
	key      *origin.Origin
	header   string
	matched  bool // a test has picked it out
	filtered bool
}

// A partTest labels the result of a call such as strings.HasPrefix(key, text).
type partTest struct {
	memory.KeyTest
	by sym.Name
}

// nextHeader starts a round of a loop over a map, which may be one of headers.
func (f *forwarding) nextHeader(s *interp.Step) {
	for _, a := range s.Result(1).Inputs() {
		if a.Origin.Step != origin.AnyKey {
			continue
		}
		isInbound := f.isInbound(a.Origin.Parent)
		if !isInbound && !known.IsHeaderType(s.Instr.Type) {
			continue
		}
		f.ranged[a.Origin] = isInbound
		s.Label(2, f.values.Label(a.Origin))
		for _, c := range f.credentialsIn(s.State, s.Args[0]) {
			s.State.Label(f.candidates.Label(candidate{key: a.Origin, header: c.header}))
		}
	}
}

// valueAt returns the label for headers[key], where key is that of a loop over them.
func (f *forwarding) valueAt(headers, key *memory.Value) (labels memory.Labels) {
	for _, k := range key.Inputs() {
		if _, isHeader := f.ranged[k.Origin]; isHeader && headers.Has(func(a memory.Alt) bool { return a.Origin == k.Origin.Parent }) {
			labels = labels.Union(f.values.Label(k.Origin))
		}
	}
	return labels
}

// candidatesFor returns the headers whose value v may be.
func (f *forwarding) candidatesFor(p interp.Moment, values ...*memory.Value) (found []candidate) {
	if !f.candidates.Any(p.State.Labels) {
		return nil
	}
	labels := f.mem.DeepTaint(p.State.Heap, memory.Derived, values...)
	for c := range f.candidates.In(p.State.Labels) {
		if f.values.Has(labels, c.key) {
			found = append(found, c)
		}
	}
	return found
}

func (f *forwarding) setsHeader(p interp.Moment, headers, v *memory.Value) {
	f.uses(p, v)
	for _, c := range f.candidatesFor(p, v) {
		copied := carried{header: c.header, filtered: c.filtered}
		if !f.isInbound(c.key.Parent) {
			copied.from = c.key.Parent
		}
		if !c.matched {
			f.carry(p.State, headers, p.At, copied)
		}
	}
}

// uses records the use of a header that the loop has picked out.
func (f *forwarding) uses(p interp.Moment, values ...*memory.Value) {
	for _, c := range f.candidatesFor(p, values...) {
		if c.matched {
			f.header(p.At, "", c.header, true)
		}
	}
}

// assume narrows the candidates by a test of the key.
func (f *forwarding) assume(a interp.Assumption) {
	if !f.candidates.Any(a.State.Labels) {
		return
	}
	tests, holds := a.X.LabelsOrNil(), a.Kind == interp.IsTrue || a.Kind == interp.IsConstant
	switch a.Kind {
	case interp.IsConstant, interp.IsNotConstant:
		tests = f.mem.OneOf(a.X, a.Y)
	case interp.IsTrue, interp.IsFalse:
	default:
		return
	}
	for test := range f.parts.In(tests) {
		f.keep(a.State, test.Key, func(header string) bool {
			return known.PartTests[test.by](strings.ToLower(header), strings.ToLower(test.Text)) == holds
		})
	}
	named := map[*origin.Origin][]string{}
	for test := range f.mem.KeyTests.In(tests) {
		named[test.Key] = append(named[test.Key], strings.ToLower(test.Text))
	}
	for c := range f.candidates.In(a.State.Labels) {
		switch names := named[c.key]; {
		case names != nil:
			f.keep(a.State, c.key, func(header string) bool { return slices.Contains(names, strings.ToLower(header)) == holds })
			if holds && slices.Contains(names, strings.ToLower(c.header)) {
				a.State.Label(f.candidates.Label(candidate{key: c.key, header: c.header, matched: true}))
			}
		case isOpaqueTest(a) && !f.parts.Any(tests) && !c.matched:
			a.State.Labels = f.candidates.Remove(a.State.Labels, func(other candidate) bool { return other == c })
			c.filtered = true
			a.State.Label(f.candidates.Label(c))
		}
	}
}

// isOpaqueTest reports whether a path has tested the answer of a call or of a set, as in
// if !isSensitive(name). Either may be a filter of headers.
func isOpaqueTest(a interp.Assumption) bool {
	return slices.ContainsFunc([]code.Op{code.OpCall, code.OpInvoke, code.OpLookup}, a.IsBy) && a.X.NonZero() == memory.Either
}

func (f *forwarding) keep(st *interp.State, key *origin.Origin, possible func(header string) bool) {
	st.Labels = f.candidates.Remove(st.Labels, func(c candidate) bool { return c.key == key && !possible(c.header) })
}
