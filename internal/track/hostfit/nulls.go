package hostfit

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
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// guards keeps what the code does about maps and slices that may be nil.
type guards struct {
	lists *lists
	// tested holds the inputs, and testedAt the objects by their sites, of which the
	// code asks whether they are there or have elements.
	tested   map[*origin.Origin]bool
	testedAt map[*site.Site]bool
	// nilable holds the map and slice types that have been put in an interface.
	nilable map[sym.TypeID]bool
	// mirrors gives the inputs that an object has an element for each element of, and
	// nilWith those of a copy that is nil if they are.
	mirrors, nilWith map[*site.Site][]*origin.Origin
	// conditions holds the path condition of each store of a value that may be nil.
	conditions map[*site.Site]memory.Conditions
}

func trackGuards(t *interp.Observer, l *lists) *guards {
	g := &guards{
		lists: l, tested: map[*origin.Origin]bool{}, testedAt: map[*site.Site]bool{}, nilable: map[sym.TypeID]bool{},
		mirrors: map[*site.Site][]*origin.Origin{}, nilWith: map[*site.Site][]*origin.Origin{}, conditions: map[*site.Site]memory.Conditions{},
	}
	t.After.Listen(g.after)
	t.Leave.Listen(g.leave)
	t.Traverse.Listen(func(e *interp.Traversal) {
		if e.Purpose == interp.Clones {
			g.nilWith[e.At] = originsOf(e.Value)
		}
	})
	return g
}

func originsOf(v *memory.Value) (origins []*origin.Origin) {
	for _, a := range v.Filter(memory.Alt.IsInput).AltsOrNil() {
		origins = listset.Add(origins, a.Origin)
	}
	return origins
}

func (g *guards) after(s *interp.Step) {
	fr, in := s.Frame, s.Instr
	switch in.Op {
	case code.OpEqual:
		for i, reg := range in.Args {
			if s.Args[1-i].NonZero() == memory.False && !fr.Kind(reg).Scalar() {
				g.test(s, s.Args[i])
			}
		}
	case code.OpLen:
		if isCompared(fr.Body, in.Dst) {
			g.test(s, s.Args[0])
		}
	case code.OpLookup, code.OpAssert:
		if in.Results == 2 && fr.Used(in.Dst+1) || in.Op == code.OpAssert && in.Results == 1 {
			g.test(s, s.Result(0).Filter(func(a memory.Alt) bool { return a.IsInput() && (in.Op == code.OpLookup || a.Origin.Kind != sym.Map) }))
		}
	case code.OpBox:
		if kind := fr.Kind(in.Args[0]); isCollection(kind) {
			g.nilable[fr.Types.Resolve(in.Type)] = true
		}
	case code.OpAppend:
		if g.fill(s, s.Result(0)); s.Args[0].NonZero() == memory.False && s.Args[1].All(memory.Alt.IsInput) {
			g.nilWith[s.At()] = originsOf(s.Args[1])
		}
	case code.OpUpdate:
		g.fill(s, s.Args[0])
		fallthrough
	case code.OpStore, code.OpStruct:
		if slices.ContainsFunc(s.Args, func(v *memory.Value) bool { return v.Has(memory.Alt.IsZeroAtom) }) {
			g.conditions[s.At()] = s.State.Conditions
		}
	}
}

func isCollection(kind sym.Kind) bool { return kind == sym.Map || kind == sym.Slice }

// isCompared reports whether the length in reg is compared with a constant.
func isCompared(body *code.Body, reg code.Reg) bool {
	for in := range body.Instrs() {
		if (in.Op == code.OpEqual || in.Op == code.OpOrder) && slices.Contains(in.Args, reg) && slices.Min(in.Args) < 0 {
			return true
		}
	}
	return false
}

func (g *guards) test(s *interp.Step, v *memory.Value) {
	for _, a := range v.AltsOrNil() {
		switch {
		case a.IsInput():
			g.tested[a.Origin] = true
		case !a.IsRef() || a.Object.Site == nil:
		case a.Object.Summary && a.Object.Site.Parent == s.Frame.Scope && g.lists.rounds[s.Frame.Scope] != nil:
			// if m == nil { m = make(…) }, in the loop that fills m, leaves it nil if that never runs.
		default:
			g.testedAt[a.Object.Site] = true
		}
	}
}

// leave sees a helper return nil for an input that its caller has found to be there.
// The interpreter keeps that path if the input is one of many, as in a loop.
func (g *guards) leave(e interp.Completion) {
	if e.Func == nil {
		return
	}
	isRuledOut := func(c memory.Condition) bool {
		return c.IsEmptiness() && slices.ContainsFunc(e.State.Conditions, func(known memory.Condition) bool {
			return known.Origin == c.Origin && !known.Equal && known.Const == c.Const && (known.Length || !c.Length)
		})
	}
	for _, out := range e.Outcomes {
		for i, v := range out.Results {
			if v.NonZero() != memory.False || !slices.ContainsFunc(out.Conditions, isRuledOut) {
				continue
			}
			for _, other := range e.Outcomes {
				if i >= len(other.Results) {
					continue
				}
				for _, made := range sitesOf(other.Results[i]) {
					g.testedAt[made] = true
				}
			}
		}
	}
}

// fill notes that every round of the loop being run adds to the collection.
func (g *guards) fill(s *interp.Step, collection *memory.Value) {
	r := g.lists.rounds[s.Frame.Scope]
	if r == nil || canSkip(s.Frame, r.head, s.Instr) {
		return
	}
	for _, made := range sitesOf(collection) {
		g.mirrors[made] = originsOf(r.over)
	}
}

