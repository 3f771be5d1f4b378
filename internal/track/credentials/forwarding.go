package credentials

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/inputs"
)

// This file tracks the headers of an inbound request that are passed on without being
// named. Each copy is tracked separately. Here logged lacks the credential, but out has it:
//
//	logged := in.Header.Clone()
//	logged.Del("Authorization")
//	out.Header = in.Header.Clone()

// A Forward is a place where the headers of an inbound request go into another.
type Forward struct {
	Path   site.Path
	Header string // one that is not left out there
	// Filtered is set if some test that is not understood may leave it out.
	Filtered bool
}

// mustNotForward lists the headers that have to be left out of a copy.
var mustNotForward = []string{"Authorization", "X-Api-Key", "Cookie"}

// A carried says that a map of headers holds one credential of an inbound request. It is a
// label on the path, so a deletion on one branch does not clear it on the other.
type carried struct {
	in       *memory.Atom // the map
	header   string
	filtered bool // some test that is not understood may have left it out
	// from is set if the headers come from an outside input, such as f.headers. Only the
	// code that sets that up shows whether they are inbound.
	from *origin.Origin
	// at is where it was put in headers that are on their way out, if it has been. That is
	// reported once they may be sent, unless it is deleted first.
	at *site.Site
}

type forwarding struct {
	tracker
	mem      *memory.Space
	metadata map[*origin.Origin]bool // the results of metadata.FromIncomingContext
	stripped map[carried]bool        // what is deleted from the inbound headers themselves
	reported map[carried]bool
	carried  *memory.Family[carried]
	left     []carried // what copies still hold when the function returns, for the code that runs later

	// These follow a loop over headers: see loops.go.
	candidates *memory.Family[candidate]
	parts      *memory.Family[partTest]
	values     *memory.Family[*origin.Origin] // on a header's value, by its key
}

func trackForwarding(t *interp.Observer, k tracker) {
	f := &forwarding{
		tracker: k, mem: t.Mem, metadata: map[*origin.Origin]bool{}, stripped: map[carried]bool{}, reported: map[carried]bool{},
		carried:    memory.NewFamily[carried](t.Mem.Labeler, "carries", 0),
		candidates: memory.NewFamily[candidate](t.Mem.Labeler, "at header", memory.PerRound),
		parts:      memory.NewFamily[partTest](t.Mem.Labeler, "part", memory.Transient),
		values:     memory.NewFamily[*origin.Origin](t.Mem.Labeler, "header", memory.Control),
	}
	t.After.Listen(f.step)
	t.Assume.Listen(f.assume)
	t.Escape.Listen(func(e *interp.Escape) { f.uses(e.Moment, e.Values...) })
	t.Store.Listen(func(s *interp.Store) {
		if s.Op == interp.Deletes {
			f.strip(s.State, s.Map, s.Key)
		}
	})
	t.Library.Listen(f.call)
	t.Call.Listen(func(c *interp.Invocation) {
		if c.How == interp.Resolved || c.IsOpaque() {
			f.send(c.State)
		}
	})
	t.Jump.Listen(func(j interp.Jump) {
		if j.To == nil && j.Frame.IsOutermost() {
			f.send(j.State)
			for c := range f.carried.In(j.State.Labels) {
				f.left = listset.Add(f.left, c)
			}
		}
	})
}

const request sym.Name = "net/http:Request"

// metadata starts the names in gRPC's package of that name.
const metadata = "google.golang.org/grpc/metadata:"

// isInbound reports whether o is a request that comes in, or its headers. Headers in a field
// of the options are the host's own, but those in what it passes to a call are not.
func (f *forwarding) isInbound(o *origin.Origin) bool {
	isOwn := o.Source == origin.Library && strings.HasPrefix(o.Root().Name, "http") // as from http.NewRequest
	if o.Source == origin.Handle || o.Source == origin.Global || isOwn {
		return false
	}
	typ := f.inputs.TypeOf(o)
	switch {
	case f.metadata[o], typ.Named() == request:
		return true
	case o.Step == origin.Root:
		return known.IsHeaderType(typ)
	}
	isNamedSo := o.Name == "Header" || o.Name == "Headers"
	holdsHeaders := known.IsHeaderType(typ) || o.Kind == sym.Map && isNamedSo
	return holdsHeaders && (o.Source == origin.Caller || f.isInbound(o.Parent))
}

