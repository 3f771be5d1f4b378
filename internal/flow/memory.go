package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A target is a place that a pointer, map or slice may refer to.
type target struct {
	obj  *object
	path *accessPath
	via  alt
}

func (m *machine) targets(v *value) []target {
	var all []target
	if v == nil {
		return nil
	}
	for _, a := range v.alts {
		switch {
		case a.kind == ref:
			all = append(all, target{a.obj, a.path, a})
		case a.kind == input && a.flags&isZero == 0:
			all = append(all, target{m.object(objectKey{origin: a.origin, mirror: a.mirror}), nil, a})
		}
	}
	return all
}

// address returns a pointer to the selected part of what v points to.
func (m *machine) address(v *value, s selector) *value {
	var alts []alt
	for _, t := range m.targets(v) {
		if t.via.flags&empty != 0 && t.obj.origin.Kind == sym.Slice {
			continue
		}
		if t.obj.origin != nil && t.path == nil {
			m.classify(t.obj.origin, s.owner)
		}
		atom := m.atom(atomKey{kind: ref, obj: t.obj, path: m.extend(t.path, s)})
		alts = append(alts, alt{atom: atom, flags: t.via.flags & (doubtful | stray), unless: t.via.unless})
	}
	if v.has(func(a alt) bool { return a.kind == unknown }) {
		alts = append(alts, m.unknown.alts[0])
	}
	if alts == nil {
		return nil
	}
	return &value{alts: tidy(alts), marks: v.marks}
}

func (m *machine) extend(outer *accessPath, s selector) *accessPath {
	key := accessPath{outer, s}
	if m.paths[key] == nil {
		m.paths[key] = &key
	}
	return m.paths[key]
}

// at returns the part of v at the path.
func (m *machine) at(v *value, path *accessPath) *value {
	if path == nil {
		return v
	}
	return m.project(m.at(v, path.outer), path.selector)
}

// setID names the set of objects that the targets are in, if a store through
// them all replaces the content of exactly one.
func (m *machine) setID(targets []target) int32 {
	if len(targets) < 2 {
		return 0
	}
	var key strings.Builder
	for _, t := range slices.SortedFunc(slices.Values(targets), func(a, b target) int { return a.obj.id - b.obj.id }) {
		if !t.obj.singular() {
			return 0
		}
		fmt.Fprint(&key, t.obj.id, " ")
	}
	if m.objectSets[key.String()] == 0 {
		m.objectSets[key.String()] = int32(len(m.objectSets) + 1)
	}
	return m.objectSets[key.String()]
}

// load returns what the pointer refers to, or the content of a map or slice.
func (m *machine) load(h heap, pointer *value) *value {
	var all *value
	targets := m.targets(pointer)
	set := m.setID(targets)
	for _, t := range targets {
		v := m.at(m.content(h, t.obj), t.path)
		if set != 0 {
			v = v.mapValues(func(v *value) *value { return v.filter(func(a alt) bool { return a.shadow != set }) })
		}
		switch {
		case t.obj.origin != nil:
			v = v.mapAlts(func(a alt) (alt, bool) {
				a.flags |= t.via.flags & (doubtful | empty)
				a.unless |= t.via.unless
				return a, true
			})
			if t.obj.origin.Source > Answer || t.obj.mirror != nil {
				v = v.marked(pointer.marks)
			}
		case t.obj.global && m.loading == 0:
			v = m.unsettled(v, t.obj)
		}
		all = m.join(all, v)
	}
	if pointer.has(func(a alt) bool { return a.kind == unknown }) {
		all = m.join(all, m.unknown.marked(pointer.marks))
	}
	if all == nil {
		return nil
	}
	return all.marked(m.only(pointer.marks, chosen|defaulted|shallow))
}

// unsettled allows for the linker, flags and other packages, which set
// variables that look as if they were always zero or a fixed switch.
func (m *machine) unsettled(v *value, obj *object) *value {
	if !v.has(func(a alt) bool { return a.kind == zero || a.kind == scalar }) {
		return v
	}
	return m.join(v, m.inputOf(m.rootAt(m.top, obj.site.variable().Short(), Global, sym.Interface)))
}

