package credentials

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/library"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file tracks headers that are passed on without being named: all at once, or
// one by one in a loop.

// A Forward is a place where the headers of an inbound request go into another.
type Forward struct {
	Path   site.Path
	Header string // one that is not left out there
	// Filtered is set if some test that is not understood may leave it out.
	Filtered bool
}

// mustNotForward lists the headers that have to be left out of a copy.
var mustNotForward = []string{"Authorization", "X-Api-Key", "Cookie"}

// A candidate labels a path on which a loop may be at a certain header. Tests of the
// key remove candidates, and a join brings them back.
type candidate struct {
	key      *memory.Origin
	header   string
	matched  bool // a test has picked it out
	filtered bool
}

// A prefixTest labels the result of strings.HasPrefix(key, text).
type prefixTest memory.KeyTest

type forwarding struct {
	tracker
	mem        *memory.Space
	inbound    map[*memory.Origin]bool // headers, and the requests that have them
	ranged     map[*memory.Origin]bool // the keys of loops over headers
	candidates *memory.Family[candidate]
	prefixes   *memory.Family[prefixTest]
	// values is on a header's value, by its key, and copies on a copy of a request.
	values, copies *memory.Family[*memory.Origin]
}

func newForwarding(k tracker, m *memory.Space) *forwarding {
	return &forwarding{
		tracker: k, mem: m, inbound: map[*memory.Origin]bool{}, ranged: map[*memory.Origin]bool{},
		candidates: memory.NewFamily[candidate](m.Labeler, "at header", memory.PerRound),
		prefixes:   memory.NewFamily[prefixTest](m.Labeler, "prefix", memory.Transient),
		values:     memory.NewFamily[*memory.Origin](m.Labeler, "header", memory.Control),
		copies:     memory.NewFamily[*memory.Origin](m.Labeler, "copy of", memory.Transient),
	}
}

const request sym.Name = "net/http:Request"

// typed finds what is inbound. Headers in a field of the options are the host's own.
func (f *forwarding) typed(t memory.Typing) {
	o := t.Origin
	isOwn := o.Source == memory.Library && strings.HasPrefix(o.Root().Name, "http") // as from http.NewRequest
	if o.Source != memory.Handle && o.Source != memory.Global && !isOwn && (t.Type.Named() == request || known.IsHeaderType(t.Type) && o.Step == memory.Root) {
		f.inbound[o] = true
	}
}

func (f *forwarding) isInbound(o *memory.Origin) bool {
	return f.inbound[o] || o.Step == memory.Field && o.Name == "Header" && f.inbound[o.Parent]
}

func (f *forwarding) hasInbound(v *memory.Value) bool {
	return v.Has(func(a memory.Alt) bool { return a.IsInput() && f.isInbound(a.Origin) })
}

func (f *forwarding) step(s *interp.Step) {
	switch in := s.Instr; in.Op {
	case code.OpNext:
		for _, a := range (*s.Result(1)).AltsOrNil() {
			if a.IsInput() && a.Origin.Step == memory.AnyKey && (f.isInbound(a.Origin.Parent) || known.IsHeaderType(in.Type)) {
				f.ranged[a.Origin], *s.Result(2) = true, (*s.Result(2)).Labelled(f.values.Label(a.Origin))
				for _, header := range mustNotForward {
					s.State.Label(f.candidates.Label(candidate{key: a.Origin, header: header}))
				}
			}
		}
	case code.OpLookup:
		*s.Result(0) = (*s.Result(0)).Labelled(f.valueAt(s.Args[0], s.Args[1]))
	case code.OpUpdate:
		isOfRequest := s.Args[0].Has(func(a memory.Alt) bool { return a.IsInput() && a.Origin.Name == "Header" })
		if isOfRequest || known.IsHeaderType(s.Frame.Types.Resolve(in.Type)) {
			f.setsHeader(s.Point(), s.Args[2])
		} else {
			f.uses(s.Point(), s.Args[2])
		}
	case code.OpCall:
		if callee := in.Args[0]; callee < 0 && s.Frame.Body.Consts[^callee].Text == "maps:Copy" {
			to := s.Frame.Body.Consts[^callee].TypeArgs
			if len(to) > 0 && known.IsHeaderType(to[0]) && f.hasInbound(s.Frame.Operand(s.State, in.Args[2], in)) {
				f.forwardAll(s.Point().At)
			}
		}
	case code.OpStore:
		if f.uses(s.Point(), s.Args[1]); s.Args[0].IsFieldAddress() {
			field := s.Args[0].Alts[0].Path
			f.setsField(s.Point(), field.Owner, field.Name, s.Args[1])
		}
	case code.OpStruct:
		for i, name := range in.Names {
			f.setsField(s.Point(), in.Type, name, s.Args[i])
		}
	}
}

