package flow

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A sink is somewhere that values go beyond the traced code.
type sink uint8

const (
	toLog      sink = iota // or a panic or an error: a mention
	toResolver             // the host
	toOutside              // memory or code that others see
	toResult
)

// escape records that the values, and all that they reach, go to a sink.
func (m *machine) escape(st *state, at *site, to sink, values ...*value) {
	if at.logging {
		to = toLog
	}
	keep := m.FindSources && to != toLog
	verbose := to <= toResolver && len(st.owed) == 0 && slices.ContainsFunc(st.guards, func(g guard) bool { return known.IsVerbosity(g.origin.Name) })
	w := walker{machine: m, heap: st.heap}
	w.visit = func(v *value) {
		if verbose {
			v = &value{v.alts, v.rec, m.only(v.marks, ^partOfLoss)}
		}
		m.reach(v, to, w.private)
		keep = keep || v.has(func(a alt) bool { return a.kind == function || a.dyn != nil && m.ownType(a.dyn.id) != nil })
	}
	w.all(values)
	if to == toResult {
		return
	}
	if to != toLog {
		m.noteOpenEnded(st, values...)
	}
	if len(st.owed) > 0 {
		m.recorded(st, to <= toResolver, values...)
	}
	if !keep {
		return
	}
	// What got out can be called later, or be found to be an artifact.
	for i, v := range values {
		if v != nil && v.rec != nil {
			v = m.allocate(st, m.variant(at, -1-i), v)
		}
		st.heap = st.heap.set(m.outside.id, m.join(st.heap.get(m.outside.id), v))
	}
}

// reach records that one value arrives at a sink.
func (m *machine) reach(v *value, to sink, private bool) {
	if v.rec != nil {
		v = v.marked(m.skippedIn(v.rec))
	}
	var narrowed []*Origin // the schemas of which v has only what fits a struct
	m.each(v.marks, dropsKeyword, func(k mark) {
		if d := m.trace.Drops[k.drop]; d.Into != nil {
			narrowed = append(narrowed, d.Schema)
		}
	})
	use := func(o *Origin, whole bool) {
		whole = whole && !slices.Contains(narrowed, o)
		o.Use |= Mentioned
		// An artifact that keeps its handle to itself reads only what its methods do.
		if whole && to != toLog && (!private || o != o.handle && !o.collection) {
			o.Use |= Passed
		}
	}
	for _, a := range v.alts {
		if a.kind == input {
			use(a.origin, true)
		}
	}
	m.each(v.marks, ofOrigin|partOfLoss|resultOf|dropsKeyword|defaulted, func(k mark) {
		switch k.kind {
		case defaulted:
			k.sw.errorSeen = k.sw.errorSeen || to != toResult || m.any(v.marks, failure)
		case partOfLoss:
			k.loss.Out, k.loss.sent = true, k.loss.sent || to != toResult
			k.loss.Set[k.text] = true
		case resultOf:
			k.effect.Flows = k.effect.Flows || to > toResolver
		case dropsKeyword:
			m.trace.Drops[k.drop].Kept = m.trace.Drops[k.drop].Kept || to != toLog
		default:
			use(k.origin, k.kind <= derives)
		}
	})
}

// ownType returns the description of a first-party type, or nil.
func (m *machine) ownType(id sym.TypeID) *code.Type {
	if t := m.prog.Type(id.Named()); t != nil && t.FirstParty {
		return t
	}
	return nil
}

// report records a call that tells someone about the values.
func (m *machine) report(st *state, at *site, to sink, values []*value) {
	marks := m.deepTaint(st, quotes, values...)
	m.told(st, marks, Logged)
	m.escape(st, at, to, values...)
	m.describe(m.reportAt(at), st, marks)
}

func (m *machine) reportAt(at *site) *Report {
	r := m.reports[at]
	if r == nil {
		r = &Report{Path: at.path()}
		m.reports[at], m.trace.Reports = r, append(m.trace.Reports, r)
	}
	return r
}

