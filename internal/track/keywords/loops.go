package keywords

import (
	"cmp"
	"slices"
	"sync"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/notices"
)

// This file follows the loops over a schema, or over a list or table in one. A round that
// stores nothing of its entry has left it out:
//
//	for key, v := range schema {
//		if key == "format" || unwanted(v) {
//			continue
//		}
//		out[key] = v
//	}
//
// Where the path knows the key, that is a [Drop]. Otherwise the [Scan] skips.

// A Scan is a loop over Over, which is a schema or a list or table in one. Taking list[0] or
// list[:n] is a scan too, which stops early.
type Scan struct {
	Path site.Path
	Over *origin.Origin
	// Copies is set if it stores entries, Skips if it may pass one by, and Stops if it may not
	// come to the last.
	Copies, Skips, Stops bool
	// OfCopy is set if it goes through a copy that the function has made, and may edit.
	OfCopy bool

	at   *site.Site
	over code.Reg
	// copied lists the keywords whose entries a round stores under the same key, and spared
	// those for which it does nothing. copiesAny is set if it stores one whatever its key.
	copied, spared []string
	copiesAny      bool
}

// An openRound is a round that a path is in, or has left by break or return.
type openRound struct {
	*Scan
	handled bool // the entry is stored or void
}

type scanTracker struct {
	tracker
	open interp.Slot[[]openRound]
}

func trackScans(t *interp.Observer, shared tracker, told *notices.Result) {
	k := &scanTracker{shared, interp.NewSlot(t, interp.Lattice[[]openRound]{Join: listset.Union[openRound], Apart: differ})}
	t.Round.Listen(k.begin)
	t.Take.Listen(func(e interp.Take) {
		k.handle(e.State, func(s *Scan) bool { return k.forms.HasVoidEntry(e.State, s.Over) })
	})
	// What a round hands on, of an entry that it knows, is left to the code that gets it.
	t.Transfer.Listen(func(e *interp.Transfer) { k.use(e.State, e.Value) })
	t.After.Listen(k.step)
	t.Store.Listen(k.delete)
	t.Jump.Listen(k.jump)
	// A path that has left a loop to report an error has not cut anything short.
	told.Told.Listen(func(e notices.Telling) {
		k.close(&e.State.Env, func(openRound) bool { return e.Labels.Contains(k.mem.Failure) })
	})
	t.Return.Listen(func(ret interp.Return) {
		for _, r := range k.open.Get(&ret.State.Env) {
			r.Stops = r.Stops || ret.GivesValue()
		}
	})
	t.End.Listen(func(*interp.Final) { k.Drops = slices.DeleteFunc(k.Drops, settle) })
}

func (k *scanTracker) begin(r interp.Round) {
	if r.Begins == nil {
		return
	}
	for _, scan := range k.scanAt(r.Env.Heap, r.Site, r.Begins.Over) {
		scan.over = r.Begins.Frame.Body.Blocks[r.Begins.Head].Over
		k.open.Set(r.Env, listset.Add(slices.Clip(k.open.Get(r.Env)), openRound{Scan: scan}))
	}
}

// differ keeps a path that has stored a keyword apart from one that has not, so that each knows its key.
func differ(a, b []openRound) bool {
	if len(a) == 0 || len(b) == 0 {
		return false
	}
	r := a[len(a)-1]
	return r.handled != b[len(b)-1].handled && handle.IsSchema(r.Over) && !mayBeTable(r.Over)
}

// scanAt returns the scans, at a site, of each part of a schema that v may be. A list of
// such a part's keys or entries stands for it.
func (k *scanTracker) scanAt(h memory.Heap, at *site.Site, v *memory.Value) (scans []*Scan) {
	var over []*origin.Origin
	for _, a := range v.Inputs() {
		// Text has entries only once it is decoded.
		if isText := a.Origin.Kind.IsText(); !isText || a.Copied != nil && handle.IsMember(a.Origin) {
			over = append(over, a.Origin)
		}
	}
	for _, a := range k.mem.AnyElement(h, v.Filter(memory.Alt.IsRef)).Inputs() {
		if a.Origin.Step == origin.AnyKey || a.Origin.Step == origin.Element {
			over = append(over, a.Origin.Parent)
		}
	}
	for _, o := range over {
		key := key{at: at, schema: o}
		if handle.Constraint(o) == nil || !at.FirstParty() {
			continue
		}
		if k.scans[key] == nil {
			k.scans[key] = &Scan{Path: at.Path(), Over: o, OfCopy: !v.Has(memory.Alt.IsInput), at: at}
			k.Scans = append(k.Scans, k.scans[key])
		}
		scans = append(scans, k.scans[key])
	}
	return scans
}

