package flow

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file keeps what tests have shown about inputs: on a path as facts and,
// once paths have met, on the alternatives that only one of them had.

// A fact says that an input, or its length, is or is not a constant.
type fact struct {
	origin *Origin
	atom   *atom
	equal  bool
	length bool
	// loose is set if it holds of a value that may be the input, or of one of the
	// many that the origin stands for. It then cannot decide a test.
	loose bool
}

func (f fact) isEmptiness() bool { return f.equal && f.atom.kind == zero }

func (f fact) contradicts(g fact) bool {
	if f.origin != g.origin || f.length != g.length || f.loose || g.loose {
		return false
	}
	return f.atom == g.atom && f.equal != g.equal || f.atom != g.atom && f.equal && g.equal
}

// vacuous reports whether the fact leaves nothing to identify: there are no
// handles, or the handle has no slug.
func (f fact) vacuous() bool {
	return f.isEmptiness() && (f.origin.collection || f.origin.IsSlug())
}

func (f fact) leavesOneHandle() bool {
	return f.origin.collection && f.length && f.equal && f.atom.text == "1"
}

// namesKey reports whether the fact says which key a loop over an input may be at.
func (f fact) namesKey() bool {
	return f.loose && f.equal && f.origin.Step == AnyKey && f.atom.kind == text
}

// foundKey notes that a loop is at the named key, so that whatever quotes the
// key names it.
func (m *machine) foundKey(st *state, key *Origin, name string) {
	m.establish(st, fact{origin: key, atom: m.text(name, false).constant(), equal: true, loose: true})
	for i, v := range st.regs {
		if v.has(func(a alt) bool { return a.origin == key }) {
			st.regs[i] = v.marked(m.marks(mark{kind: worded, text: name}))
		}
	}
}

// joinFacts returns what holds on both of two paths. If each knows which key a
// loop is at, it may be at any of those.
func joinFacts(a, b []fact) []fact {
	either := func(f fact, other []fact) bool {
		return f.namesKey() && slices.ContainsFunc(other, func(g fact) bool { return g.origin == f.origin && g.namesKey() })
	}
	if !slices.ContainsFunc(a, func(f fact) bool { return either(f, b) }) {
		return intersect(a, b)
	}
	joined := slices.DeleteFunc(slices.Clone(a), func(f fact) bool { return !slices.Contains(b, f) && !either(f, b) })
	for _, f := range b {
		if either(f, a) {
			joined = appendNew(joined, f)
		}
	}
	return joined
}

// learn adds what a test of v, or of its length, showed.
func (m *machine) learn(st *state, v *value, f fact) {
	for _, a := range v.altsOrNil() {
		if a.kind != input || a.flags&altered != 0 {
			continue
		}
		if f.origin, f.loose = a.origin, len(v.alts) > 1 || a.origin.many; !f.loose || a.origin.Source == Handle {
			m.establish(st, f)
		}
	}
}

// maxFacts bounds what one path remembers; the oldest go first.
const maxFacts = 64

func (m *machine) establish(st *state, f fact) {
	if slices.Contains(st.facts, f) {
		return
	}
	st.facts = append(slices.Clip(st.facts[max(0, len(st.facts)-maxFacts+1):]), f)
	if len(m.conditions) == 0 || f.loose {
		return
	}
	for i, v := range st.regs {
		st.regs[i] = m.possible(v, st.facts[len(st.facts)-1:])
	}
}

// possible drops the alternatives that arose on paths which the facts rule out.
func (m *machine) possible(v *value, facts []fact) *value {
	kept := v.filter(func(a alt) bool {
		return a.when == 0 || !slices.ContainsFunc(facts, m.conditions[a.when-1].contradicts)
	})
	if kept == nil {
		return v
	}
	return kept
}

// argument returns the operand of a call. One that compares an input with a
// constant becomes true or false, each with its condition, for the callee to infer.
func (fr *frame) argument(st *state, reg code.Reg, call *code.Instr) *value {
	v := fr.operand(st, reg, call)
	if reg < 0 || fr.defs[reg] == nil || fr.defs[reg].Op != code.OpEqual || v.nonZero() != canBeEither {
		return v
	}
	test := fr.defs[reg]
	x, c := fr.operand(st, test.Args[0], test), fr.operand(st, test.Args[1], test).constant()
	if c == nil || x.onlyInput() == nil || x.alts[0].flags&altered != 0 {
		return v
	}
	var alts []alt
	for _, truth := range []bool{false, true} {
		a := fr.truth(truth).alts[0]
		a.when = fr.condition(fact{origin: x.alts[0].origin, atom: c, equal: truth == (test.Flags&code.Negated == 0)})
		alts = append(alts, a)
	}
	return &value{alts: tidy(alts), marks: v.marks}
}

// condition returns what stands for f in [alt.when].
func (m *machine) condition(f fact) int32 {
	m.conditions = appendNew(m.conditions, f)
	return int32(slices.Index(m.conditions, f) + 1)
}

