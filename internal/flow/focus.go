package flow

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
)

// A store to out[i] may change any element of out, yet the next out[i] is the
// one just stored, and a loop over every i replaces them all. This file tracks
// that element as an object of its own, beside the list or map that it is in.
// While the object holds nothing, it reads as any element of its owner.

// An element names the part of owner that a register selects in one frame.
type element struct {
	owner *object
	frame *site
	key   code.Reg
}

// A focus is an element in use.
type focus struct {
	current *object
	// visited gathers what current held at the end of each round of the loop
	// whose key selects it. It is nil unless that loop visits all of the owner.
	visited *object
}

// focusOn returns the object for container[key], or nil if it cannot have one.
func (fr *frame) focusOn(st *state, container *value, key code.Reg) *object {
	if key < 0 || container == nil || len(container.alts) != 1 || st.regs[key].constant() != nil {
		return nil
	}
	a := container.alts[0]
	if a.kind != ref || a.path != nil || a.flags&partial != 0 || a.obj.site == nil || a.obj.global || a.obj.summary {
		return nil
	}
	at := element{a.obj, fr.entry, key}
	f := focus{current: fr.object(objectKey{element: at})}
	if slices.ContainsFunc(fr.foci, func(old focus) bool { return old.current == f.current }) {
		return f.current
	}
	if head, ok := fr.loopKeys[key]; ok && fr.rounds[head] == 1 && !a.obj.site.within(fr.scope) && fr.visitsAll(st, head, container) {
		f.visited = fr.object(objectKey{element: at, summary: true})
	}
	fr.foci = append(fr.foci, f)
	a.obj.foci = appendNew(a.obj.foci, f)
	return f.current
}

// visitsAll reports whether the container is what the loop runs over, a copy of
// that, or blank and so presumably made to match.
func (fr *frame) visitsAll(st *state, head int, container *value) bool {
	block := &fr.body.Blocks[head]
	over := fr.operand(st, block.Over, &block.Instrs[0])
	if over != nil && len(over.alts) == 1 && over.alts[0].atom == container.alts[0].atom {
		return true
	}
	theirs, own := fr.project(fr.load(st.heap, over), anyElement), fr.project(fr.load(st.heap, container), anyElement)
	return own != nil && own.rec == nil && !own.has(func(a alt) bool {
		return a.kind != zero && !theirs.has(func(b alt) bool { return a.atom == b.atom })
	})
}

func (m *machine) anyElementOf(h heap, owner *object) *value {
	return m.project(m.content(h, owner), anyElement)
}

// wrote keeps an object and its elements in step after a write to it.
func (m *machine) wrote(st *state, w write, steps []selector) {
	owner := w.obj
	if w.obj.element.owner != nil {
		owner = w.obj.element.owner
		if old := m.content(st.heap, owner); old != nil {
			w.weak, w.shadow = true, 0
			st.heap = st.heap.set(owner.id, w.apply(old, append([]selector{anyElement}, steps...)))
			m.written[owner] = true
		}
	}
	for _, f := range owner.foci {
		if f.current == w.obj || f.current == m.storing {
			continue
		}
		st.heap = st.heap.set(f.current.id, nil)
		if f.visited != nil && slices.ContainsFunc(m.stack, func(fr *frame) bool { return fr.entry == f.current.element.frame }) {
			st.heap = st.heap.set(f.visited.id, m.join(st.heap.get(f.visited.id), m.anyElementOf(st.heap, owner)))
		}
	}
}

// update runs container[key] = v.
func (fr *frame) update(st *state, in *code.Instr, container, key, v *value) {
	if _, other := constantKeys(key); !other {
		fr.mapUpdate(st, fr.site(in), container, key, v)
		return
	}
	current, stored := fr.focusOn(st, container, in.Args[1]), v
	if shadow := fr.roundShadow(in.Args[1]); shadow != 0 {
		stored = v.mapAlts(func(a alt) (alt, bool) {
			a.shadow = shadow
			return a, true
		})
		fr.outermost().shadows = true
	}
	fr.storing = current
	fr.mapUpdate(st, fr.site(in), container, key, stored)
	fr.storing = nil
	if current != nil {
		st.heap = st.heap.set(current.id, v)
	}
}

// roundShadow returns the shadow of what is stored under the key of a loop over
// a map. No later round can find that under its own key.
func (fr *frame) roundShadow(key code.Reg) int32 {
	if _, ok := fr.loopKeys[key]; !ok {
		return 0
	}
	return -int32(fr.object(objectKey{element: element{frame: fr.outermost().entry, key: key}}).id)
}

// outermost returns the run of the function that this one recurses from, or itself.
func (fr *frame) outermost() *frame {
	return fr.stack[slices.IndexFunc(fr.stack, func(other *frame) bool { return other.fn == fr.fn })]
}

// entryAt narrows found, which is any entry of the map, to the one under key.
func (fr *frame) entryAt(st *state, container *value, key code.Reg, found *value) *value {
	for _, f := range fr.foci {
		at := f.current.element
		if v := st.heap.get(f.current.id); v != nil && at.key == key && container != nil && len(container.alts) == 1 && container.alts[0].obj == at.owner {
			return v
		}
	}
	if shadow := fr.roundShadow(key); shadow != 0 {
		return found.filter(func(a alt) bool { return a.shadow != shadow })
	}
	return found
}

// refocus forgets the elements whose keys change as the loop comes round.
func (fr *frame) refocus(st *state, head int) {
	for _, f := range fr.foci {
		loop, counted := fr.loopKeys[f.current.element.key]
		if counted && loop != head {
			continue
		}
		if f.visited != nil {
			st.heap = st.heap.set(f.visited.id, fr.join(st.heap.get(f.visited.id), fr.content(st.heap, f.current)))
		}
		st.heap = st.heap.set(f.current.id, nil)
	}
}

// exhaust notes that the loop has visited every key, so that the owners hold
// only what it left in them.
func (fr *frame) exhaust(st *state, head int) {
	key := fr.body.Blocks[head].Key
	for _, f := range fr.foci {
		owner := f.current.element.owner
		old := st.heap.get(owner.id)
		if f.visited == nil || f.current.element.key != key || old == nil {
			continue
		}
		r, visited := *fr.recordOf(old), st.heap.get(f.visited.id)
		if owner.isMap {
			r.keys, r.base, r.rest = fr.join(r.keys, fr.project(r.base, anyKey)), fr.zero, visited
		} else {
			r = *listOf(item{val: visited, many: true}).rec
		}
		st.heap = st.heap.set(owner.id, &value{rec: &r, marks: old.marks}).set(f.visited.id, nil)
	}
	if !fr.shadows {
		return
	}
	shadow := fr.roundShadow(key)
	for id, content := range st.heap.since(fr.base) {
		st.heap = st.heap.set(id, content.mapValues(func(v *value) *value {
			return v.mapAlts(func(a alt) (alt, bool) {
				if a.shadow == shadow {
					a.shadow = 0
				}
				return a, true
			})
		}))
	}
}

// unfocus forgets the elements of a frame that returns.
func (fr *frame) unfocus(st *state) {
	for _, f := range fr.foci {
		st.heap = st.heap.set(f.current.id, nil)
		if f.visited != nil {
			st.heap = st.heap.set(f.visited.id, nil)
		}
	}
}
