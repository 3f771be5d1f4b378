package keywords

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// A loopTracker follows the loops over the keys of a schema.
type loopTracker struct {
	tracker
	visit interp.Slot[visit]
	// lastTest is where a key was last tested.
	lastTest *site.Site
	// copies lists where an entry is stored under the key of a loop, by schema.
	copies map[*memory.Origin][]*site.Site
	// anyKey holds the schemas of which a key or value is used without being named,
	// and refusals lists where errors are made. Either sees to the unlisted keywords.
	anyKey   map[*memory.Origin]bool
	refusals []*site.Site
}

// A visit is what a path knows of the entry that its round of a loop is at.
type visit struct {
	// named is the test that found the key to be a keyword of schema. It is nil once
	// the value has been used.
	named  *site.Site
	schema *memory.Origin
	// notIn lists the keys of a set that the last test did not find it in.
	notIn []string
}

func (a visit) join(b visit) (joined visit, changed bool) {
	joined = a
	if a.named == nil {
		joined.named, joined.schema = b.named, b.schema
	}
	if b.notIn == nil {
		joined.notIn = nil
	}
	return joined, joined.named != a.named || len(joined.notIn) != len(a.notIn)
}

func trackLoops(t *trace.Tracer, shared tracker) *loopTracker {
	k := &loopTracker{tracker: shared, copies: map[*memory.Origin][]*site.Site{}, anyKey: map[*memory.Origin]bool{}}
	k.visit = interp.NewSlot(t.Interpreter, interp.Lattice[visit]{
		Join:   visit.join,
		Apart:  func(a, b visit) bool { return (a.named == nil) != (b.named == nil) },
		Resume: func(caller, _ visit, _ *site.Site) visit { return caller },
	})
	t.Events.Test.Listen(k.test)
	t.Events.Assume.Listen(k.assume)
	t.Events.Take.Listen(k.take)
	t.Events.Transfer.Listen(func(e *interp.Transfer) { k.use(e.State, e.Value, e.To >= interp.InVariable) })
	t.Events.Before.Listen(k.step)
	t.Events.Delete.Listen(k.delete)
	t.Events.Jump.Listen(k.jump)
	t.Library.Events.Fail.Listen(func(c interp.Call) { k.refusals = memory.AppendNew(k.refusals, c.At) })
	t.Events.End.Listen(func(*interp.Final) { k.Drops = slices.DeleteFunc(k.Drops, k.isSeenTo) })
	return k
}

// schemaOfKey returns the schema whose keys a is, or nil.
func schemaOfKey(a memory.Alt) *memory.Origin {
	if a.IsInput() && a.Origin.Step == memory.AnyKey && handle.IsKeywordEntry(a.Origin) {
		return a.Origin.Parent
	}
	return nil
}

func (k *loopTracker) test(e interp.Test) {
	if v := k.visit.Get(&e.State.Env); v.notIn != nil {
		k.visit.Set(&e.State.Env, visit{named: v.named, schema: v.schema})
	}
	if k.mem.Taints.Some(e.Cond.LabelsOrNil(), func(t memory.Taint) bool { return t.Origin.Step == memory.AnyKey }) {
		k.lastTest = e.Frame.Site(e.Branch)
	}
}

func (k *loopTracker) assume(a interp.Assumption) {
	if a.Kind != interp.IsConstant || a.Def == nil || a.Def.Op == code.OpEqual || !k.mem.KeyTests.Any(a.X.LabelsOrNil()) {
		return
	}
	v := k.visit.Get(&a.State.Env)
	v.notIn = nil
	for test := range k.mem.KeyTests.In(a.X.Labels) {
		v.notIn = append(v.notIn, test.Text)
	}
	k.visit.Set(&a.State.Env, v)
}

func (k *loopTracker) take(e interp.Take) {
	for _, c := range e.State.Conditions {
		isNamed := c.Origin.Step == memory.AnyKey && c.IsText() && standard.Keyword(c.Const.Text) != ""
		if isNamed && handle.IsKeywordEntry(c.Origin) && !slices.Contains(e.Before, c) {
			k.visit.Set(&e.State.Env, visit{named: k.lastTest, schema: c.Origin.Parent})
			return
		}
	}
}