// infer learns the condition that all alternatives of a tested value share.
func (m *machine) infer(st *state, v *value) {
	if v.rec != nil || len(v.alts) == 0 {
		return
	}
	if when := v.alts[0].when; when != 0 && !v.has(func(a alt) bool { return a.when != when }) {
		f := m.conditions[when-1]
		if m.establish(st, f); f.isEmptiness() {
			m.markUnset(st, f.origin)
		}
	}
}

// emptied flags a if the facts say that it is nil or has no elements.
func emptied(a alt, facts []fact, looseToo bool) alt {
	if a.kind != input || a.flags&(altered|nonzero) != 0 && !looseToo {
		return a
	}
	for _, f := range facts {
		switch {
		case f.origin != a.origin || !f.isEmptiness() || f.loose && !looseToo:
		case f.length:
			a.flags |= empty
		case a.flags&nonzero == 0 && a.dyn == nil:
			a.flags |= isZero
		}
	}
	return a
}

// A parting is what one of two paths knows that is lost when they meet.
type parting struct {
	*machine
	facts []fact
	when  int32
}

func (m *machine) parting(own, other []fact) parting {
	p := parting{machine: m}
	best := -1
	for _, f := range own {
		if slices.Contains(other, f) {
			continue
		}
		p.facts = append(p.facts, f)
		if best < 0 && (f.vacuous() || slices.ContainsFunc(other, f.contradicts)) {
			best = len(p.facts) - 1
		}
	}
	if best >= 0 {
		p.when = m.condition(p.facts[best])
	} else if !slices.ContainsFunc(p.facts, fact.isEmptiness) {
		p.facts = nil
	}
	return p
}

// value writes the knowledge into v where it differs from peer, its counterpart
// on the other path. That is how a field which is cloned unless it is nil comes
// to be known as never shared.
func (p parting) value(v, peer *value) *value {
	if v == nil || peer == nil || v == peer {
		return v
	}
	if r := peer.rec; r != nil && !r.list {
		whole := p.recordOf(v)
		parts := whole
		for _, c := range slices.Concat(r.cells, whole.cells) {
			old := p.projectRecord(parts, c.selector)
			if c.val = p.value(old, p.projectRecord(r, c.selector)); c.val != old {
				if i, ok := whole.find(c.name); ok {
					c.at = whole.cells[i].at
				}
				parts = parts.withCell(c)
			}
		}
		if parts != whole {
			return &value{rec: parts, marks: v.marks}
		}
		return v
	}
	return p.possible(v, p.facts).mapAlts(func(a alt) (alt, bool) {
		if peer.has(func(b alt) bool { return compareAlts(a, b) == 0 }) {
			return a, true
		}
		if a = emptied(a, p.facts, true); a.when == 0 {
			a.when = p.when
		}
		return a, true
	})
}

func (p parting) apply(w *world, values []*value, peer *world, peerValues []*value) {
	if p.facts == nil {
		return
	}
	for i := range min(len(values), len(peerValues)) {
		values[i] = p.value(values[i], peerValues[i])
	}
	before := w.heap
	for id, v := range peer.heap.since(before) {
		if obj := p.objects[id]; obj.singular() && obj.origin == nil {
			w.heap = w.heap.set(id, p.value(before.get(id), v))
		}
	}
}

// meet prepares two paths, each with values of its own, to be merged.
func (m *machine) meet(a *world, aValues []*value, b *world, bValues []*value) {
	if len(a.facts)+len(b.facts) > 0 {
		m.parting(a.facts, b.facts).apply(a, aValues, b, bValues)
		m.parting(b.facts, a.facts).apply(b, bValues, a, aValues)
	}
}

// An exclusion is a type that an input turned out not to have, or a text that
// a key turned out not to be.
type exclusion struct {
	typ  sym.TypeID
	text string
}

// bit returns the exclusion's place in [alt.excluded], or 0 if they ran out.
func (m *machine) bit(e exclusion) uint32 {
	if len(m.exclusions) < 32 {
		m.exclusions = appendNew(m.exclusions, e)
	}
	return m.knownBit(e)
}

func (m *machine) knownBit(e exclusion) uint32 {
	if i := slices.Index(m.exclusions, e); i >= 0 {
		return 1 << i
	}
	return 0
}

// mayBeKey reports whether one of the keys that are not constant may be name.
func (m *machine) mayBeKey(keys *value, name string) bool {
	return keys == nil || keys.rec != nil || keys.has(func(a alt) bool {
		if a.kind == text && strings.Contains(a.text, sym.Hole) {
			prefix, suffix := a.text[:strings.Index(a.text, sym.Hole)], a.text[strings.LastIndex(a.text, sym.Hole)+1:]
			return strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix) || strings.Contains(name, sym.Hole)
		}
		return a.excluded&m.knownBit(exclusion{text: name}) == 0
	})
}
