// Package hostfit tracks what makes a host refuse a tool, or keeps it from caching
// one: lists in the order of a map, nil that is encoded as null, assertions that
// can panic, upper-case type names, and two fields for one schema.
//
// It looks for evidence, and proves nothing. Much of what the code does about a fault, such
// as sorting a list, counts whenever it does so. That is why most of the state here is not
// kept by path, and why nothing is decided until the trace has ended.
package hostfit

import (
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
	"github.com/adaptlint/adaptlint/internal/track/forms"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// A Kind is a kind of fault.
type Kind uint8

// The kinds, with what a [Fault] of each says.
const (
	// The order of a map decides that of required, the properties or the tools. At is the
	// statement that collects the list, or fills the ordered map.
	RequiredOrder Kind = iota
	PropertyOrder
	ToolOrder
	// Null is at the store of Input, or of a nil of the code's own, in Place.
	Null
	// Bare is at the making of a schema without properties. Place is "type" if it has one.
	Bare
	// Lacking and OtherForm are at Input.(Type), which panics if a valid tool lacks the
	// keyword Place, or has it in another form.
	Lacking
	OtherForm
	// NilPointer is at a dereference of Input, and NilMap at a write to a clone of it.
	NilPointer
	NilMap
	// Document is at the making of a Bedrock document from a value of Type.
	Document
	// UpperCase is at the store in Place of a schema of Type.
	UpperCase
	// Rivals is at the store in Place, a field of Type, although Rival is set too.
	Rivals
)

// IsOrder reports whether it is about the order of a map.
func (k Kind) IsOrder() bool { return k <= ToolOrder }

// A Fault is one reason for a host to refuse a tool, or not to cache it.
type Fault struct {
	Kind         Kind
	At           *site.Site
	Place, Rival string
	Input        *origin.Origin
	Type         sym.TypeID
	// Tool and Schema give the tool that a null is in, if that is a struct, and its field or key for the schema.
	Tool   *code.Type
	Schema string
	// IsUnclear is set if it may well be that no tool gets that far, as when the code tests
	// Input, but not evidently on the way to the fault.
	IsUnclear bool
}

// A Result is what the tracker saw.
type Result struct {
	Faults []Fault
	// Averted lists the instructions that would be at fault but for what the code does
	// elsewhere, such as sorting the list or testing for nil.
	Averted []*code.Instr
}

// A suspect is a fault that the rest of the trace may yet clear, by sorting the list, say.
// remedied is asked once the trace has ended.
type suspect struct {
	Fault
	remedied func() bool // nil if there can be none
}

type tracker struct {
	*Result
	*interp.Observer
	lists    *lists
	guards   *guards
	dialects *dialects
	panics   *panics

	// A bridge's artifact is read from the heap at the end of the trace, which also joins the
	// paths that gave up half way. So a suspect in it counts only if it is also in leaving:
	// the faults of the tools as they were when they escaped.
	inArtifact []suspect
	leaving    map[Fault]bool
	// direct holds the suspects that need no such second look.
	direct []suspect
	// encodings gives the faults of the value that is encoded at a site, and encodedAt the
	// sites that have given an input as their result.
	encodings map[*site.Site][]suspect
	encodedAt map[*origin.Origin][]*site.Site
}

// Track returns the result, which the run fills in.
func Track(t *interp.Observer, asserted *forms.Result) *Result {
	k := &tracker{Result: new(Result), Observer: t, leaving: map[Fault]bool{}, encodings: map[*site.Site][]suspect{}, encodedAt: map[*origin.Origin][]*site.Site{}}
	k.lists = trackLists(t)
	k.guards, k.dialects = trackGuards(t, k.lists), trackDialects(t)
	k.panics = trackPanics(t, k.guards, asserted)
	t.Escape.Listen(k.escape)
	t.Traverse.Listen(k.encode)
	t.After.Listen(k.encoded)
	t.After.Listen(k.placeholder)
	t.Call.Listen(k.document)
	t.End.Listen(k.end)
	return k.Result
}

func (k *tracker) escape(e *interp.Escape) {
	for _, v := range e.Reached {
		if e.Sink == interp.ToLog || v.Record == nil {
			continue
		}
		in := k.inspect(e.State.Heap)
		in.tool(v.Value)
		for _, s := range in.found {
			k.leaving[s.Fault] = true
		}
	}
	if e.Artifact != nil {
		in := k.inspect(e.State.Heap)
		k.Mem.Walk(e.State.Heap, []*memory.Value{e.Artifact}, in.tool)
		k.inArtifact = append(k.inArtifact, in.found...)
	}
}

// encode inspects a value before json.Marshal turns it into text. Its faults are kept until
// that text turns up in a tool, which shows that it was a schema.
func (k *tracker) encode(e *interp.Traversal) {
	if e.Purpose != interp.Encodes {
		return
	}
	for _, o := range e.Value.Filter(func(a memory.Alt) bool { return a.Has(memory.NonZero) }).Origins() {
		k.guards.tested[o] = true // the copy does not show that
	}
	k.guards.reach(e.At, e.State)
	k.toolLists(e.State.Heap, e.Value)
	in := k.inspect(e.State.Heap)
	in.schema(e.Value, place{at: e.At})
	in.bare(e.Value, e.At)
	// Whether an input is nil is judged where its text ends up.
	in.null(place{value: e.Value.Filter(func(a memory.Alt) bool { return !a.IsInput() }), at: e.At, showsNil: true})
	// The last visit knows most of the value, but it may be an earlier path that brings nil.
	isNil := func(s suspect) bool { return s.Kind == Null && s.At == e.At }
	if i := slices.IndexFunc(k.encodings[e.At], isNil); i >= 0 && !slices.ContainsFunc(in.found, isNil) {
		in.found = append(in.found, k.encodings[e.At][i])
	}
	k.encodings[e.At] = in.found
}

func (k *tracker) encoded(s *interp.Step) {
	if s.Instr.Op.TransfersControl() && s.Instr.Results > 0 && k.encodings[s.At()] != nil {
		for _, o := range s.Result(0).Origins() {
			k.encodedAt[o] = listset.Add(k.encodedAt[o], s.At())
		}
	}
}

// toolLists suspects the order of each list of tools that the roots reach.
func (k *tracker) toolLists(h memory.Heap, roots ...*memory.Value) {
	if len(k.lists.collected) == 0 {
		return
	}
	in := k.inspect(h)
	k.Mem.Walk(h, roots, in.toolList)
	k.direct = append(k.direct, in.found...)
}

func (k *tracker) end(final *interp.Final) {
	k.toolLists(final.Heap, final.Visible()...)
	confirmed := slices.DeleteFunc(k.inArtifact, func(s suspect) bool { return !k.leaving[s.Fault] })
	for _, s := range slices.Concat(k.panics.suspects, confirmed, k.direct) {
		panicsFirst := func(f Fault) bool { return f.Kind == NilMap && f.Input != nil && f.Input == s.Input }
		switch {
		case s.Kind == Null && slices.ContainsFunc(k.Faults, panicsFirst):
		case s.remedied != nil && s.remedied():
			k.Averted = append(k.Averted, s.At.Instr)
		case s.At.FirstParty() || s.Kind.IsOrder(): // the caller of a dependency's getter can sort what that returns
			s.IsUnclear = s.IsUnclear || s.Kind == Null && k.guards.tested[s.Input]
			k.Faults = listset.Add(k.Faults, s.Fault)
		}
	}
	for list, statement := range k.lists.collected {
		if k.lists.sorted[list] {
			k.Averted = append(k.Averted, statement.Instr)
		}
	}
}

// placeholder suspects an object without properties that stands in for an absent schema:
//
//	if t.Schema == nil { params = map[string]any{"type": "object"} }
func (k *tracker) placeholder(s *interp.Step) {
	guards := s.State.Guards
	setsObject := s.Instr.Op == code.OpUpdate && slices.Equal(s.Args[2].Texts(), []string{"object"})
	if len(guards) == 0 || !setsObject || s.Frame.DefBy(s.Instr.Args[0], code.OpMakeMap) == nil {
		return
	}
	setsMore := func(in *code.Instr) bool {
		return in != s.Instr && in.Op == code.OpUpdate && in.Args[0] == s.Instr.Args[0]
	}
	if o := guards[len(guards)-1].Origin; handle.IsMember(o) && handle.IsInputSchema(o) && s.Frame.Body.Find(setsMore) == nil {
		k.direct = append(k.direct, suspect{Fault: Fault{Kind: Bare, At: s.At(), Place: "type"}})
	}
}

// document suspects what goes into a Bedrock document. Its encoder is not JSON's: it writes
// raw JSON as a list of numbers, and a struct under Go's names for the fields.
func (k *tracker) document(e *interp.Invocation) {
	if !e.HasCode() || !known.MakesDocument(e.Name) {
		return
	}
	k.Mem.Walk(e.State.Heap, e.Args, func(v *memory.Value) {
		for _, a := range v.Filter(memory.Alt.InInterface).AltsOrNil() {
			t := k.Mem.TypeOf(a.Dynamic.ID)
			isTagged := t != nil && len(t.Keywords) > 0 && slices.ContainsFunc(t.Fields, func(f code.Field) bool { return f.JSON != "" && !strings.Contains(f.Tag, "document:") })
			if isTagged || known.IsRawJSON(a.Dynamic.ID) {
				k.direct = append(k.direct, suspect{Fault: Fault{Kind: Document, At: e.At, Type: a.Dynamic.ID}})
			}
		}
	})
}