// noted returns v as it is added to a list, which may be one of remarks to be
// reported later. A text then keeps what was tested on the way to it.
func (m *machine) noted(st *state, at *site, v *value) *value {
	if !v.has(func(a alt) bool { return a.kind == text }) {
		return v
	}
	if m.FindSources && v.has(func(a alt) bool { return strings.Count(a.text, " ") > 1 }) {
		m.report(st, at, toLog, []*value{v})
	}
	for _, g := range st.guards {
		v = v.marked(m.marks(mark{kind: probes, origin: g.origin}))
	}
	return v
}

func (m *machine) describe(r *Report, st *state, marks markSet) {
	m.each(marks, worded|ofOrigin, func(k mark) {
		if k.kind == worded {
			r.Words = appendNew(r.Words, k.text)
		} else {
			r.About = appendNew(r.About, k.origin)
		}
	})
	r.despite |= ^st.unset
	for _, g := range st.guards {
		r.About = appendNew(r.About, g.origin)
	}
}

func appendNew[T comparable](list []T, x T) []T {
	if slices.Contains(list, x) {
		return list
	}
	return append(list, x)
}

func (m *machine) isDegradation(id sym.TypeID) bool {
	if id == "" {
		return false
	}
	t := m.prog.Type(id.Named())
	return t != nil && t.Degradation != nil
}

// lossAt returns the loss that is made at a site, on the path of st.
func (m *machine) lossAt(st *state, at *site, typ sym.TypeID) *Loss {
	loss := m.losses[at]
	if loss == nil {
		loss = &Loss{Report: Report{Path: at.path()}, Fields: m.prog.Type(typ.Named()).Degradation, Set: map[string]bool{}}
		m.losses[at] = loss
		m.trace.Losses = append(m.trace.Losses, loss)
	}
	st.did = st.did.union(m.marks(mark{kind: partOfLoss, loss: loss}))
	for _, f := range st.facts {
		f.origin.Answered = f.origin.Answered || !f.equal
	}
	st.settle(func(o *obligation) bool {
		if o.excuse&remote == 0 {
			o.excuse |= lossMade
		}
		return false
	})
	return loss
}

// makeLoss turns the literal r into a Degradation.
func (m *machine) makeLoss(st *state, at *site, r *record) *value {
	loss := m.lossAt(st, at, r.typ)
	whole := m.marks(mark{kind: partOfLoss, loss: loss})
	for i, c := range r.cells {
		m.explain(st, loss, c.name, c.val)
		loss.Set[c.name] = loss.Set[c.name] || c.val.nonZero() != canBeFalse
		r.cells[i].val = c.val.marked(whole)
	}
	return &value{rec: r, marks: whole}
}

// explain adds what one field of a Degradation says.
func (m *machine) explain(st *state, loss *Loss, field string, v *value) {
	marks := m.deepTaint(st, quotes, v)
	if field == "Field" {
		m.each(marks, worded, func(k mark) { loss.FieldWords = appendNew(loss.FieldWords, k.text) })
	}
	m.describe(&loss.Report, st, marks)
	m.each(marks, partOfLoss, func(k mark) { k.loss.Rebuilt = k.loss.Rebuilt || k.loss != loss })
	m.each(marks, defaulted, func(k mark) {
		if !st.owes(k.sw) && k.sw.HasDefault {
			k.sw.Recorded, k.sw.Carried = true, true // noted in a loop, and recorded after it
		}
	})
}

// amendLoss returns v as the new field of the Degradation that whole points to.
func (m *machine) amendLoss(st *state, at *site, whole *value, field selector, v *value) *value {
	losses := m.keep(m.load(st.heap, whole).marksOrNil(), func(k *mark) bool { return k.kind == partOfLoss && k.text == "" })
	if len(losses) == 0 {
		if whole.has(func(a alt) bool { return a.obj.origin != nil }) {
			return v
		}
		losses = m.marks(mark{kind: partOfLoss, loss: m.lossAt(st, at, field.owner)})
		m.grow(st, at, whole, func(old *value) *value { return old.marked(losses) })
	}
	if v.nonZero() == canBeFalse {
		return v
	}
	m.each(losses, partOfLoss, func(k mark) {
		m.explain(st, k.loss, field.name, v)
		v = v.marked(m.marks(mark{kind: partOfLoss, loss: k.loss, text: field.name}))
	})
	return v
}

