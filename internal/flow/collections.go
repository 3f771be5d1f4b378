package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// elements returns the items of a slice.
func (m *machine) elements(st *state, slice *value) []item {
	if slice == nil {
		return nil
	}
	content := m.load(st.heap, slice)
	items := m.itemsOf(content)
	if slice.has(func(a alt) bool { return a.flags&partial != 0 || a.kind == zero }) {
		items = m.blur(items)
	}
	inherited := m.only(slice.marks, chosen|defaulted|shallow)
	items = slices.Clone(items)
	for i := range items {
		items[i].val = items[i].val.marked(inherited)
	}
	return items
}

// entries returns the items of a map, with their keys.
func (m *machine) entries(st *state, v *value) []item {
	content := m.load(st.heap, v)
	if content == nil {
		return nil
	}
	r := m.recordOf(content)
	uncertain := v.has(func(a alt) bool { return a.kind == zero })
	var items []item
	others := &value{rec: &record{base: r.base, keys: r.keys, rest: r.rest}, marks: content.marks}
	if val := m.project(others, anyElement); val != nil {
		key := m.project(others, anyKey)
		if key == nil {
			key = m.unknown
		}
		if r.base.has(func(a alt) bool { return a.kind == input && a.origin.collection }) {
			items = append(items, item{key: key, val: val})
		}
		items = append(items, item{key: key, val: val, many: true})
	}
	for _, c := range r.cells {
		items = append(items, item{m.text(c.name, false), c.val, uncertain || c.val.has(func(a alt) bool { return a.kind == zero })})
	}
	if len(items) > maxItems {
		return m.blur(items)
	}
	return items
}

func (m *machine) length(st *state, v *value, kind sym.Kind) *value {
	marks := m.only(m.taint(v, probes), ^partOfLoss)
	m.each(v.marksOrNil(), partOfLoss, func(k mark) { marks = marks.union(m.marks(mark{kind: countsLoss, loss: k.loss})) })
	if kind != sym.Slice {
		if v.nonZero() == canBeFalse {
			return m.zero.marked(marks)
		}
		return m.unknown.marked(marks)
	}
	items := m.elements(st, v)
	certain := 0
	for _, it := range items {
		m.each(it.val.marksOrNil(), partOfLoss, func(k mark) { marks = marks.union(m.marks(mark{kind: countsLoss, loss: k.loss})) })
		if !it.many {
			certain++
		}
	}
	switch {
	case v.has(func(a alt) bool { return a.kind == input }):
	case len(items) == 0:
		return m.zero.marked(marks)
	case certain == len(items):
		return m.single(atomKey{kind: scalar, text: strconv.Itoa(certain)}).marked(marks)
	case certain > 0:
		return m.unknown.flagged(nonzero, 0).marked(marks)
	}
	return m.unknown.marked(marks)
}

func (fr *frame) slice(st *state, in *code.Instr, v *value) *value {
	switch {
	case fr.body.Kinds[in.Dst] == sym.String:
		if in.Flags&code.Partial == 0 {
			return v
		}
		return fr.unknown.marked(fr.taint(v, derives))
	case in.Flags&code.Clipped != 0 && in.N < 0:
		return fr.allocate(st, fr.site(in), listOf())
	}
	var set, unset altFlags
	if in.Flags&code.Partial != 0 {
		set, unset = partial, clipped
	}
	if in.Flags&code.Clipped != 0 {
		set |= clipped
	}
	return v.flagged(set, unset)
}

// appendTo returns a new slice. Appending to the handle's own slice also writes
// its spare capacity, unless it has none.
func (m *machine) appendTo(st *state, at *site, slice, more *value, moreKind sym.Kind) *value {
	added := m.elements(st, more)
	if moreKind == sym.String {
		added = []item{{val: m.unknown.marked(m.taint(more, quotes)), many: true}}
	}
	if len(added) == 0 {
		return slice
	}
	for i := range added {
		added[i].val = m.noted(st, at, m.placed(st, added[i].val, true))
	}
	shared := slice.filter(func(a alt) bool {
		return a.flags&clipped == 0 && (a.isHandleMemory() || a.kind == input && a.origin.Source == Alias)
	})
	m.noteWrite(st, at, shared, "appends")
	if slice.has(func(a alt) bool { return a.kind == ref && a.flags&partial != 0 }) {
		// s[:n] shares its elements with s, which the new ones overwrite.
		for _, it := range added {
			m.modify(st, at, m.address(slice.filter(func(a alt) bool { return a.kind == ref }), anyElement),
				func(old *value) *value { return m.join(old, it.val) })
		}
	}
	return m.allocate(st, at, listOf(m.mergeRuns(slices.Concat(m.elements(st, slice), added))...))
}

