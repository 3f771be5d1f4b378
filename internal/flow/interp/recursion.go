package interp

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
)

// A recursion stands for all the calls that one run of a function makes to that
// same function, at any depth. The outermost run stays apart from them, so the
// root of a tree is not confused with its branches.
type recursion struct {
	site     *site.Site
	running  bool
	dirty    bool        // what it was given, or what it returns, has grown
	base     memory.Heap // as it was at the call from outside
	heap     memory.Heap
	operands []*memory.Value
	// exits hold, as their heaps, only what differs from base.
	exits []Outcome
}

// callbacksAmong names the functions among a call's operands. Two runs of a helper
// with different callbacks are nested uses, not recursion.
func callbacksAmong(operands []*memory.Value) string {
	var names []string
	for _, v := range operands {
		for _, a := range v.AltsOrNil() {
			if a.IsFunction() {
				names = append(names, string(a.Func.Name))
			}
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " ")
}

// maxNesting bounds the runs of one function that may be on the stack with
// different callbacks. A further one counts as recursion.
const maxNesting = 4

// recursionOwner returns the outermost run of fn that this call recurses from, or nil.
func (c Call) recursionOwner(fn *code.Func, operands []*memory.Value) *Frame {
	var runs []*Frame
	for _, fr := range c.stack {
		if fr.Func == fn {
			runs = append(runs, fr)
		}
	}
	if len(runs) == 0 {
		return nil
	}
	if known.IsModel(fn.Name) && fn.Name.IsLiteral() && len(runs) < maxNesting {
		return nil // it has captured its callback, so the model around it is the one to tell
	}
	callbacks := callbacksAmong(operands)
	for _, fr := range runs {
		r := c.recursions[fr.Entry]
		if running := r != nil && r.running; running || fr.callbacks == callbacks || len(runs) >= maxNesting {
			return fr
		}
	}
	return nil
}

// recurse answers a recursive call by running the function to a fixed point.
func (c Call) recurse(owner *Frame, operands []*memory.Value) []Outcome {
	m, r := c.Mem, c.recursions[owner.Entry]
	if r == nil {
		r = &recursion{site: owner.Entry.Variant(site.Recursion, 0), operands: make([]*memory.Value, len(operands))}
		c.recursions[owner.Entry], r.site.Recursive = r, true
	}
	c.widen(owner, operands[:len(owner.Body.Params)])
	if r.running {
		inner := c.State.Heap
		passed := m.Age(&inner, r.base, r.site, operands)
		heap, changed := m.JoinHeaps(r.heap, inner)
		r.heap = heap
		r.dirty = m.JoinAll(r.operands, operands) || changed || r.dirty
		return c.resume(r, passed)
	}
	if grown := m.JoinAll(r.operands, operands); !grown && r.exits != nil && r.covers(m, c.State.Heap) {
		return c.unwiden(c.resume(r, nil))
	}
	r.running, r.base, r.heap = true, c.State.Heap, c.State.Heap
	for r.dirty = true; r.dirty; {
		r.dirty = false
		for _, out := range c.run(owner.Func, r.site, Env{Heap: r.heap}, slices.Clone(r.operands), owner.Types) {
			m.Age(&out.Heap, r.base, r.site, out.Results)
			var changes memory.Heap
			for obj, v := range m.Changes(out.Heap, r.base) {
				changes = changes.Set(obj, v)
			}
			out.Env = Env{Heap: changes, slots: out.slots, Labels: m.NotPropagating(out.Labels, memory.PerRound)}
			r.dirty = c.collectAlike(&r.exits, out, nil, c.Results) || r.dirty
		}
	}
	r.running = false
	return c.unwiden(c.resume(r, nil))
}

// covers reports whether the function can see nothing in the heap now that it did
// not see when it was last run, so that its exits still hold.
func (r *recursion) covers(m *memory.Space, now memory.Heap) bool {
	var met []memory.Alt
	w := memory.Walker{Space: m, Heap: now, Bindings: true, Visit: func(v *memory.Value) { met = append(met, v.Alts...) }}
	w.Walk(r.operands...)
	for obj, content := range m.Changes(now, nil) {
		if obj.Global {
			w.Walk(content)
		}
	}
	for obj, content := range m.Changes(now, r.heap) {
		leadsTo := func(a memory.Alt) bool {
			return a.Object == obj || a.IsInput() && a.Copied == obj.Copied && obj.Origin.Within(a.Origin)
		}
		// What came from outside, other than a handle, may be what a package variable holds.
		isShared := obj.Origin != nil && obj.Origin.Source != origin.Handle && obj.Copied == nil
		isSeen := obj.Global || isShared || slices.ContainsFunc(met, leadsTo)
		if old := m.Content(r.heap, obj); isSeen && m.Join(old, content) != old {
			return false
		}
	}
	return true
}

// resume applies what the recursion is known to do to the caller's path. passed
// lists the caller's objects that went into it as summaries.
func (c Call) resume(r *recursion, passed []*memory.Object) []Outcome {
	m := c.Mem
	var outcomes []Outcome
	for _, exit := range r.exits {
		env := c.State.Env
		for obj, v := range m.Changes(exit.Heap, nil) {
			env.Heap = env.Heap.Set(obj, m.Join(m.Content(env.Heap, obj), v))
		}
		for _, obj := range passed {
			if summary := m.SummaryOf(obj, r.site); summary.Written() {
				env.Heap = env.Heap.Set(obj, m.Join(env.Heap.Get(obj), exit.Heap.Get(summary)))
			}
		}
		env.slots = env.slots.resume(exit.slots, c.At)
		env.Label(exit.Labels)
		c.collect(&outcomes, Outcome{env, exit.Results}, nil)
	}
	return outcomes
}
