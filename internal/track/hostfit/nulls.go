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

// guards keeps the tests by which the code rules out a nil map, slice or pointer. A test counts
// wherever it is, unless a path that has found the nil goes on to use it:
//
//	if s.Required == nil { log.Print("none required") }
//	out["required"] = s.Required
type guards struct {
	lists *lists
	// tested holds the inputs, and testedAt the objects by their sites, of which the
	// code asks whether they are there or have elements.
	tested   map[*origin.Origin]bool
	testedAt map[*site.Site]bool
	// foundNil is on a path that has found an input to be nil or empty, and reaches gives the
	// inputs with which such a path has come to a site.
	foundNil *memory.Family[*origin.Origin]
	reaches  map[*site.Site][]*origin.Origin
	// nilable holds the map and slice types that have been put in an interface.
	nilable map[sym.TypeID]bool
	// mirrors gives, for a collection, the inputs for each of whose elements it has one.
	// nilWith gives, for a copy such as slices.Clone(x), the inputs that make it nil if they are.
	mirrors, nilWith map[*site.Site][]*origin.Origin
	// madeUnder gives, for a map that is made where an input lacks some entry, the tests that lead there.
	madeUnder map[*site.Site]tests
	// conditions holds the path condition of each store of a value that may be nil.
	conditions map[*site.Site]memory.Conditions
}

// tests is what a path has come through. Neither list has it all: a tool's description has
// no guards, and a test that is not against a constant leaves no condition.
type tests struct {
	guards     []interp.Guard
	conditions memory.Conditions
}

func trackGuards(t *interp.Observer, l *lists) *guards {
	g := &guards{
		lists: l, tested: map[*origin.Origin]bool{}, testedAt: map[*site.Site]bool{}, nilable: map[sym.TypeID]bool{},
		mirrors: map[*site.Site][]*origin.Origin{}, nilWith: map[*site.Site][]*origin.Origin{}, conditions: map[*site.Site]memory.Conditions{},
		madeUnder: map[*site.Site]tests{}, reaches: map[*site.Site][]*origin.Origin{},
		foundNil: memory.NewFamily[*origin.Origin](t.Mem.Labeler, "found nil", memory.PerRound),
	}
	t.Take.Listen(func(e interp.Take) {
		for _, c := range e.State.Conditions {
			if c.IsEmptiness() && c.Origin.Handle != nil && !slices.Contains(e.Before, c) {
				e.State.Label(g.foundNil.Label(c.Origin))
			}
		}
	})
	t.After.Listen(g.after)
	t.Leave.Listen(g.leave)
	t.Traverse.Listen(func(e *interp.Traversal) {
		if e.Purpose == interp.Clones {
			g.nilWith[e.At] = slices.DeleteFunc(e.Value.Origins(), func(o *origin.Origin) bool {
				return g.tested[o] && len(e.Value.Alts) > 1 || g.isReplaced(e.State, o, e.Value)
			})
		}
	})
	return g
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
		comparesWithConstant := func(test *code.Instr) bool {
			return (test.Op == code.OpEqual || test.Op == code.OpOrder) && slices.Contains(test.Args, in.Dst) && slices.Min(test.Args) < 0
		}
		if fr.Body.Find(comparesWithConstant) != nil {
			g.test(s, s.Args[0])
		}
	case code.OpLookup, code.OpAssert:
		if panicsIfNot := in.Op == code.OpAssert && in.Results == 1; panicsIfNot || in.Results == 2 && fr.Used(in.Dst+1) {
			g.test(s, s.Result(0).Filter(func(a memory.Alt) bool { return a.IsInput() && (in.Op == code.OpLookup || a.Origin.Kind != sym.Map) }))
		}
	case code.OpMakeMap:
		if slices.ContainsFunc(s.State.Conditions, func(c memory.Condition) bool { return c.IsEmptiness() && c.Origin.Step == origin.Key }) {
			g.madeUnder[s.At()] = tests{s.State.Guards, s.State.Conditions}
		}
	case code.OpBox:
		if kind := fr.Kind(in.Args[0]); isCollection(kind) {
			g.nilable[fr.Types.Resolve(in.Type)] = true
		}
	case code.OpAppend:
		if g.fill(s, s.Result(0)); s.Args[0].NonZero() == memory.False && s.Args[1].All(memory.Alt.IsInput) {
			g.nilWith[s.At()] = s.Args[1].Origins()
		}
	case code.OpUpdate:
		g.fill(s, s.Args[0])
		fallthrough
	case code.OpStore, code.OpStruct:
		g.reach(s.At(), s.State)
		if slices.ContainsFunc(s.Args, func(v *memory.Value) bool { return v.Has(memory.Alt.IsZeroAtom) }) {
			g.conditions[s.At()] = s.State.Conditions
		}
	}
}