// canSkip reports whether a loop can come round without having run the instruction.
// A type assertion is taken to hold: it sorts out what is malformed.
func canSkip(fr *interp.Frame, head int, instr *code.Instr) bool {
	blocks := fr.Body.Blocks
	for queue, i := []int{blocks[head].Edges[0].To}, 0; i < len(queue); i++ {
		block := &blocks[queue[i]]
		if queue[i] == head {
			return true
		}
		if holds(block, instr) || queue[i] == blocks[head].Edges[1].To {
			continue
		}
		edges := block.Edges
		if last := block.Instrs[len(block.Instrs)-1]; last.Op == code.OpBranch && len(last.Args) == 1 && fr.DefBy(last.Args[0], code.OpAssert) != nil {
			edges = edges[:1]
		}
		for _, edge := range edges {
			queue = listset.Add(queue, edge.To)
		}
	}
	return false
}

func holds(block *code.Block, instr *code.Instr) bool {
	for i := range block.Instrs {
		if &block.Instrs[i] == instr {
			return true
		}
	}
	return false
}

// isFilled reports whether the object has elements wherever it is stored at a site.
func (g *guards) isFilled(made, stored *site.Site) bool {
	return slices.ContainsFunc(g.conditions[stored], func(c memory.Condition) bool {
		return !c.Equal && c.Const.Kind == memory.Zero && slices.Contains(g.mirrors[made], c.Origin)
	})
}

// null suspects a place that shows nil as null, and may hold a nil map or slice.
func (in *inspection) null(p place) {
	if !p.showsNil {
		return
	}
	g, made := in.guards, sitesOf(p.value)
	for _, a := range p.value.AltsOrNil() {
		switch {
		case a.Has(memory.Stale | memory.OtherKey | memory.NonZero):
		case isAsGiven(a) && (a.Copied == nil || p.kind != sym.Struct):
			in.nullFrom(a.Origin, p)
		case a.IsRef():
			for _, o := range g.nilWith[a.Object.Site] {
				in.nullFrom(o, p)
			}
		case a.IsZeroAtom() && (isCollection(p.kind) || a.InInterface() && g.nilable[a.Dynamic.ID]):
			in.suspect(Fault{Kind: Null, At: p.at, Place: p.name, Tool: p.tool, Schema: p.schema}, func() bool {
				return slices.ContainsFunc(made, func(at *site.Site) bool { return g.testedAt[at] || g.isFilled(at, p.at) })
			})
		}
	}
}

// isAsGiven reports whether a is an input that is nil if the caller gave nil or nothing. A nil
// schema comes back from JSON as nil, but empty text does not decode.
func isAsGiven(a memory.Alt) bool {
	return a.IsInput() && (a.Copied == nil || a.Origin.Step == origin.Key || handle.IsMember(a.Origin) && a.Origin.Kind != sym.Bytes)
}

// nilInInterface suspects a field of type any that is given a pointer or a map. If that is
// nil, the interface is not, and so omitempty lets it go out as null.
func (in *inspection) nilInInterface(p place) {
	for _, a := range p.value.AltsOrNil() {
		if p.isEncoded && isAsGiven(a) && a.InInterface() && !a.Has(memory.NonZero) && (a.Origin.Step == origin.Key || a.Origin.Kind != sym.Interface && !a.Has(memory.Stale)) {
			in.nullFrom(a.Origin, p)
		}
	}
	if isNil := func(a memory.Alt) bool { return a.IsZeroAtom() && a.InInterface() }; p.isEncoded && !p.showsNil && p.value.Has(isNil) {
		p.showsNil, p.value = true, p.value.Filter(func(a memory.Alt) bool { return isNil(a) || a.IsRef() })
		in.null(p)
	}
}

// nullFrom suspects a place that is nil if the input is.
func (in *inspection) nullFrom(o *origin.Origin, p place) {
	// A reply has a schema, but a member that goes out as the properties is only a part of that.
	isTable := standard.Keyword(p.name) == "properties" && handle.IsMember(o) && o.Kind == sym.Map && in.Request.Artifact == ""
	if !isOptional(o, in.Request.Artifact) && !isTable || o.Step == origin.Key && p.inMap && (p.inCopy || o.Selected == nil) {
		return
	}
	g := in.guards
	in.suspect(Fault{Kind: Null, At: p.at, Place: p.name, Input: o, Tool: p.tool, Schema: p.schema}, func() bool {
		return g.tested[o] || slices.ContainsFunc(sitesOf(p.value), func(at *site.Site) bool { return g.testedAt[at] && g.nilWith[at] != nil })
	})
}

// isOptional reports whether o is a part of a handle that is nil in some valid tool.
func isOptional(o *origin.Origin, artifact sym.TypeID) bool {
	canBeNil := o.Step == origin.Key || isCollection(o.Kind) || o.Kind == sym.Pointer || o.Kind == sym.Bytes
	if o.Handle == nil || o == o.Handle || !canBeNil {
		return false
	}
	switch standard.MemberOf(o.Name) {
	case standard.InputSchema:
		return !o.FromCall && artifact == "" // MCP demands one of a reply, and the standard of a handle
	case standard.Description, standard.OutputSchema:
		return o.Parent == o.Handle || handle.IsKeywordEntry(o)
	}
	return o.Step == origin.Key || o.Step != origin.Element && standard.Keyword(o.Name) != ""
}