// keywordsAt returns the keywords that a round may be at, and whether it knows its key.
func keywordsAt(st *interp.State, over *origin.Origin) (keywords []string, known bool) {
	keys := handle.KeysAt(st, over)
	for _, key := range keys {
		if keyword := standard.Keyword(key); keyword != "" {
			keywords = append(keywords, keyword)
		}
	}
	return keywords, len(keys) > 0 && handle.IsSchema(over)
}

// mayBeTable reports whether o may be the properties of a schema, as v may be in
// for _, v := range schema. The keys of such a table are the names of arguments, so one
// that is called "title" is no keyword.
func mayBeTable(o *origin.Origin) bool {
	return o.Step == origin.Element && standard.Keyword(o.Parent.Name) == ""
}

// use takes an entry for handled once the path knows its key and does something with its value.
func (k *scanTracker) use(st *interp.State, v *memory.Value) {
	k.handle(st, func(s *Scan) bool {
		_, known := keywordsAt(st, s.Over)
		return known && k.mem.Taints.Some(k.mem.Taint(v, memory.Verbatim), func(t memory.Taint) bool { return isInEntry(t.Origin, s.Over) })
	})
}

func (k *scanTracker) step(s *interp.Step) {
	var key, stored *memory.Value
	switch in := s.Instr; {
	case in.Op == code.OpIndexAddr && in.Args[1] < 0: // list[0]
		for _, scan := range k.scanAt(s.State.Heap, s.At(), s.Args[0].Filter(memory.Alt.IsInput)) {
			scan.Stops = true
		}
		return
	case in.Op == code.OpSlice, in.Op == code.OpCall && in.Results > 0: // list[:n] or slices.DeleteFunc
		for _, scan := range k.scanAt(s.State.Heap, s.At(), s.Result(0).Filter(func(a memory.Alt) bool { return a.Has(memory.Partial) })) {
			scan.Copies, scan.Stops = true, true
		}
		return
	case in.Op == code.OpAssert, in.Op == code.OpLen: // a loop over the entry may have no rounds
		k.use(s.State, s.Args[0])
		return
	case in.Op == code.OpLookup && len(k.Drops) > 0 && s.Args[1].Constant() != nil:
		// To read a keyword from the copy that leaves it out does not carry it over.
		keyword := standard.Keyword(s.Args[1].Constant().Text)
		for d := range k.labels.In(k.mem.Load(s.State.Heap, s.Args[0]).LabelsOrNil()) {
			if d.scan != nil && slices.Contains(d.scan.spared, keyword) {
				k.drop(s.At(), Drop{Way: Filtered, Schema: d.Schema, Keyword: keyword, Kept: true})
			}
		}
		return
	case in.Op == code.OpUpdate:
		key, stored = s.Args[1], s.Args[2]
	case in.Op == code.OpAppend, in.Op == code.OpStore && !s.Frame.IsScratch(in.Args[0]):
		stored = s.Args[1]
		if index := s.Frame.DefBy(in.Args[0], code.OpIndexAddr); in.Op == code.OpStore && index != nil && index.Args[1] >= 0 {
			key = k.mem.Unknown
		}
	default:
		return
	}
	content := sync.OnceValue(func() (labels memory.Labels) {
		w := memory.Walker{Space: k.mem, Heap: s.State.Heap, Bindings: true}
		w.Visit = func(v *memory.Value) { labels = labels.Union(k.mem.Taint(v, memory.Verbatim)) }
		w.Walk(stored)
		return labels
	})
	k.handle(s.State, func(scan *Scan) bool {
		// What a callee stores is most likely a part of the entry, unless it has the entry's key.
		isInRound, hasKey := s.Frame.Scope == scan.at, key.Has(func(a memory.Alt) bool { return schemaOfKey(a) == scan.Over })
		editsSource := isInRound && s.Instr.Op == code.OpUpdate && s.Instr.Args[0] == scan.over
		if editsSource || !isInRound && !hasKey {
			return false
		}
		if hasKey && !k.isCopy(s.Moment(), s.Args[0]) { // a copy has the other keys already
			keywords, known := keywordsAt(s.State, scan.Over)
			scan.copied, _ = listset.Union(scan.copied, keywords)
			scan.copiesAny = scan.copiesAny || !known
			k.mark(s.Moment(), s.Args[0], Drop{Way: Unlisted, Schema: scan.Over, scan: scan})
		}
		copies := k.mem.Taints.Some(content(), func(t memory.Taint) bool { return t.How.Carries() && isInEntry(t.Origin, scan.Over) })
		scan.Copies = scan.Copies || copies
		return copies || key != nil && key.Constant() == nil
	})
}