// reach notes that a path has come to the site.
func (g *guards) reach(at *site.Site, st *interp.State) {
	for o := range g.foundNil.In(st.Labels) {
		if !saysSet(st.Conditions, o) {
			g.reaches[at] = listset.Add(g.reaches[at], o)
		}
	}
}

// rulesOut reports whether a test keeps a nil o out of v at the site. If v may be something
// else, that is taken for what replaces the nil.
func (g *guards) rulesOut(o *origin.Origin, v *memory.Value, at *site.Site) bool {
	return g.tested[o] && (len(v.AltsOrNil()) > 1 || !slices.Contains(g.reaches[at], o))
}

// saysSet reports whether the conditions show o, or a part of it, to be other than nil or empty.
func saysSet(conditions memory.Conditions, o *origin.Origin) bool {
	return slices.ContainsFunc(conditions, func(c memory.Condition) bool {
		return c.Origin.Below(o) && c.Equal != (c.Const.Kind == memory.Zero)
	})
}

// isReplaced reports whether v is the map o only where that has an entry, and so is not nil:
//
//	if schema["properties"] == nil { schema = map[string]any{…} }
//
// If the replacement also depends on another test, a nil map can get past it.
func (g *guards) isReplaced(st *interp.State, o *origin.Origin, v *memory.Value) bool {
	return slices.ContainsFunc(sitesOf(v), func(made *site.Site) bool {
		under := g.madeUnder[made]
		own := slices.DeleteFunc(slices.Clone(under.guards), func(test interp.Guard) bool { return slices.Contains(st.Guards, test) })
		isOther := func(c memory.Condition) bool { return c.Origin.Parent != o && !slices.Contains(st.Conditions, c) }
		return len(own) == 1 && own[0].Origin.Parent == o && !slices.ContainsFunc(under.conditions, isOther)
	})
}

func isCollection(kind sym.Kind) bool { return kind == sym.Map || kind == sym.Slice }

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

// leave discounts a helper's return of nil for an input that its caller has found to be there:
//
//	if len(p.Required) > 0 { out.Required = names(p.Required) }
//
// The interpreter cannot rule that path out if p stands for many values, as in a loop.
func (g *guards) leave(e interp.Completion) {
	isRuledOut := func(c memory.Condition) bool {
		return c.IsEmptiness() && slices.ContainsFunc(e.State.Conditions, func(known memory.Condition) bool {
			isOpposite := known.Origin == c.Origin && known.Const == c.Const && !known.Equal
			return isOpposite && (known.Length || !c.Length) // what has elements is not nil
		})
	}
	givesNil := func(out interp.Outcome) bool {
		return len(out.Results) > 0 && out.Results[0].NonZero() == memory.False && slices.ContainsFunc(out.Conditions, isRuledOut)
	}
	if e.Func == nil || !slices.ContainsFunc(e.Outcomes, givesNil) {
		return
	}
	for _, out := range e.Outcomes {
		for _, made := range sitesOf(out.Results[:min(1, len(out.Results))]...) {
			g.testedAt[made] = true
		}
	}
}