// credentialsIn returns the inbound credentials that a map of headers may hold on a path.
func (f *forwarding) credentialsIn(st *interp.State, headers *memory.Value) (found []carried) {
	for _, a := range headers.AltsOrNil() {
		if !a.IsOriginal() {
			continue
		}
		c := carried{in: a.Atom}
		if !f.isInbound(a.Origin) {
			if c.from = a.Origin; !f.inputs.IsOutside(a.Origin) {
				continue
			}
		}
		for _, c.header = range mustNotForward {
			if !f.stripped[c] {
				found = append(found, c)
			}
		}
	}
	for c := range f.carried.In(st.Labels) {
		if headers.HasAtom(c.in) {
			found = append(found, c)
		}
	}
	for _, c := range f.left {
		if headers.HasAtom(c.in) && !f.stripped[c] {
			found = listset.Add(found, c)
		}
	}
	return found
}

// carry notes that a map of headers now holds the credentials. at is where they were put in
// an outgoing request, or nil if the map is only a copy so far.
func (f *forwarding) carry(st *interp.State, headers *memory.Value, at *site.Site, credentials ...carried) {
	for _, a := range headers.AltsOrNil() {
		for _, c := range credentials {
			st.Label(f.carried.Label(carried{a.Atom, c.header, c.filtered, c.from, cmp.Or(c.at, at)}))
		}
	}
}

// strip handles the deletion of a header.
func (f *forwarding) strip(st *interp.State, headers, key *memory.Value) {
	names, _ := key.Constants()
	isGone := func(c carried) bool {
		return headers.HasAtom(c.in) && slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, c.header) })
	}
	for _, c := range f.credentialsIn(st, headers) {
		f.stripped[c] = isGone(c) || f.stripped[c]
	}
	st.Labels = f.carried.Remove(st.Labels, isGone)
}

// send reports the credentials that have been put in outgoing headers. It is called wherever
// the request may be sent: at a call of unknown code or of a resolver, and at the return.
func (f *forwarding) send(st *interp.State) {
	for c := range f.carried.In(st.Labels) {
		f.report(c)
	}
}

// sendAt reports the credentials in headers that leave at a point.
func (f *forwarding) sendAt(p interp.Moment, headers *memory.Value) {
	found := f.credentialsIn(p.State, headers)
	if !slices.ContainsFunc(found, func(c carried) bool { return c.at != nil }) {
		for _, c := range found {
			c.at = p.At
			f.report(c)
		}
	}
	f.send(p.State)
}

func (f *forwarding) report(c carried) {
	if c.in = nil; c.at == nil || f.reported[c] {
		return
	}
	f.reported[c] = true
	// A RoundTripper is given the request that is on its way out already.
	path := c.at.Path()
	isTransport := slices.ContainsFunc(path, func(h site.Hop) bool { return h.Func.Name.Last() == "RoundTrip" })
	switch {
	case !path.Last().Func.FirstParty || isTransport:
	case c.from == nil:
		f.Forwards = append(f.Forwards, Forward{path, c.header, c.filtered})
	case !c.filtered:
		f.inputs.Uses(c.at, c.from, inputs.AsHeaders)
	}
}

func (f *forwarding) headersOf(st *interp.State, req *memory.Value) *memory.Value {
	field := origin.Selector{Step: origin.Field, Name: "Header", Owner: sym.TypeID(request), Kind: sym.Map}
	return f.mem.Load(st.Heap, f.mem.Address(req, field))
}