// schemaOfKey returns the map whose keys a is, or nil.
func schemaOfKey(a memory.Alt) *origin.Origin {
	if a.IsInput() && a.Origin.Step == origin.AnyKey {
		return a.Origin.Parent
	}
	return nil
}

// isInEntry reports whether o may be an entry of the list or map, or a part of one. In a
// recursive walk, one origin stands for the entries at many depths.
func isInEntry(o, over *origin.Origin) bool {
	isKey := o.Step == origin.AnyKey && o.Parent == over
	if o == over && o.Step == origin.Element {
		return true
	}
	return !isKey && slices.ContainsFunc(over.Children, func(entry *origin.Origin) bool {
		return entry.Step == origin.Element && (o.Below(entry) || o.Below(entry.Folded))
	})
}

// delete handles the deletion, from a copy, of a key that is no keyword known by name.
func (k *scanTracker) delete(d *interp.Store) {
	if d.Op != interp.Deletes || !d.At.FirstParty() {
		return
	}
	_, isComputed := d.Key.Constants()
	content := k.mem.RecordOf(cmp.Or(k.mem.Load(d.State.Heap, d.Map), k.mem.Zero))
	for _, a := range k.mem.Project(&memory.Value{Record: &memory.Record{Base: content.Base, Keys: content.Keys}}, origin.EveryKey).AltsOrNil() {
		over := schemaOfKey(a)
		if over == nil || handle.Constraint(over) == nil {
			continue
		}
		_, isKnown := keywordsAt(d.State, over)
		isEvident := !isComputed || isKnown || k.forms.HasVoidEntry(d.State, over)
		if isEvident && !mayBeTable(over) && handle.IsKeywordEntry(a.Origin) {
			continue
		}
		drop := Drop{Way: Filtered, Schema: over}
		k.handle(d.State, func(scan *Scan) bool {
			if scan.Over == over && isComputed {
				drop.scan = scan
			}
			return drop.scan == scan
		})
		k.mark(d.Moment, d.Map, drop)
	}
}

// jump sees a round end, or a loop.
func (k *scanTracker) jump(j interp.Jump) {
	round := j.Frame.Scope
	if !j.Loops() && !j.EndsLoop() {
		return
	}
	k.close(&j.State.Env, func(r openRound) bool {
		if r.at != round || r.handled || !j.Loops() {
			return r.at == round
		}
		keywords, known := keywordsAt(j.State, r.Over)
		r.Skips = r.Skips || !known || mayBeTable(r.Over)
		r.spared, _ = listset.Union(r.spared, keywords)
		at := j.Frame.Site(j.From)
		if guards := j.State.Guards; at.Pos.Line == 0 && len(guards) > 0 {
			at = guards[len(guards)-1].At
		}
		for _, keyword := range keywords {
			k.drop(at, Drop{Way: Skipped, Schema: r.Over, Keyword: keyword, scan: r.Scan})
		}
		return true
	})
}

// settle finishes a drop in a loop once all rounds have been seen, and reports whether it has
// turned out to be none. Both of these keep only listed keywords:
//
//	for k, v := range s { if allowed[k] { out[k] = v } }
//	for k := range out { if !allowed[k] { delete(out, k) } }
func settle(d *Drop) (isNone bool) {
	switch {
	case d.Way == Unlisted:
		d.Listed = d.scan.copied
		keepsOnlyListed := !d.scan.copiesAny && len(d.Listed) > 0 && d.scan.Skips
		return !keepsOnlyListed || mayBeTable(d.Schema)
	case d.Way == Filtered && d.scan != nil:
		if sparesOnlyListed := len(d.scan.spared) > 0 && !d.scan.Skips; sparesOnlyListed {
			d.Way, d.Listed = Unlisted, d.scan.spared
		}
	}
	return false
}

// handle marks the open rounds of the scans that satisfy isHandled.
func (k *scanTracker) handle(st *interp.State, isHandled func(*Scan) bool) {
	var now []openRound
	open := k.open.Get(&st.Env)
	for _, r := range open {
		now = listset.Add(now, openRound{r.Scan, isHandled(r.Scan) || r.handled})
	}
	if !slices.Equal(now, open) {
		k.open.Set(&st.Env, now)
	}
}

func (k *scanTracker) close(env *interp.Env, isOver func(openRound) bool) {
	if open := k.open.Get(env); len(open) > 0 {
		k.open.Set(env, slices.DeleteFunc(slices.Clone(open), isOver))
	}
}
