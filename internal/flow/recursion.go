package flow

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
)

// A recursion stands for all the calls that one run of a function makes to that
// same function, at any depth. The outermost run stays apart from them, so the
// root of a schema is not confused with its parts.
type recursion struct {
	site     *site
	running  bool
	dirty    bool // what it was given, or what it returns, has grown
	base     heap // as it was at the call from outside
	heap     heap
	operands []*value
	// exits hold, as their heaps, only what differs from base.
	exits []outcome
}

// shapeOf names the functions among a call's operands. Two runs of a helper
// with different callbacks are nested uses, not recursion.
func shapeOf(operands []*value) string {
	var names []string
	for _, v := range operands {
		for _, a := range v.altsOrNil() {
			if a.kind == function {
				names = append(names, string(a.fn.name))
			}
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " ")
}

// maxNesting bounds the runs of one function that may be on the stack with
// different callbacks.
const maxNesting = 4

// recursionOwner returns the outermost run of fn that this call recurses from, or nil.
func (m *machine) recursionOwner(fn *code.Func, operands []*value) *frame {
	var runs []*frame
	for _, fr := range m.stack {
		if fr.fn == fn {
			runs = append(runs, fr)
		}
	}
	if len(runs) == 0 {
		return nil
	}
	shape := shapeOf(operands)
	for _, fr := range runs {
		if r := m.recursions[fr.entry]; fr.shape == shape || len(runs) >= maxNesting || r != nil && r.running {
			return fr
		}
	}
	return nil
}

// recurse answers a recursive call by running the function to a fixed point.
func (m *machine) recurse(c call, owner *frame, operands []*value) []outcome {
	r := m.recursions[owner.entry]
	if r == nil {
		r = &recursion{site: m.variant(owner.entry, 1), operands: make([]*value, len(operands))}
		m.recursions[owner.entry] = r
	}
	// The function is a translator that is checked in its own right.
	handed := m.deepTaint(c.st, quotes, operands[:len(owner.body.Params)]...)
	c.st.settle(func(o *obligation) bool {
		return o.excuse&remote == 0 && o.sw.HasDefault && m.concerned(o.sw, handed, quotes|derives)
	})
	if r.running {
		inner := &state{world: c.st.world}
		passed := m.age(inner, r.base, r.site, operands)
		heap, changed := m.joinHeaps(r.heap, inner.heap)
		r.heap = heap
		r.dirty = m.joinAll(r.operands, operands) || changed || r.dirty
		return m.resume(c, r, passed)
	}
	if grown := m.joinAll(r.operands, operands); !grown && r.exits != nil && m.looksAlike(r.base, c.st.heap, r.operands) {
		return m.resume(c, r, nil)
	}
	r.running, r.base, r.heap = true, c.st.heap, c.st.heap
	for r.dirty = true; r.dirty; {
		r.dirty = false
		for _, out := range m.run(owner.fn, r.site, world{heap: r.heap}, slices.Clone(r.operands), owner.types) {
			exit := &state{world: out.world}
			m.age(exit, r.base, r.site, out.results)
			var changes heap
			for id, v := range exit.heap.since(r.base) {
				changes = changes.set(id, v)
			}
			out.world = world{heap: changes, owed: out.owed, did: m.only(out.did, ^stored)}
			r.dirty = m.collect(&r.exits, out, nil) || r.dirty
		}
	}
	r.running = false
	return m.resume(c, r, nil)
}

// looksAlike reports whether a function that is given the operands can see
// nothing in now that it did not see in before.
func (m *machine) looksAlike(before, now heap, operands []*value) bool {
	alike := true
	compare := func(obj *object) {
		old := m.content(before, obj)
		alike = alike && m.join(old, m.content(now, obj)) == old
	}
	for id := range now.since(before) {
		if obj := m.objects[id]; obj.global || obj.origin != nil {
			compare(obj)
		}
	}
	w := walker{machine: m, heap: now, bindings: true, visit: func(v *value) {
		for _, a := range v.alts {
			if a.obj != nil {
				compare(a.obj)
			}
		}
	}}
	w.all(operands)
	return alike
}

// resume applies what the recursion is known to do to the caller's world.
// passed lists the caller's objects that went into it as summaries.
func (m *machine) resume(c call, r *recursion, passed []*object) []outcome {
	var outcomes []outcome
	for _, exit := range r.exits {
		w := c.st.world
		for id, v := range exit.heap.since(nil) {
			w.heap = w.heap.set(id, m.join(m.content(w.heap, m.objects[id]), v))
		}
		for _, obj := range passed {
			if summary := m.summaryOf(obj); m.written[summary] {
				w.heap = w.heap.set(obj.id, m.join(w.heap.get(obj.id), exit.heap.get(summary.id)))
			}
		}
		for _, o := range exit.owed {
			o.at = c.at
			w.owed = joinObligations(w.owed, []obligation{o})
		}
		w.did = w.did.union(exit.did)
		m.collect(&outcomes, outcome{w, exit.results}, nil)
	}
	return outcomes
}