// An edit makes the new content of a cell from the old.
type edit func(old *value) *value

// modify applies the edit to whatever the pointer may refer to.
func (m *machine) modify(st *state, at *site, pointer *value, change edit) {
	targets := m.targets(pointer)
	set := m.setID(targets)
	for _, t := range targets {
		old := m.content(st.heap, t.obj)
		if old == nil {
			continue
		}
		w := write{machine: m, at: at, obj: t.obj, change: change, shadow: set}
		w.weak = len(targets) > 1 || !t.obj.singular()
		var steps []selector
		for p := t.path; p != nil; p = p.outer {
			steps = append(steps, p.selector)
		}
		slices.Reverse(steps)
		st.heap = st.heap.set(t.obj.id, w.apply(old, steps))
		m.written[t.obj] = true
		m.wrote(st, w, steps)
		if t.obj.origin != nil && !slices.Contains(m.overlaid, t.obj) {
			m.overlaid = append(m.overlaid, t.obj)
		}
	}
}

// A write is an edit on its way down to a cell.
type write struct {
	*machine
	at     *site
	obj    *object
	change edit
	weak   bool // the old content may survive
	shadow int32
}

func (w write) apply(v *value, steps []selector) *value {
	if v == nil {
		v = w.zero
	}
	if len(steps) == 0 {
		return w.replace(v)
	}
	s, r := steps[0], w.recordOf(v)
	switch {
	case s.step == Field || s.step == Key:
		r = r.withCell(cell{s, w.apply(w.projectRecord(r, s), steps[1:]), w.at})
		if s.step == Field && r.typ == "" {
			r.typ, r.made = s.owner, cmp.Or(w.obj.site, w.at)
		}
	case s.step == index && r.exactAt(s.index):
		list := *r
		list.items = slices.Clone(r.items)
		list.items[s.index].val = w.apply(r.items[s.index].val, steps[1:])
		r = &list
	default:
		w.weak, w.shadow = true, 0
		list := *r
		list.list, list.items = true, slices.Clone(r.items)
		if len(list.items) == 0 {
			list.items = []item{{val: w.projectRecord(r, anyElement), many: true}}
		}
		for i, it := range list.items {
			list.items[i].val = w.apply(it.val, steps[1:])
		}
		r = &list
	}
	return &value{rec: r, marks: v.marks}
}

func (w write) replace(old *value) *value {
	fresh := w.change(old)
	if !w.weak || fresh == nil {
		return fresh
	}
	survivor := old.mapValues(func(v *value) *value {
		return v.mapAlts(func(a alt) (alt, bool) {
			if !w.holds(fresh, a) {
				a.flags, a.shadow = a.flags|doubtful, w.shadow
			}
			return a, true
		})
	})
	return w.join(survivor, fresh)
}

// holds reports whether a is an alternative of v or of a value inside it.
func (m *machine) holds(v *value, a alt) bool {
	found := false
	v.mapValues(func(v *value) *value {
		found = found || v.has(func(b alt) bool { return b.atom == a.atom })
		return v
	})
	return found
}

// store is a write by the traced program. op says what kind, for messages.
func (m *machine) store(st *state, at *site, pointer, v *value, op string) {
	if pointer == nil || v == nil {
		return
	}
	v = v.marked(m.only(pointer.marks, chosen|defaulted))
	m.noteWrite(st, at, pointer, op, v)
	m.noteOverwrite(st, pointer)
	m.modify(st, at, pointer, func(*value) *value { return v })
}