// valueAt returns the label for headers[key], where key is that of a loop over them.
func (f *forwarding) valueAt(headers, key *memory.Value) (labels memory.Labels) {
	for _, k := range key.AltsOrNil() {
		if k.IsInput() && k.Origin.Step == memory.AnyKey && f.ranged[k.Origin] && headers.Has(func(a memory.Alt) bool { return a.Origin == k.Origin.Parent }) {
			labels = labels.Union(f.values.Label(k.Origin))
		}
	}
	return labels
}

func (f *forwarding) setsField(p interp.Point, owner sym.TypeID, name string, v *memory.Value) {
	if owner.Named() != request || name != "Header" {
		return
	}
	clone := f.mem.Load(p.State.Heap, v.Filter(memory.Alt.IsRef))
	if f.hasInbound(v) || f.hasInbound(clone) || clone.RecordOrNil() != nil && f.hasInbound(clone.Record.Base) {
		f.forwardAll(p.At)
	}
}

func (f *forwarding) call(c *library.Call) {
	switch c.Name {
	case "net/http:Header.Set", "net/http:Header.Add":
		f.setsHeader(c.Point, c.Arg(2))
	case "net/http:Header.Get", "net/http:Header.Values":
		c.Labels = c.Labels.Union(f.valueAt(c.Arg(0), c.Arg(1)))
	case "net/http:Request.Clone", "net/http:Request.WithContext":
		if o := c.Arg(0).SoleInput(); f.inbound[o] {
			c.Labels = c.Labels.Union(f.copies.Label(o))
		}
	case "net/http:Client.Do", "net/http:RoundTripper.RoundTrip", "net/http:Transport.RoundTrip":
		if f.hasInbound(c.Arg(1)) || f.copies.Any(c.Arg(1).LabelsOrNil()) {
			f.forwardAll(c.At)
		}
	case "net/http/httputil:DumpRequest", "net/http/httputil:DumpRequestOut", "net/http:Request.Write", "net/http:Header.Write":
		if f.hasInbound(c.Arg(0)) {
			f.forwardAll(c.At)
		}
	case "strings:HasPrefix":
		for test := range f.mem.KeyTests.In(f.mem.OneOf(c.Arg(0), c.Arg(1))) {
			c.Labels = c.Labels.Union(f.prefixes.Label(prefixTest(test)))
		}
	}
}

func (f *forwarding) forwardAll(at *site.Site) {
	for _, header := range mustNotForward {
		f.forward(at, candidate{header: header})
	}
}

func (f *forwarding) forward(at *site.Site, c candidate) {
	path := at.Path()
	// A RoundTripper is given the request that is on its way out already.
	isTransport := slices.ContainsFunc(path, func(h site.Hop) bool { return h.Func.Name.Last() == "RoundTrip" })
	if key := (forwardKey{at, c}); path.Last().Func.FirstParty && !isTransport && !f.forwarded[key] {
		f.forwarded[key] = true
		f.Forwards = append(f.Forwards, Forward{path, c.header, c.filtered})
	}
}

// candidatesFor returns the headers whose value v may be.
func (f *forwarding) candidatesFor(p interp.Point, values ...*memory.Value) (found []candidate) {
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

func (f *forwarding) setsHeader(p interp.Point, v *memory.Value) {
	f.uses(p, v)
	for _, c := range f.candidatesFor(p, v) {
		if f.isInbound(c.key.Parent) && !c.matched {
			f.forward(p.At, c)
		}
	}
}

// uses records the use of a header that the loop has picked out.
func (f *forwarding) uses(p interp.Point, values ...*memory.Value) {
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
	for test := range f.prefixes.In(tests) {
		f.keep(a.State, test.Key, func(header string) bool {
			return strings.HasPrefix(strings.ToLower(header), strings.ToLower(test.Text)) == holds
		})
	}
	named := map[*memory.Origin][]string{}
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
		case a.Def != nil && isOpaqueTest(a.Def) && !f.prefixes.Any(tests) && a.X.NonZero() == memory.Either && !c.matched:
			a.State.Labels = f.candidates.Remove(a.State.Labels, func(other candidate) bool { return other == c })
			c.filtered = true
			a.State.Label(f.candidates.Label(c))
		}
	}
}

// isOpaqueTest reports whether a bool comes from a call or a set, either of which may be
// a filter of headers.
func isOpaqueTest(def *code.Instr) bool {
	return def.Op == code.OpCall || def.Op == code.OpInvoke || def.Op == code.OpLookup
}

func (f *forwarding) keep(st *interp.State, key *memory.Origin, possible func(header string) bool) {
	st.Labels = f.candidates.Remove(st.Labels, func(c candidate) bool { return c.key == key && !possible(c.header) })
}