func (f *forwarding) step(s *interp.Step) {
	switch in := s.Instr; in.Op {
	case code.OpNext:
		f.nextHeader(s)
	case code.OpLookup:
		s.Label(0, f.valueAt(s.Args[0], s.Args[1]))
	case code.OpUpdate:
		isOfRequest := s.Args[0].Has(func(a memory.Alt) bool { return a.IsInput() && a.Origin.Name == "Header" })
		if isOfRequest || known.IsHeaderType(s.Frame.Types.Resolve(in.Type)) {
			f.setsHeader(s.Moment(), s.Args[0], s.Args[2])
		} else {
			f.uses(s.Moment(), s.Args[2])
		}
	case code.OpCall:
		if in.Args[0] < 0 {
			f.returned(s, s.Frame.Body.Consts[^in.Args[0]])
		}
	case code.OpStore:
		if f.uses(s.Moment(), s.Args[1]); s.Args[0].IsFieldAddress() {
			field := s.Args[0].Alts[0].Path
			f.setsField(s.Moment(), field.Owner, field.Name, s.Args[1])
		}
	case code.OpStruct:
		for i, name := range in.Names {
			f.setsField(s.Moment(), in.Type, name, s.Args[i])
		}
	}
}

// returned handles the functions that return inbound headers, or copy them.
func (f *forwarding) returned(s *interp.Step, callee code.Const) {
	st := s.State
	arg := func(i int) *memory.Value { return s.Args[i+1] }
	if callee.Text == "maps:Copy" && len(callee.TypeArgs) > 0 && known.IsHeaderType(callee.TypeArgs[0]) {
		f.carry(st, arg(0), s.At(), f.credentialsIn(st, arg(1))...)
	}
	if s.Instr.Results == 0 {
		return
	}
	switch result := s.Result(0); callee.Text {
	case "maps:Clone", "net/http:Header.Clone", metadata + "MD.Copy":
		f.carry(st, result, nil, f.credentialsIn(st, arg(0))...)
	case "net/http:Request.Clone", "net/http:Request.WithContext":
		f.carry(st, f.headersOf(st, result), nil, f.credentialsIn(st, f.headersOf(st, arg(0)))...)
	case metadata + "FromIncomingContext":
		for _, a := range result.Inputs() {
			f.metadata[a.Origin] = true
		}
	}
}

func (f *forwarding) setsField(p interp.Moment, owner sym.TypeID, name string, v *memory.Value) {
	if owner.Named() == request && name == "Header" {
		f.carry(p.State, v, p.At, f.credentialsIn(p.State, v)...)
	}
}

func (f *forwarding) call(c *interp.LibraryCall) {
	switch c.Name {
	case "net/http:Header.Set", "net/http:Header.Add", metadata + "MD.Set", metadata + "MD.Append":
		f.setsHeader(c.Moment, c.Arg(0), c.Arg(2))
	case "net/http:Header.Get", "net/http:Header.Values", metadata + "MD.Get":
		c.Label(f.valueAt(c.Arg(0), c.Arg(1)))
	case "net/http:Header.Del", metadata + "MD.Delete":
		f.strip(c.State, c.Arg(0), c.Arg(1))
	case "net/http:Client.Do", "net/http:RoundTripper.RoundTrip", "net/http:Transport.RoundTrip":
		f.sendAt(c.Moment, f.headersOf(c.State, c.Arg(1)))
	case "net/http/httputil:DumpRequest", "net/http/httputil:DumpRequestOut", "net/http:Request.Write":
		f.sendAt(c.Moment, f.headersOf(c.State, c.Arg(0)))
	case "net/http:Header.Write":
		f.sendAt(c.Moment, c.Arg(0))
	case metadata + "NewOutgoingContext":
		f.sendAt(c.Moment, c.Arg(1))
	}
	if known.PartTests[c.Name] != nil {
		for test := range f.mem.KeyTests.In(f.mem.OneOf(c.Arg(0), c.Arg(1))) {
			c.Label(f.parts.Label(partTest{test, c.Name}))
		}
	}
}
