package keywords

import (
	"sync"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

func (k tracker) delete(d interp.Delete) {
	for _, name := range keysAt(d.State, d.Key) {
		// What has stored the key has told of it.
		if !d.Key.Has(func(a memory.Alt) bool { return a.IsInput() && k.usage.StoredNow(d.State, a.Origin) }) {
			k.remove(d.Point, d.Map, memory.KeySelector(name), nil)
		}
	}
	names, _ := d.Key.Constants()
	for _, name := range names {
		k.remove(d.Point, d.Map, memory.KeySelector(name), nil)
	}
}

// keysAt returns what the path knows the key of a loop to be, if it knows.
func keysAt(st *interp.State, key *memory.Value) (names []string) {
	for _, c := range st.Conditions {
		if c.IsText() && key.Has(func(a memory.Alt) bool { return a.Origin == c.Origin }) {
			names = append(names, c.Const.Text)
		}
	}
	return names
}

func (k tracker) assign(a *interp.Assign) {
	if !a.Pointer.IsFieldAddress() || standard.Keyword(a.Pointer.Alts[0].Path.Name) == "" {
		return
	}
	whole, field := k.mem.Enclosing(a.Pointer)
	if a.Value.NonZero() == memory.False {
		k.remove(a.Point, whole, field, nil)
	} else {
		k.remove(a.Point, whole, field, a.Value)
	}
}

func (k tracker) update(s *interp.Step) {
	if s.Instr.Op != code.OpUpdate || s.Args[2] == nil {
		return
	}
	if key := s.Args[1].Constant(); key != nil {
		k.remove(s.Point(), s.Args[0], memory.KeySelector(key.Text), s.Args[2])
	}
}

// remove records that the selected part is taken out of container, if it is a
// keyword and that is a copy of a schema. replacement may take its place.
func (k tracker) remove(p interp.Point, container *memory.Value, s memory.Selector, replacement *memory.Value) {
	keyword := standard.Keyword(s.Name)
	if keyword == "" || !p.At.FirstParty() || container.Has(isOriginal) {
		return
	}
	// In a recursive walk the entry may be any of hundreds, and these are the same for all.
	isCopy := sync.OnceValue(func() bool { return k.isCopy(p, container) })
	madeFrom := sync.OnceValue(func() memory.Labels { return k.mem.DeepTaint(p.State.Heap, memory.Verbatim, replacement) })
	for _, a := range k.mem.Load(p.State.Heap, k.mem.Address(container, s)).AltsOrNil() {
		if !a.IsInput() || !handle.IsKeywordEntry(a.Origin) {
			continue
		}
		// Nothing is lost if the entry is absent or malformed, was moved, or was looked into.
		entry := a.Origin
		lookedInto := entry.Step != memory.Element && len(entry.Children) > 0
		if lookedInto || k.forms.IsVoid(p.State, entry) || k.usage.StoredNow(p.State, entry) {
			continue
		}
		d := Drop{Way: Deleted, Schema: entry.Parent, Keyword: keyword, Entry: entry}
		if replacement != nil {
			// Code that fills a new schema in steps overwrites only its own work.
			isInherited := entry.Step == memory.Element && a.Has(memory.OtherKey) || entry.Name == s.Name && isCopy()
			// The spare map of a struct holds what its decoder put there, which may be nothing.
			isSpare := entry.Parent.Owner != nil && len(entry.Parent.Owner.Keywords) > 0 && standard.Keyword(entry.Parent.Name) == ""
			if !isInherited || isSpare || isSibling(replacement, entry) || k.derives(madeFrom(), entry) {
				continue
			}
			d.Way = Overwritten
		}
		k.mark(p, container, k.drop(p.At, d))
	}
}

// isCopy reports whether the struct or map began as the whole of an input.
func (k tracker) isCopy(p interp.Point, container *memory.Value) bool {
	content := k.mem.Load(p.State.Heap, container)
	return content.Has(memory.Alt.IsInput) || content.RecordOrNil() != nil && content.Record.Base.Has(memory.Alt.IsInput)
}

// isSibling reports whether v may be another keyword of the entry's schema, under a new name.
func isSibling(v *memory.Value, entry *memory.Origin) bool {
	return v.Has(func(a memory.Alt) bool { return a.IsInput() && a.Origin.Parent == entry.Parent })
}

// derives reports whether a value with the labels is made from the entry or, if that
// stands for any, from any part of its schema.
func (k tracker) derives(labels memory.Labels, entry *memory.Origin) bool {
	return k.mem.Taints.Some(labels, func(t memory.Taint) bool {
		return t.Origin.Within(entry) || entry.Step == memory.Element && handle.Constraint(t.Origin) != nil
	})
}

// isOriginal reports whether a is no copy, so that a removal is a write to the handle.
func isOriginal(a memory.Alt) bool {
	isHandle := a.IsInput() && a.IsHandleMemory()
	return isHandle && !a.Origin.FromCall && !a.Has(memory.Stale)
}