// noteWrite records what a write through the pointer means for the world: a
// changed handle, a changed package variable, or values that get out.
func (m *machine) noteWrite(st *state, at *site, pointer *value, op string, values ...*value) {
	visible := false
	for _, t := range m.targets(pointer) {
		o := t.obj.origin
		switch {
		case t.obj.mirror != nil, t.via.flags&empty != 0 && op != "appends" && (o.Kind == sym.Slice || op == "deletes"):
			continue
		case at.phase != Load && (t.obj.global || o != nil && o.Root().loaded), o != nil && (o.Source == Global || o.Root().variable && op == "assigns"):
			m.effect(at, known.Effect{Class: known.Globals, Detail: m.describeGlobal(t.obj)}, false)
		case o == nil:
			continue
		case o.Source == Alias:
			m.gap(at, OfMemory, "it writes to the result of "+o.Root().Name+", which may be the handle's own memory")
		case o.Source == Handle && t.via.flags&(doubtful|stray) == doubtful:
			m.gap(at, OfMemory, "it writes to what may still be "+o.String())
		case o.Source == Handle:
			m.noteHandleWrite(at, t, pointer.marks, op)
		}
		visible = true
	}
	if visible {
		m.escape(st, at, toOutside, values...)
	}
}

func (m *machine) describeGlobal(obj *object) string {
	if obj.origin != nil {
		return obj.origin.Root().Name
	}
	return obj.site.variable().Short()
}

func (m *machine) noteHandleWrite(at *site, t target, marks markSet, op string) {
	if !m.firstTime(at, "write", t.obj.origin) {
		return
	}
	path := ""
	for p := t.path; p != nil; p = p.outer {
		path = p.String() + path
	}
	w := Write{Path: at.path(), Target: t.obj.origin.String() + path, Origin: t.obj.origin, Op: op, OwnCache: at.ownCache}
	m.each(marks, shallow, func(k mark) { w.Copy = k.site.path() })
	m.trace.Writes = append(m.trace.Writes, w)
}

// noteSelection records that the instruction being run reads o.
func (m *machine) noteSelection(o *Origin, s selector) {
	at := m.reading
	if at == nil || s.step == Element || s.step == AnyKey {
		return
	}
	if m.FindSources && o.IsMember() && standard.MemberOf(o.Name) == standard.InputSchema && !slices.Contains(o.selections, at) {
		o.selections = append(o.selections, at)
	}
	if !at.firstParty() {
		return
	}
	if o.Selected == nil {
		o.Selected = at.path()
	}
	if s.flags&code.Textual != 0 && o.Source != Handle && m.firstTime(at, "read", o) {
		m.trace.Reads = append(m.trace.Reads, Read{at.path(), o})
	}
}

// havoc allows for code that was not followed having written anything at all
// into the memory that the values reach.
func (m *machine) havoc(st *state, junk *value, values ...*value) {
	var objects []*object
	m.walk(st.heap, values, func(v *value) {
		for _, a := range v.alts {
			if a.kind == ref && a.obj.origin == nil && (a.dyn == nil || !a.dyn.boxed) {
				objects = append(objects, cmp.Or(a.obj.element.owner, a.obj))
			}
		}
	})
	for _, obj := range objects {
		st.heap = st.heap.set(obj.id, m.join(m.content(st.heap, obj), junk))
		m.written[obj] = true
		m.wrote(st, write{obj: obj}, nil)
	}
}

// fillBlanks allows for out-parameters: it adds junk to the variables among the
// values that hold nothing yet.
func (m *machine) fillBlanks(st *state, junk *value, values ...*value) {
	for _, v := range values {
		for _, t := range m.targets(v) {
			content := m.content(st.heap, t.obj)
			if t.obj.origin != nil || t.obj.global || content == nil {
				continue
			}
			if part := m.at(content, t.path); part.nonZero() == canBeFalse {
				m.modify(st, nil, v.with(t.via), func(old *value) *value { return m.join(old, junk) })
			} else if part != nil && part.rec != nil && part.rec.list && t.via.dyn == nil {
				boxed := m.project(part, anyElement).filter(func(a alt) bool { return a.dyn != nil }) // variadic arguments
				m.fillBlanks(st, junk, boxed)
			}
		}
	}
}