// use notes that v, which may be made from the entry of a loop, is handed on or stored.
func (k *loopTracker) use(st *interp.State, v *memory.Value, stored bool) {
	current := k.visit.Get(&st.Env)
	if current.named == nil && !stored {
		return
	}
	for t := range k.mem.Taints.In(k.mem.Taint(v, memory.Verbatim)) {
		o := t.Origin
		if o.Step != memory.AnyKey && o.Step != memory.Element {
			continue
		}
		if o.Parent == current.schema && (stored || o.Step == memory.Element) {
			k.visit.Set(&st.Env, visit{})
		}
		isNamed := func(c memory.Condition) bool {
			return c.IsText() && c.Origin.Step == memory.AnyKey && c.Origin.Parent == o.Parent
		}
		if stored && !slices.ContainsFunc(st.Conditions, isNamed) {
			k.anyKey[o.Parent] = true
		}
	}
}

func (k *loopTracker) step(s *interp.Step) {
	switch s.Instr.Op {
	case code.OpAssert:
		k.use(s.State, s.Args[0], false)
	case code.OpUpdate:
		keys := keysAt(s.State, s.Args[1])
		// A copy has the other keys already.
		keepsOnlyThese := len(keys) > 0 && !k.isCopy(s.Point(), s.Args[0])
		for _, a := range s.Args[1].AltsOrNil() {
			if schema := schemaOfKey(a); schema != nil {
				k.copies[schema] = memory.AppendNew(k.copies[schema], s.Point().At)
				if keepsOnlyThese {
					k.unlisted(s.Point(), s.Args[0], schema, keys)
				}
			}
		}
	}
}

func (k *loopTracker) delete(d interp.Delete) {
	for _, a := range d.Key.AltsOrNil() {
		if schema := schemaOfKey(a); schema != nil && !d.Map.Has(isOriginal) {
			k.unlisted(d.Point, d.Map, schema, k.visit.Get(&d.State.Env).notIn)
		}
	}
}

// unlisted records that container keeps the schema's entries under the keys, if
// there are any, and perhaps no others.
func (k *loopTracker) unlisted(p interp.Point, container *memory.Value, schema *memory.Origin, keys []string) {
	if len(keys) == 0 || !p.At.FirstParty() {
		return
	}
	d := k.drop(p.At, Drop{Way: Unlisted, Schema: schema, round: p.At.Parent})
	for _, key := range keys {
		if keyword := standard.Keyword(key); keyword != "" {
			d.Listed = memory.AppendNew(d.Listed, keyword)
		}
	}
	k.mark(p, container, d)
}

// isSeenTo reports whether d only seemed to drop the keywords that it does not list.
func (k *loopTracker) isSeenTo(d *Drop) bool {
	refuses := func(at *site.Site) bool { return at.Within(d.round) }
	return d.Way == Unlisted && (len(d.Listed) == 0 || k.anyKey[d.Schema] || slices.ContainsFunc(k.refusals, refuses))
}

// jump records the keywords with whose value a round that ends did nothing.
func (k *loopTracker) jump(j interp.Jump) {
	v, round := k.visit.Get(&j.State.Env), j.Frame.Scope
	if v.named == nil || round.Instr != &j.To.Instrs[0] || !v.named.Within(round) {
		return
	}
	k.visit.Set(&j.State.Env, visit{})
	at := j.Frame.Site(j.From)
	if at.Pos.Line == 0 {
		at = v.named
	}
	isVoid := func(o *memory.Origin) bool { return o.Step == memory.Element && k.forms.IsVoid(j.State, o) }
	if !at.FirstParty() || slices.ContainsFunc(v.schema.Children, isVoid) {
		return
	}
	for _, c := range j.State.Conditions {
		if c.Origin.Step == memory.AnyKey && c.Origin.Parent == v.schema && c.IsText() && standard.Keyword(c.Const.Text) != "" {
			k.drop(at, Drop{Way: Skipped, Schema: v.schema, Keyword: standard.Keyword(c.Const.Text), round: round})
		}
	}
}

// skippedIn returns the labels of the skipped keywords that a copy lacks: it has
// the schema's keys, but was filled by the loop that skips, or with other keys only.
func (k *loopTracker) skippedIn(r *memory.Record) memory.Labels {
	if r == nil {
		return nil
	}
	var labels memory.Labels
	for _, a := range r.Keys.Filter(memory.Alt.IsInput).AltsOrNil() {
		for _, d := range k.Drops {
			if _, restored := r.Find(d.Keyword); d.Way != Skipped || d.Schema != a.Origin.Parent || restored {
				continue
			}
			copiesThere := slices.ContainsFunc(k.copies[d.Schema], func(at *site.Site) bool { return at.Within(d.round) })
			if copiesThere || k.mem.Excludes(a, memory.Exclusion{Text: d.Keyword}) {
				labels = labels.Union(k.labels.Label(d))
			}
		}
	}
	return labels
}
