package hostfit

import (
	"iter"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// lists finds the lists whose order is that of a map. It knows a list by the site that allocates it.
//
//	for name := range props { required = append(required, name) } // collected
//	names := slices.Clone(required)                               // follows
//	slices.Sort(names)                                            // sorted
type lists struct {
	mem *memory.Space
	// collected gives the statement that adds to the list in each round of a range
	// over a map.
	collected map[*site.Site]*site.Site
	// follows gives the lists whose order the list takes over.
	follows map[*site.Site][]*site.Site
	sorted  map[*site.Site]bool

	rounds map[*site.Site]*round
	// pinned is the round, of a range over a map, that the path has found to be the
	// one for a certain key. What only that round adds is in no doubtful order.
	pinned interp.Slot[*round]
}

// A round is one run of the body of a loop that ranges.
type round struct {
	at        *site.Site
	head      int // the block
	over, key *memory.Value
	isMap     bool
	// appended lists the appends that have run in it. One that runs again, in an inner
	// loop, is in repeated.
	appended, repeated []*code.Instr
}

func trackLists(t *interp.Observer) *lists {
	l := &lists{
		mem: t.Mem, collected: map[*site.Site]*site.Site{}, follows: map[*site.Site][]*site.Site{},
		sorted: map[*site.Site]bool{}, rounds: map[*site.Site]*round{},
	}
	l.pinned = interp.NewSlot(t, interp.Lattice[*round]{
		Join: func(a, b *round) (*round, bool) {
			if a == b {
				return a, false
			}
			return nil, a != nil
		},
		Resume: func(caller, _ *round, _ *site.Site) *round { return caller },
	})
	t.Round.Listen(func(e interp.Round) {
		if e.Begins != nil {
			l.begin(e)
			return
		}
		for r := range l.around(e.Site.Parent) {
			r.repeated = r.appended
		}
	})
	t.After.Listen(l.after)
	t.Assume.Listen(l.assume)
	t.Traverse.Listen(func(e *interp.Traversal) {
		if e.Purpose == interp.Clones {
			l.follow(e.At, e.Value)
		}
	})
	t.Library.Listen(func(c *interp.LibraryCall) { l.call(c.CallSite) })
	t.Call.Listen(func(c *interp.Invocation) {
		if c.How == interp.Summarised {
			l.call(c.CallSite)
		}
		l.set(c)
	})
	t.Leave.Listen(l.leave)
	return l
}

// around returns the rounds that a site is in, innermost first.
func (l *lists) around(at *site.Site) iter.Seq[*round] {
	return func(yield func(*round) bool) {
		for ; at != nil; at = at.Parent {
			if r := l.rounds[at]; r != nil && !yield(r) {
				return
			}
		}
	}
}

// mapRound returns the innermost round of a range over a map that a site is in, or nil.
func (l *lists) mapRound(at *site.Site) *round {
	for r := range l.around(at) {
		if r.isMap {
			return r
		}
	}
	return nil
}

func (r *round) sameLoop(other *round) bool {
	return other != nil && r.at.Parent == other.at.Parent && r.at.Instr == other.at.Instr
}

func (l *lists) begin(e interp.Round) {
	fr, head := e.Begins.Frame, e.Begins.Head
	r := l.rounds[e.Site]
	if r == nil {
		r = &round{at: e.Site, head: head, isMap: fr.Kind(fr.Body.Blocks[head].Over) == sym.Map}
		l.rounds[e.Site] = r
	}
	r.over, r.appended, r.repeated = e.Begins.Over, nil, nil
	if r.sameLoop(l.pinned.Get(e.Env)) {
		l.pinned.Set(e.Env, nil)
	}
}

// set sees an entry being added to an ordered map that was made before the loop.
func (l *lists) set(e *interp.Invocation) {
	if !e.HasCode() || !known.AddsInOrder(e.Name) {
		return
	}
	for r := range l.around(e.At) {
		l.fill(e.Arg(0), r, e.At)
		return
	}
}

// fill notes that a statement adds to the list in each round of a loop. A list that is made
// within the round gets no order from that.
func (l *lists) fill(list *memory.Value, r *round, statement *site.Site) {
	for _, made := range sitesOf(list) {
		switch {
		case made.Within(r.at):
		case r.isMap:
			l.collected[made] = statement
		default:
			l.follow(made, r.over)
		}
	}
}

func (l *lists) after(s *interp.Step) {
	switch s.Instr.Op {
	case code.OpNext:
		if r := l.rounds[s.Frame.Scope]; r != nil && r.head == s.Instr.N {
			r.key = s.Result(1)
		}
	case code.OpAppend:
		l.append(s)
	case code.OpIndexAddr:
		l.index(s)
	case code.OpStore:
		l.swap(s)
	}
}

// assume notes that the path has picked one entry of the map, as with if name == "search".
func (l *lists) assume(a interp.Assumption) {
	if a.Kind != interp.AreEqual && (a.Kind != interp.IsConstant || !a.Y.Has(memory.Alt.IsText)) {
		return
	}
	r := l.mapRound(a.Frame.Scope)
	identifies := func(x memory.Alt) bool {
		return x.IsInput() && (r.key.HasAtom(x.Atom) || standard.MemberOf(x.Origin.Name) == standard.Name)
	}
	if r != nil && (a.X.Has(identifies) || a.Y.Has(identifies)) {
		l.pinned.Set(&a.State.Env, r)
	}
}

func (l *lists) append(s *interp.Step) {
	at := s.At()
	l.follow(at, s.Args[0], s.Args[1])
	for r := range l.around(at) {
		if !r.isMap && l.outlives(r, s) {
			l.follow(at, r.over)
		}
		isInMapOrder := r.isMap && l.mapRound(at) == r && l.pinned.Get(&s.State.Env) != r
		if isInMapOrder && l.outlives(r, s) {
			l.collected[at] = at
		}
		r.appended = listset.Add(r.appended, s.Instr)
	}
}

// outlives reports whether an append is given what it returned in an earlier round,
// and so is building one list in all of them, rather than one list in each.
func (l *lists) outlives(r *round, s *interp.Step) bool {
	return s.Args[0].Has(func(a memory.Alt) bool {
		if !a.IsRef() || a.Object.Site == nil || a.Object.Site.Instr != s.Instr {
			return false
		}
		for made := range l.around(a.Object.Site) {
			if r.sameLoop(made) {
				return made != r || a.Object.Summary && !slices.Contains(r.repeated, s.Instr)
			}
		}
		return false
	})
}

// index sees list[i] being filled in a loop whose rounds i counts.
func (l *lists) index(s *interp.Step) {
	r := l.rounds[s.Frame.Scope]
	if r == nil {
		return
	}
	head, i := &s.Frame.Body.Blocks[r.head], s.Instr.Args[1]
	countsRounds := slices.Contains(head.Phis, i) || !r.isMap && i == head.Key
	if countsRounds && isStoredTo(s.Frame.Body, s.Instr.Dst) {
		l.fill(s.Args[0], r, s.At())
	}
}

// isStoredTo reports whether the body stores to the address in reg, or to a field there.
func isStoredTo(body *code.Body, reg code.Reg) bool {
	return body.Find(func(in *code.Instr) bool {
		usesIt := len(in.Args) > 0 && in.Args[0] == reg
		return usesIt && (in.Op == code.OpStore || in.Op == code.OpFieldAddr && isStoredTo(body, in.Dst))
	}) != nil
}

// swap takes list[i] = list[j] for a part of a sort that is written out.
func (l *lists) swap(s *interp.Step) {
	fr := s.Frame
	load, to := fr.DefBy(s.Instr.Args[1], code.OpLoad), fr.DefBy(s.Instr.Args[0], code.OpIndexAddr)
	if load == nil || to == nil {
		return
	}
	if from := fr.DefBy(load.Args[0], code.OpIndexAddr); from != nil && from.Args[0] == to.Args[0] {
		l.sort(fr.Value(s.State, to.Args[0]))
	}
}

func (l *lists) follow(list *site.Site, sources ...*memory.Value) {
	l.follows[list], _ = listset.Union(l.follows[list], sitesOf(sources...))
}

func sorts(name sym.Name) bool {
	if name.Package() == "sort" {
		return !slices.ContainsFunc(sym.Words(name.Last()), func(word string) bool { return word == "sorted" || word == "search" || word == "find" })
	}
	words := sym.Words(name.Last())
	return slices.Contains(words, "sort") || len(words) > 0 && words[0] == "sorted"
}

// call handles a call whose code is not followed.
func (l *lists) call(c interp.CallSite) {
	if !sorts(c.Name) {
		return
	}
	l.sort(c.Arg(0))
	// A sort.Interface may be a struct around the list.
	if r := l.mem.Load(c.State.Heap, c.Arg(0).Filter(memory.Alt.IsRef)).RecordOrNil(); r != nil {
		for _, field := range r.Cells {
			l.sort(field.Value)
		}
	}
}

// leave handles slices.Sorted and its kin, and the sorts of dependencies.
func (l *lists) leave(e interp.Completion) {
	if e.Func == nil || e.Func.FirstParty || !sorts(e.Name) {
		return
	}
	l.call(e.CallSite)
	for _, out := range e.Outcomes {
		l.sort(out.Results...)
	}
}

func (l *lists) sort(values ...*memory.Value) {
	for _, made := range sitesOf(values...) {
		l.sorted[made] = true
	}
}

// collectedAt returns the statements from which a list has the order of a map.
func (l *lists) collectedAt(list *site.Site) (statements []*site.Site) {
	for queue, i := []*site.Site{list}, 0; i < len(queue) && len(l.collected) > 0; i++ {
		if l.sorted[queue[i]] {
			continue
		}
		if statement := l.collected[queue[i]]; statement != nil {
			statements = append(statements, statement)
		}
		queue, _ = listset.Union(queue, l.follows[queue[i]])
	}
	return statements
}

func (l *lists) mayBeInMapOrder(a memory.Alt) bool {
	return a.IsRef() && a.Object.Site != nil && len(l.collectedAt(a.Object.Site)) > 0
}
