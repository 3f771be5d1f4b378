package keywords

import (
	"slices"
	"strings"
	"sync"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

func (k tracker) store(s *interp.Store) {
	switch {
	case s.Op == interp.Deletes:
		k.delete(s)
	case s.Map == nil:
		k.assign(s)
	case s.Value != nil && s.Key.Constant() != nil:
		key := s.Key.Constant().Text
		k.place(s.State, standard.Keyword(key), s.Value)
		k.remove(s.Moment, s.Map, origin.KeySelector(key), s.Value)
		k.retype(s.Moment, s.Map, standard.Keyword(key), s.Value)
		for _, g := range s.State.Guards {
			isOther := standard.Keyword(key) != "" && g.Origin.Name != key
			k.translated[g.Origin] = k.translated[g.Origin] || isOther && k.Compared[g.Origin]
		}
	}
}

func (k tracker) delete(d *interp.Store) {
	names, _ := d.Key.Constants()
	if isComputed(d.At) {
		// After if m == nil { m = map[string]any{"type": "object"} }, a loop over m may come to
		// the key "type". To delete that loses nothing of the schema.
		names = slices.DeleteFunc(names, func(name string) bool {
			entry := k.mem.Load(d.State.Heap, k.mem.Address(d.Map, origin.KeySelector(name)))
			return entry.Has(func(a memory.Alt) bool { return a.IsText() || a.IsRef() }) && (name == "type" || name == "properties")
		})
	}
	for _, a := range d.Key.AltsOrNil() {
		// A key that is collected, as in dropped = append(dropped, key), is told of.
		if schema := schemaOfKey(a); schema != nil && handle.IsKeywordEntry(a.Origin) && !k.usage.StoredNow(d.State, a.Origin) {
			names = append(names, handle.KeysAt(d.State, schema)...)
		}
	}
	for _, name := range names {
		k.remove(d.Moment, d.Map, origin.KeySelector(name), nil)
	}
}

// isComputed reports whether the key that is deleted at a site is no constant in the source.
func isComputed(at *site.Site) bool {
	return at.Instr != nil && at.Instr.Args[len(at.Instr.Args)-1] >= 0
}

func (k tracker) assign(a *interp.Store) {
	if !a.Pointer.IsFieldAddress() {
		return
	}
	whole, field := k.mem.Enclosing(a.Pointer)
	k.place(a.State, k.keywordOf(field), a.Value)
	k.retype(a.Moment, whole, k.keywordOf(field), a.Value)
	if a.Value.NonZero() == memory.False {
		k.remove(a.Moment, whole, field, nil)
	} else {
		k.remove(a.Moment, whole, field, a.Value)
	}
}

func (k tracker) literal(s *interp.Step) {
	if in := s.Instr; in.Op == code.OpStruct {
		for i, name := range in.Names {
			k.place(s.State, k.keywordOf(origin.Selector{Name: name, Owner: in.Type}), s.Args[i])
		}
	}
}

// retype sees a constant type take the place of what the schema says, as in
//
//	if s.Type == "integer" { m["type"] = "number" }
//	if argument["type"] == nil { argument["type"] = "object" }
//	if schema["properties"] == nil { schema = map[string]any{"type": "object"} }
func (k tracker) retype(p interp.Moment, container *memory.Value, keyword string, v *memory.Value) {
	if keyword != "type" || v.Constant() == nil {
		return
	}
	name := strings.ToLower(v.Constant().Text)
	for _, c := range p.State.Conditions {
		o, tested := c.Origin, standard.Keyword(c.Origin.Name)
		if !handle.IsKeywordEntry(o) {
			continue
		}
		areScalar := standard.IsScalarType(c.Const.Text) && standard.IsScalarType(name)
		wasType := tested == "type" && c.IsText()
		isOther := wasType && areScalar && c.Const.Text != name
		hasNoProperties := tested == "properties" && c.IsEmptiness() && handle.IsWhole(o.Parent)
		isBare := hasNoProperties && name == "object"
		isGuessed := tested == "type" && c.IsEmptiness() && !handle.IsRoot(o.Parent) && k.isCopy(p, container)
		if isOther || isGuessed || isBare && k.mem.Load(p.State.Heap, container).RecordOrNil().IsClosed() {
			k.drop(p.At, Drop{Way: Filtered, Schema: o.Parent, Keyword: keyword, Kept: true})
		}
	}
}

// keywordOf returns the keyword that a field holds, by its key in JSON or its name, or "".
func (k tracker) keywordOf(field origin.Selector) string {
	return handle.KeywordOf(k.mem.TypeOf(field.Owner), field.Name)
}

// place notes the keywords in v that are stored under their own name. One that is stored
// only if it is a certain text, or an enum only for one type, is not.
func (k tracker) place(st *interp.State, keyword string, v *memory.Value) {
	if !standard.IsPlainValue(keyword) {
		return
	}
	for o := range k.mem.Tainting(k.mem.DeepTaint(st.Heap, memory.Verbatim, v), memory.Derived) {
		if o.Step == origin.Element {
			o = o.Parent
		}
		narrows := func(c memory.Condition) bool {
			isOfSibling := keyword == "enum" && c.Origin.Parent == o.Parent
			return c.IsText() && (c.Origin == o || isOfSibling)
		}
		if handle.KeywordOf(o.Owner, o.Name) == keyword && !slices.ContainsFunc(st.Conditions, narrows) {
			k.Placed[o] = true
		}
	}
}

// remove records that a keyword is taken out of container, if that is a copy of a schema.
// replacement is what takes its place, or nil if it is deleted or zeroed.
func (k tracker) remove(p interp.Moment, container *memory.Value, s origin.Selector, replacement *memory.Value) {
	keyword := standard.Keyword(s.Name)
	if keyword == "" || !p.At.FirstParty() {
		return
	}
	// In a recursive walk the entry may be any of hundreds, and these are the same for all.
	isCopy := sync.OnceValue(func() bool {
		filled := k.mem.Load(p.State.Heap, container).RecordOrNil()
		return k.isCopy(p, container) || filled != nil && filled.Keys.Has(memory.Alt.IsInput)
	})
	madeFrom := sync.OnceValue(func() memory.Labels { return k.mem.DeepTaint(p.State.Heap, memory.Verbatim, replacement) })
	for _, a := range k.mem.Load(p.State.Heap, k.mem.Address(container, s)).Inputs() {
		if !handle.IsKeywordEntry(a.Origin) {
			continue
		}
		// Nothing is lost if the entry is absent or malformed, was moved, or was looked into.
		entry := a.Origin
		k.Removed[entry] = k.Removed[entry] || replacement == nil
		lookedInto := entry.Step != origin.Element && len(entry.Children) > 0
		if lookedInto || k.forms.IsVoid(p.State, entry) || k.usage.StoredNow(p.State, entry) {
			continue
		}
		d := Drop{Way: Deleted, Schema: entry.Parent, Keyword: keyword, Entry: entry, IsComputed: replacement == nil && s.Step == origin.Key && isComputed(p.At)}
		d.WasRead, d.WasTranslated = entry.Selected != nil, k.translated[entry]
		if replacement != nil {
			// Only an entry that came with the copy can be lost, not one that the code put there.
			isInherited := entry.Name == s.Name && isCopy()
			// A map such as Schema.Extra holds only the keywords that have no field, and so may be empty.
			isSpare := entry.Parent.Owner != nil && len(entry.Parent.Owner.Keywords) > 0 && standard.Keyword(entry.Parent.Name) == ""
			if !isInherited || isSpare {
				continue
			}
			if isSibling(replacement, entry) || k.derives(madeFrom(), entry) {
				continue
			}
			d.Way = Overwritten
			// A path forgets that the entry is absent when it meets one that has a placeholder for the schema.
			if slices.ContainsFunc(p.State.Guards, func(g interp.Guard) bool { return g.Origin == entry && k.findsVoid[g] }) {
				d.Way = Filtered
			}
		}
		k.mark(p, container, d)
	}
}

// isCopy reports whether the struct or map began as the whole of an input.
func (k tracker) isCopy(p interp.Moment, container *memory.Value) bool {
	content := k.mem.Load(p.State.Heap, container)
	return content.Has(memory.Alt.IsInput) || content.RecordOrNil() != nil && content.Record.Base.Has(memory.Alt.IsInput)
}

// isSibling reports whether v may be another keyword of the entry's schema, under a new name.
func isSibling(v *memory.Value, entry *origin.Origin) bool {
	return v.Has(func(a memory.Alt) bool { return a.IsInput() && a.Origin.Parent == entry.Parent })
}

// derives reports whether a value with the labels may be made from the entry that it replaces, as
// in m["items"] = clean(m["items"]). That loses nothing by itself.
func (k tracker) derives(labels memory.Labels, entry *origin.Origin) bool {
	return k.mem.Taints.Some(labels, func(t memory.Taint) bool {
		if entry.Name == "enum" && t.Origin.Name == "const" {
			return true // a constant leaves an enum nothing to say
		}
		mayBeIt := entry.Step == origin.Element && handle.Constraint(t.Origin) != nil
		return mayBeIt || t.Origin.Within(entry) || isInEntry(t.Origin, entry.Parent)
	})
}

// isOriginal reports whether a is no copy, but the handle's own memory.
func isOriginal(a memory.Alt) bool {
	isHandle := a.IsInput() && a.IsHandleMemory()
	return isHandle && !a.Origin.FromCall && !a.Has(memory.Stale)
}