// noteDeletion records that a keyword is taken out of a copy of a schema.
func (m *machine) noteDeletion(st *state, at *site, container *value, s selector) {
	keyword := standard.Keyword(s.name)
	if keyword == "" || !at.firstParty() {
		return
	}
	if container.has(func(a alt) bool {
		return a.kind == input && a.isHandleMemory() && !a.origin.FromCall && a.flags&doubtful == 0
	}) {
		return // it is no copy, and the deletion is a write to the handle
	}
	for _, a := range m.load(st.heap, m.address(container, s)).altsOrNil() {
		if a.kind != input || a.origin.Constraint() == nil || standard.HoldsNamedSchemas(standard.Keyword(a.origin.Parent.Name)) {
			continue // not a schema's, or a property that happens to be called "format"
		}
		// Nothing is lost if the entry is empty, was moved, or was looked into.
		blank := slices.ContainsFunc(st.facts, func(f fact) bool { return f.origin == a.origin && f.isEmptiness() })
		if blank || m.wasStored(st, a.origin) || a.origin.Step != Element && len(a.origin.Children) > 0 {
			continue
		}
		marks := m.drop(at, Drop{Schema: a.origin.Parent, Keyword: keyword, Entry: a.origin})
		m.grow(st, at, container, func(old *value) *value { return old.marked(marks) })
	}
}

func (m *machine) wasStored(st *state, o *Origin) bool {
	return st.did.contains(m.marks(mark{kind: stored, origin: o}))
}

// noteSkipped records the keywords for which a round of a loop over a schema
// did nothing at all.
func (m *machine) noteSkipped(st *state, at *site) {
	for _, f := range st.facts {
		key := f.origin
		if key.Step != AnyKey || !f.equal || f.atom.kind != text || standard.Keyword(f.atom.text) == "" || !isSubject(key) || !at.firstParty() {
			continue
		}
		used := m.keep(st.did, func(k *mark) bool { return k.kind == stored && k.origin.Within(key.Parent) })
		if len(used) == 0 {
			m.drop(at, Drop{Schema: key.Parent, Keyword: standard.Keyword(f.atom.text)})
		}
	}
}

// skippedIn returns the marks of the skipped keywords that a copy lacks.
func (m *machine) skippedIn(r *record) markSet {
	var marks markSet
	for _, a := range r.keys.altsOrNil() {
		for i, d := range m.trace.Drops {
			_, has := r.find(d.Keyword)
			if a.kind == input && d.Entry == nil && !has && d.Schema == a.origin.Parent && a.excluded&m.knownBit(exclusion{text: d.Keyword}) != 0 {
				marks = marks.union(m.marks(mark{kind: dropsKeyword, drop: i}))
			}
		}
	}
	return marks
}

// drop records d, and returns the mark for the copy that it is made in.
func (m *machine) drop(at *site, d Drop) markSet {
	key := eventKey{at, d.Keyword, d.Schema}
	i, ok := m.drops[key]
	if !ok {
		i, d.Path = len(m.trace.Drops), at.path()
		m.drops[key] = i
		m.trace.Drops = append(m.trace.Drops, d)
	}
	return m.marks(mark{kind: dropsKeyword, drop: i})
}

// exposure returns what becomes unknown if the values go to unknown code.
func (m *machine) exposure(st *state, values []*value) Aspect {
	var aspects Aspect
	w := walker{machine: m, heap: st.heap, visit: func(v *value) {
		for _, a := range v.alts {
			if a.isHandleMemory() && (a.kind == ref || a.origin.Kind.Shares() && (a.dyn == nil || a.dyn.id != "string")) ||
				a.kind == input && a.origin.Source == Alias {
				aspects |= OfMemory
			}
		}
		m.each(m.taint(v, quotes), quotes|derives, func(k mark) {
			if o := k.origin; o.Constraint() != nil || o == o.handle || o.collection {
				aspects |= OfSchema
			}
		})
	}}
	w.all(values)
	return aspects
}

// await notes that the path waits for the goroutines that it has started.
func (m *machine) await(st *state) {
	m.each(st.did, resultOf, func(k mark) { k.effect.Awaited = true })
}