// constantKeys returns the strings that key may be, and whether it may be
// anything else.
func constantKeys(key *value) (names []string, other bool) {
	for _, name := range key.texts() {
		if strings.Contains(name, sym.Hole) {
			other = true
		} else {
			names = append(names, name)
		}
	}
	return names, other || key == nil || key.rec != nil
}

func (fr *frame) mapLookup(st *state, in *code.Instr, container, key *value) *value {
	names, other := constantKeys(key)
	content := fr.load(st.heap, container)
	if other && fr.probing {
		keys := fr.project(content, anyKey)
		fr.noteCases(fr.site(in), key, keys.texts())
		if _, open := constantKeys(keys); open {
			fr.noteOpenEnded(st, key)
		}
	}
	found := fr.read(st, in, func() *value {
		var found *value
		for _, name := range names {
			s := keySelector(name)
			s.flags = in.Flags
			found = fr.join(found, fr.project(content, s))
		}
		if other {
			entry, how := fr.entryAt(st, container, in.Args[1], fr.project(content, anyElement)), derives
			if container.has(func(a alt) bool { return a.kind == ref && a.obj.global }) {
				how = compares // a table only tells its keys apart
			}
			found = fr.join(found, entry.marked(fr.taint(key, how)))
		}
		return found
	})
	ok := canBeEither
	switch {
	case found == nil, !other && lacks(content, names) && !container.has(func(a alt) bool { return a.kind == ref && a.obj.global }):
		ok = canBeFalse
	case !other && container.nonZero() == canBeTrue && len(names) == 1 && isPresent(found, names[0]):
		ok = canBeTrue
	case !content.has(func(a alt) bool { return a.kind == input }) && (other || container.nonZero() != canBeTrue):
		found = fr.join(found, fr.zero)
	}
	header := fr.noteHeader(st, in, key, nil)
	var listed markSet
	if other && content != nil && content.rec != nil && content.rec.rest == nil && content.rec.base.nonZero() == canBeFalse {
		listed = fr.oneOf(key, fr.project(content, anyKey))
	}
	if in.Results == 2 {
		st.regs[in.Dst+1] = fr.answer(ok, fr.taint(found, probes).union(fr.taint(key, compares)).union(header).union(listed))
	}
	if fr.body.Kinds[in.Dst] == sym.Bool && listed != nil && !slices.ContainsFunc(content.rec.cells, func(c cell) bool { return c.val.nonZero() != canBeTrue }) {
		found = found.marked(listed)
	}
	return found.marked(header)
}

// lacks reports whether nothing was ever stored in the map under the keys.
func lacks(content *value, keys []string) bool {
	r := content.rec
	return r != nil && len(content.alts) == 0 && r.rest == nil && r.base.nonZero() == canBeFalse &&
		!slices.ContainsFunc(r.cells, func(c cell) bool { return slices.Contains(keys, c.name) })
}

// isPresent reports whether v, found under the key, was certainly stored there.
func isPresent(v *value, key string) bool {
	return !v.has(func(a alt) bool {
		return a.flags&stray != 0 || a.kind == zero && a.dyn == nil || a.kind == unknown && a.dyn == nil && a.flags&nonzero == 0 ||
			a.kind == input && a.origin.Step == Key && a.origin.Name == key && a.flags&nonzero == 0
	})
}