// fill notes that the collection gets an element in every round of the loop, and so has some
// if the loop's operand has.
func (g *guards) fill(s *interp.Step, collection *memory.Value) {
	r := g.lists.rounds[s.Frame.Scope]
	if r == nil || canSkip(s.Frame, r.head, s.Instr) {
		return
	}
	for _, made := range sitesOf(collection) {
		g.mirrors[made] = r.over.Origins()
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

// null suspects a place that shows nil as null, and may hold a nil map or slice.
func (in *inspection) null(p place) {
	if !p.showsNil {
		return
	}
	g, made := in.guards, sitesOf(p.value)
	for _, a := range p.value.AltsOrNil() {
		isNilable := isCollection(p.kind) || p.kind == sym.Bytes || a.InInterface() && g.nilable[a.Dynamic.ID]
		switch {
		case a.Has(memory.Stale | memory.OtherKey | memory.NonZero):
		case isAsGiven(a) && (a.Copied == nil || p.kind != sym.Struct):
			in.nullFrom(a.Origin, p)
		case a.IsRef():
			for _, o := range g.nilWith[a.Object.Site] {
				in.nullFrom(o, p)
			}
		case a.IsZeroAtom() && isNilable:
			in.suspect(Fault{Kind: Null, At: p.at, Place: p.name, Tool: p.tool, Schema: p.schema}, func() bool {
				// A collection has elements if it mirrors an input that has.
				isSet := func(o *origin.Origin) bool { return saysSet(g.conditions[p.at], o) }
				return slices.ContainsFunc(made, func(at *site.Site) bool { return g.testedAt[at] || slices.ContainsFunc(g.mirrors[at], isSet) })
			})
		}
	}
}

// isAsGiven reports whether a is an input that is nil if the caller gave nil or nothing. A nil
// schema comes back from JSON as nil, but empty text does not decode.
func isAsGiven(a memory.Alt) bool {
	isEncodedMember := a.IsInput() && handle.IsMember(a.Origin) && a.Origin.Kind != sym.Bytes
	isEntry := a.IsInput() && a.Origin.Step == origin.Key
	return a.IsOriginal() || isEntry || isEncodedMember
}

// hiddenNil suspects a field that is given a pointer or a map in an interface, or encoded as text.
// If that is nil, the field is not, and so omitempty lets it go out as null.
func (in *inspection) hiddenNil(p place) {
	for _, a := range p.value.AltsOrNil() {
		if !isAsGiven(a) || a.Has(memory.NonZero) {
			continue
		}
		isBoxedHere := a.Origin.Step == origin.Key || a.Origin.Kind != sym.Interface && !a.Has(memory.Stale)
		isCopy := a.Copied != nil && handle.IsWhole(a.Origin)
		isText := isCopy && p.kind.IsText() && !a.Origin.Kind.IsText()
		if isText || isBoxedHere && a.InInterface() && p.isEncoded {
			in.nullFrom(a.Origin, p)
		}
	}
	isNil := func(a memory.Alt) bool { return a.InInterface() && (a.IsZeroAtom() || a.Has(memory.MaybeNil)) }
	if p.isEncoded && !p.showsNil && p.value.Has(isNil) {
		p.showsNil, p.value = true, p.value.Filter(func(a memory.Alt) bool { return isNil(a) || a.IsRef() })
		in.null(p)
	}
}

// nullFrom suspects a place that is nil if the input is.
func (in *inspection) nullFrom(o *origin.Origin, p place) {
	// A reply has a schema, but a member that goes out as the properties is only a part of that.
	isOfBridge := in.Request.Artifact == "" && handle.IsMember(o)
	isTable := isOfBridge && standard.Keyword(p.name) == "properties" && o.Kind == sym.Map
	// A copy of a map has an entry only if the original does.
	isCopied := p.inMap && (p.inCopy || o.Selected == nil)
	isOnlyCopied := o.Step == origin.Key && isCopied
	if isOnlyCopied || !isOptional(o, in.Request.Artifact) && !isTable {
		return
	}
	g := in.guards
	in.suspect(Fault{Kind: Null, At: p.at, Place: p.name, Input: o, Tool: p.tool, Schema: p.schema}, func() bool {
		return g.rulesOut(o, p.value, p.at) || slices.ContainsFunc(sitesOf(p.value), func(at *site.Site) bool { return g.testedAt[at] && g.nilWith[at] != nil })
	})
}

// isOptional reports whether o is a part of a handle that is nil in some valid tool.
func isOptional(o *origin.Origin, artifact sym.TypeID) bool {
	canBeNil := o.Step == origin.Key || slices.Contains([]sym.Kind{sym.Map, sym.Slice, sym.Pointer, sym.Bytes}, o.Kind)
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