func (m *machine) mapUpdate(st *state, at *site, container, key, v *value) {
	names, other := constantKeys(key)
	if texts := key.texts(); len(texts) == 1 && strings.HasSuffix(texts[0], standard.SlugKey) {
		names, other = texts, false // one key, even if its namespace is not known
	}
	if len(names) == 1 && !other {
		m.store(st, at, m.address(container, keySelector(names[0])), v, "assigns")
		return
	}
	m.noteWrite(st, at, m.address(container, anyElement), "assigns", key, v)
	if container != nil {
		v = v.marked(m.only(container.marks, chosen|defaulted))
	}
	for _, name := range names {
		m.modify(st, at, m.address(container, keySelector(name)), func(old *value) *value { return m.join(old.flagged(doubtful, 0), v) })
	}
	if other {
		m.addEntry(st, at, container, key, v)
	}
}

// addEntry stores v under a key that is not known.
func (m *machine) addEntry(st *state, at *site, container, key, v *value) {
	m.grow(st, at, container, func(old *value) *value {
		r := *m.recordOf(old)
		r.keys, r.rest = m.join(r.keys, key), m.join(r.rest, v)
		r.cells = slices.Clone(r.cells)
		for i, c := range r.cells {
			if c.step == Key && m.mayBeKey(key, c.name) {
				r.cells[i].val = m.join(c.val, v.flagged(stray, 0))
			}
		}
		return &value{rec: &r, marks: old.marks}
	})
}

// grow is modify for edits that only add, and so cast no doubt on the old content.
func (m *machine) grow(st *state, at *site, pointer *value, change edit) {
	for _, t := range m.targets(pointer) {
		m.modify(st, at, pointer.with(t.via), change)
	}
}

func (m *machine) mapDelete(st *state, at *site, container, key *value) {
	names, other := constantKeys(key)
	m.noteWrite(st, at, container, "deletes")
	for _, f := range st.facts {
		if f.equal && f.atom.kind == text && key.has(func(a alt) bool { return a.origin == f.origin }) && !m.wasStored(st, f.origin) {
			m.noteDeletion(st, at, container, keySelector(f.atom.text))
		}
	}
	gone := m.zero
	if key != nil {
		gone = gone.marked(m.only(key.marks, chosen|defaulted))
	}
	for _, name := range names {
		m.noteDeletion(st, at, container, keySelector(name))
		m.trace.Redacted[strings.ToLower(name)] = true
		m.modify(st, at, m.address(container, keySelector(name)), func(old *value) *value {
			if len(names) > 1 || other {
				return m.join(old, gone.flagged(doubtful, 0))
			}
			return gone
		})
	}
	if other {
		m.addEntry(st, at, container, nil, gone)
	}
}

// mapCopy is maps.Copy.
func (m *machine) mapCopy(st *state, at *site, dst, src *value, op string) {
	m.noteWrite(st, at, dst, op, src)
	for _, it := range m.entries(st, src) {
		names, other := constantKeys(it.key)
		if other || len(names) != 1 {
			m.addEntry(st, at, dst, it.key, it.val)
			continue
		}
		m.modify(st, at, m.address(dst, keySelector(names[0])), func(old *value) *value {
			if it.many {
				return m.join(old, it.val)
			}
			return it.val
		})
	}
}

// shallowClone is maps.Clone and slices.Clone.
func (m *machine) shallowClone(st *state, at *site, v *value, isSlice bool) *value {
	if v.nonZero() == canBeFalse {
		return m.zero
	}
	content := m.load(st.heap, v)
	if content == nil {
		return m.zero
	}
	if isSlice && content.rec != nil {
		content = listOf(m.elements(st, v)...)
	}
	if v.has(alt.isHandleMemory) {
		content = content.marked(m.marks(mark{kind: shallow, site: at}))
	}
	clone := m.allocate(st, at, content).marked(m.taint(v, probes))
	clone.alts[0].obj.isMap = !isSlice
	if v.nonZero() != canBeTrue {
		clone = clone.flagged(maybeNil, 0)
	}
	return clone
}

func (fr *frame) receive(st *state, in *code.Instr, channel *value) *value {
	if in.Flags&code.Polls == 0 {
		fr.await(st)
	}
	if in.Results == 2 {
		st.regs[in.Dst+1] = fr.unknown
	}
	if received := fr.project(fr.load(st.heap, channel), anyElement); received != nil {
		return received
	}
	return fr.unknown // it is sent later, or the channel is closed
}
